# A Bakeoff study. Run it with: bakeoff study FILE.yaml (--dry-run shows the plan).
# Keys are the long flag names, and commands run in this file's folder.
# For an editor's help, save "bakeoff init --schema" and point the editor at it.
title: Which gzip level?

# Each combination of parameters is a case; {lines} is filled in below.
parameters:
  lines: [20000, 100000]

# Defaults for every contender. Use one of run, suite, functions, load and formats.
run:
  setup: seq {lines} > {tmp}/input
  input: "{tmp}/input"
  warmup: 1

# The first is the baseline. Each may override the defaults.
contenders:
  fast:
    command: gzip -1
  small:
    command: gzip -9

# To guard the benchmarks that a project already has, this is a whole study:
#
# suite: go ./...
# git-rev: main...HEAD
# fail-if-worse: 5%
#
# To compare servers, which Bakeoff starts afresh for each trial:
#
# load:
#   connections: 50
#   expect-body: Hello
# contenders:
#   gunicorn:
#     services:
#       app:
#         start: gunicorn -b 127.0.0.1:{port} hello:app
#         ready: http://127.0.0.1:{port}/
#     url: http://127.0.0.1:{app.port}/
#
# To compare functions:
#
# functions:
#   lang: python
#   init: xs = list(range(1000))
# contenders:
#   builtin: sum(xs)
#   generator: sum(x for x in xs)
#
# To compare formats:
#
# formats:
#   files: [data.json]
#   codecs: [jackson, msgpack, protobuf]
