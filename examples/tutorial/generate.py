"""Writes a text of 400,000 made-up words, and a list of its most common ones."""

import random
from pathlib import Path

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprst" for vowel in "aeiou"]

chance = random.Random(1)
words = [first + second for first in SYLLABLES for second in SYLLABLES]
chance.shuffle(words)
# As in real prose, the nth word is n times as rare as the first.
text = chance.choices(words, [1 / n for n in range(1, len(words) + 1)], k=400_000)
lines = (" ".join(text[start:start + 20]).capitalize() for start in range(0, len(text), 20))
Path("book.txt").write_text("\n".join(lines) + "\n")
Path("common.txt").write_text("\n".join(words[:12]) + "\n")
