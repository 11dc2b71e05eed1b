title: How little must be read to find duplicate files?
parameters:
  files: [600]
run:
  setup: /usr/bin/python3 generate.py {files} "{tmp}/tree" && javac -d "{tmp}" Duplicates.java
  same-output: sorted
  warmup: 1
  runs: 10
contenders:
  fdupes: fdupes -rq "{tmp}/tree" | awk -f groups.awk
  jdupes: jdupes -rq "{tmp}/tree" | awk -f groups.awk
  hash-all: java -cp "{tmp}" Duplicates hash-all "{tmp}/tree" | awk -f groups.awk
  hash-same-size: java -cp "{tmp}" Duplicates hash-same-size "{tmp}/tree" | awk -f groups.awk
  blocks: java -cp "{tmp}" Duplicates blocks "{tmp}/tree" | awk -f groups.awk
