title: Which server for a small Django page?
parameters:
  clients: [50, 100]
load:
  url: http://127.0.0.1:{nginx.port}/
  connections: "{clients}"
  expect-body: Hello
  runs: 6
contenders:
  uwsgi:
    services:
      app: &app
        start: exec uwsgi --ini uwsgi.ini --socket {tmp}/app.sock -l 1024
        env: {PYTHONDONTWRITEBYTECODE: 1}
        ready: unix://{tmp}/app.sock
        stop-signal: KILL
      nginx: &uwsgi-front
        start: exec /usr/sbin/nginx -p {tmp} -c nginx.conf -e stderr
        ready: http://127.0.0.1:{port}/
        templates:
          nginx.conf: nginx.conf
          pass.conf: |
            include /etc/nginx/uwsgi_params;
            uwsgi_pass unix:{tmp}/app.sock;
  uwsgi-scgi:
    services:
      app:
        <<: *app
        start: exec uwsgi --ini uwsgi.ini --scgi-socket {tmp}/app.sock -l 1024
      nginx:
        <<: *uwsgi-front
        templates:
          nginx.conf: nginx.conf
          pass.conf: |
            include /etc/nginx/scgi_params;
            scgi_param PATH_INFO $document_uri;
            scgi_pass unix:{tmp}/app.sock;
  gunicorn:
    services:
      app:
        <<: *app
        start: exec gunicorn -w 2 -b unix:{tmp}/app.sock page:wsgi
      nginx: &http-front
        <<: *uwsgi-front
        templates:
          nginx.conf: nginx.conf
          pass.conf: |
            proxy_pass http://unix:{tmp}/app.sock;
  aiohttp:
    services:
      app:
        <<: *app
        start: exec gunicorn -w 2 -k aiohttp.GunicornWebWorker -b unix:{tmp}/app.sock page:aiohttp_app
      nginx: *http-front
  # A listen queue of 4: nginx answers the overflow with instant 502s.
  uwsgi-l4:
    services:
      app:
        <<: *app
        start: exec uwsgi --ini uwsgi.ini --socket {tmp}/app.sock -l 4
      nginx: *uwsgi-front
