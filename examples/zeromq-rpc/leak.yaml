title: Does a kept server slow down from trial to trial?
run:
  command: /usr/bin/python3 rpc.py call raw {port} 1000
  metric: rate:calls/s:higher
  primary: rate
  runs: 15
contenders:
  sound:
    services:
      server: {start: "exec /usr/bin/python3 rpc.py serve raw {port}", keep: true}
  leaky:
    services:
      server: {start: "exec /usr/bin/python3 rpc.py serve leaky {port}", keep: true}
