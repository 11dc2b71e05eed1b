# Fails a change that makes a project's own benchmarks slower. Run it with: bakeoff study FILE.yaml
# Keys are the long flags of "bakeoff suite --help".

# The harness (go, pytest, gbench, criterion, vitest or jmh), then its packages, files or programs.
suite: go ./...

# HEAD against the commit at which it left main. For work that is not committed, write "HEAD,.".
git-rev: main...HEAD

# Exit with 3 if a benchmark is this much slower, and then name the functions that changed.
fail-if-worse: 5%
explain-if-tripped: true
