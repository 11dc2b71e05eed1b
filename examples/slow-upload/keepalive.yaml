title: Does nginx close a pooled connection while Apache buffers the body?
load:
  url: http://127.0.0.1:{apache.port}/
  setup: head -c 512K /dev/zero >{tmp}/body
  body-file: "{study.tmp}/body"
  chunked: true
  upload-pause: 2s
  # The first request leaves a connection in Apache's pool for the second.
  requests: 2
  connections: 1
  warmup-time: 0
  runs: 3
  primary: latency_max
contenders:
  plain:
    services:
      nginx: &nginx
        start: exec /usr/sbin/nginx -p {tmp} -c nginx.conf -e stderr -g 'daemon off;'
        ready: tcp://127.0.0.1:{port}
        templates:
          nginx.conf: nginx.conf
          timeout.conf: |
            keepalive_timeout 1s;
      apache: &apache
        start: exec /usr/sbin/apache2 -X -f {tmp}/apache.conf
        ready: tcp://127.0.0.1:{port}
        env: {MODE: plain}
        templates: apache.conf
        stop-signal: KILL
  proxy-sendcl:
    services:
      nginx: *nginx
      apache: {<<: *apache, env: {MODE: proxy-sendcl}}
  proxy-sendchunked:
    services:
      nginx: *nginx
      apache: {<<: *apache, env: {MODE: proxy-sendchunked}}
