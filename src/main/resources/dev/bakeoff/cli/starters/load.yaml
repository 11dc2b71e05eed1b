# Compares servers under load. Run it with: bakeoff study FILE.yaml
# Keys are the long flags of "bakeoff load --help".
load:
  url: http://127.0.0.1:{app.port}/
  connections: 50
  expect-body: Hello

# The first is the baseline. Each one's services start afresh for each trial, and {port} is a free port.
contenders:
  one worker:
    services:
      app:
        start: gunicorn -w 1 -b 127.0.0.1:{port} hello:app
  two workers:
    services:
      app:
        start: gunicorn -w 2 -b 127.0.0.1:{port} hello:app
