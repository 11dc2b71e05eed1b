# Compares commands. Run it with: bakeoff study FILE.yaml (--dry-run shows the plan).
# Keys are the long flags of "bakeoff run --help", and commands run in this file's folder.
#
# There are other starters:
#   bakeoff init guard       fail a change that makes one command slower
#   bakeoff init suite       the same for the benchmarks that a project already has
#   bakeoff init functions   compare functions
#   bakeoff init formats     compare data formats
#   bakeoff init load        compare servers under load
title: Which gzip level?

# Each value is compared on its own; {lines} is filled in below.
parameters:
  lines: [20000, 100000]

# Defaults for every contender. {tmp} is a scratch folder.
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
