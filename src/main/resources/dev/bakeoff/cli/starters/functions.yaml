# Compares functions. Run it with: bakeoff study FILE.yaml
# Keys are the long flags of "bakeoff functions --help".
functions:
  lang: python
  init: xs = list(range(1000))
  same-output: true

# The first is the baseline.
contenders:
  builtin: sum(xs)
  generator: sum(x for x in xs)
