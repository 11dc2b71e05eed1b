# Fails a change that makes one command slower. Run it with: bakeoff study FILE.yaml
# Keys are the long flags of "bakeoff run --help".

# Each revision is checked out, and both commands run in its copy of this file's folder.
setup: make
command: ./prog

# HEAD against the commit at which it left main. For work that is not committed, write "HEAD,.".
git-rev: main...HEAD

# Exit with 3 if it is this much slower, and then name the functions that changed.
fail-if-worse: 5%
explain-if-tripped: true
