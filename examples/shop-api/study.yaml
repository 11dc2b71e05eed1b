title: How many requests a second does each shop hold?
load:
  url: http://127.0.0.1:{app.port}
  var: {user: 'seq:1', item: 'zipf:1..5000', count: 'int:1..3'}
  before:
    - request: POST /login
      body: '{"user": {user}}'
      capture: {token: $.token}
  steps:
    - GET /items/{item}
    - request: POST /orders
      header: {Authorization: 'Bearer {token}'}
      body: '{"item": {item}, "count": {count}}'
      expect-status: 201
  same-output: json
  find-max-rate: true
  slo: latency_p99<50ms
  client-cpus: 1
  runs: 6
contenders:
  django:
    services:
      app: &app
        start: exec gunicorn -k gthread -b 127.0.0.1:{port} django_shop
        env: {PYTHONDONTWRITEBYTECODE: 1}
        ready: http://127.0.0.1:{port}/items/1
        cpus: 0
  aiohttp:
    services:
      app:
        <<: *app
        start: exec gunicorn -k aiohttp.GunicornWebWorker -b 127.0.0.1:{port} aiohttp_shop
