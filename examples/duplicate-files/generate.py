"""Writes unique sizes, look-alikes and copies. Usage: generate.py FILES FOLDER"""

import random
import sys
from pathlib import Path

SIZE = 256 * 1024
seeded = random.Random(1)
folder = Path(sys.argv[2])
folder.mkdir(exist_ok=True)
for number in range(int(sys.argv[1])):
    content = seeded.randbytes(SIZE + number + 1 if number % 2 else SIZE)
    (folder / f"{number}").write_bytes(content)
    if number % 20 == 0:
        (folder / f"{number}-copy").write_bytes(content)
        (folder / f"{number}-near").write_bytes(content[:-1] + bytes([content[-1] ^ 1]))
