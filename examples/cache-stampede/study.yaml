title: How many of 20 requests reach the app when the cache is cold?
load:
  url: http://127.0.0.1:{nginx.port}/
  burst: 20
  expect-body: <p>fragment</p>
  conclude: wc -l <{tmp}/hits
  extract: (?<app_hits>\d+)
  metric: app_hits:count:lower
  primary: app_hits
contenders:
  memcached:
    services:
      memcached: &memcached
        start: exec memcached -l 127.0.0.1 -p {port}
        user: nobody
        stop-signal: KILL
      app: &app
        start: exec /usr/bin/python3 app.py {port} {memcached.port} {tmp}/hits
      nginx: &nginx
        start: exec /usr/sbin/nginx -p {tmp} -c nginx.conf -e stderr
        ready: tcp://127.0.0.1:{port}
        templates:
          nginx.conf: nginx.conf
          lock.conf: |
            proxy_cache off;
  cache-lock:
    services:
      memcached: *memcached
      app: *app
      nginx:
        <<: *nginx
        templates:
          nginx.conf: nginx.conf
          lock.conf: |
            proxy_cache fragments;
            proxy_cache_valid 1m;
            proxy_cache_lock on;
