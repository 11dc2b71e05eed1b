title: What does each way of calling over ZeroMQ cost?
parameters:
  calls: [2000]
run:
  metric: rate:calls/s:higher
  primary: rate
  runs: 10
contenders:
  raw:
    command: /usr/bin/python3 rpc.py call raw {port} {calls}
    services: &echo
      server: {start: "exec /usr/bin/python3 rpc.py serve raw {port}"}
  poller:
    command: /usr/bin/python3 rpc.py call poller {port} {calls}
    services: *echo
  threads:
    command: /usr/bin/python3 rpc.py call threads {port} {calls}
    services: *echo
  aiozmq-stream:
    command: /usr/bin/python3 rpc.py call stream {port} {calls}
    services: *echo
  aiozmq-rpc:
    command: /usr/bin/python3 rpc.py call rpc {port} {calls}
    services:
      server: {start: "exec /usr/bin/python3 rpc.py serve rpc {port}"}
