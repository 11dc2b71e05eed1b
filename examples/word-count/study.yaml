title: Counting words in three languages
parameters:
  words: [20000]
functions:
  same-output: true
# Each makes the same text, of 1,000 distinct words, and gives a mapping from each word to its count.
contenders:
  python-counter:
    lang: python
    init: &python |
      from collections import Counter
      text = " ".join(f"w{i * i % 1999}" for i in range({words}))
    code: Counter(text.split(" "))
  python-loop:
    lang: python
    init: *python
    code: |
      counts = {}
      for word in text.split(" "):
          counts[word] = counts.get(word, 0) + 1
      counts
  node:
    lang: node
    init: |
      const text = Array.from({length: {words}}, (_, i) => `w${i * i % 1999}`).join(' ');
    code: |
      const counts = new Map();
      for (const word of text.split(' ')) counts.set(word, (counts.get(word) ?? 0) + 1);
      counts
  java:
    lang: java
    init: |
      String text = LongStream.range(0, {words}).mapToObj(i -> "w" + i * i % 1999).collect(Collectors.joining(" "));
    code: |
      Map<String, Integer> counts = new HashMap<>();
      for (String word : text.split(" ")) counts.merge(word, 1, Integer::sum);
      counts
