"""Prints the five most frequent words of a text, leaving out the common ones."""

import sys
from collections import Counter
from pathlib import Path

COMMON = set(Path("common.txt").read_text().split())


def split(line: str) -> list[str]:
    return line.lower().split()


def drop_common(words: list[str]) -> list[str]:
    kept = []
    for word in words:
        if word not in COMMON:
            kept.append(word)
    return kept


def count(path: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in Path(path).read_text().splitlines():
        counts.update(drop_common(split(line)))
    return counts


for word, times in count(sys.argv[1]).most_common(5):
    print(times, word)
