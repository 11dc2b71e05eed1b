title: Does the shop answer faster over REST or over gRPC?
load:
  var: {id: 'zipf:1..1000'}
  same-output: json
  connections: 16
  client-cpus: 1
contenders:
  rest:
    url: http://127.0.0.1:{shop.port}
    request:
      - 9 GET /items/{id}
      - 1 GET /items?after={id}
    services:
      shop:
        start: exec /usr/bin/python3 shop.py rest {port}
        cpus: 0
  grpc:
    url: grpc://127.0.0.1:{shop.port}
    proto: shop.proto
    request:
      - '9 shop.Items/Get {"id": {id}}'
      - '1 shop.Items/List {"after": {id}}'
    services:
      shop:
        start: protoc --python_out={tmp} shop.proto && exec /usr/bin/python3 shop.py grpc {port}
        env: {PYTHONPATH: '{tmp}'}
        cpus: 0
