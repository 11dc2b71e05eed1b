title: Does an upload that pauses get through Apache to nginx?
load:
  url: http://127.0.0.1:{apache.port}/
  setup: head -c 512K /dev/zero >{tmp}/body
  body-file: "{study.tmp}/body"
  chunked: true
  upload-pause: 2s
  requests: 1
  warmup-time: 0
  runs: 3
  primary: latency_max
contenders:
  proxy-sendcl:
    services:
      nginx: &nginx
        start: exec /usr/sbin/nginx -p {tmp} -c nginx.conf -e stderr -g 'daemon off;'
        ready: tcp://127.0.0.1:{port}
        templates:
          nginx.conf: nginx.conf
          timeout.conf: |
            client_body_timeout 1s;
      apache: &apache
        start: exec /usr/sbin/apache2 -X -f {tmp}/apache.conf
        ready: tcp://127.0.0.1:{port}
        env: {MODE: proxy-sendcl}
        templates: apache.conf
        stop-signal: KILL
  plain:
    services:
      nginx: *nginx
      apache: {<<: *apache, env: {MODE: plain}}
