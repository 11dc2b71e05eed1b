"""Writes three documents of about the same size. Usage: generate.py KILOBYTES FOLDER"""

import json
import random
import sys
from pathlib import Path

size = 1000 * int(sys.argv[1])
seeded = random.Random(1)
pieces = ["plain ", "words ", '"quoted" ', "back\\slash ", "new\nline ", "tab\t", "café "]
documents = {
    "string": {"text": "".join(seeded.choices(pieces, k=size // 9))},
    "objects": [{"id": number, "name": f"user{seeded.randrange(10**6)}", "admin": number % 9 == 0}
                for number in range(size // 50)],
    "floats": [[seeded.uniform(-180, 180) for _ in range(100)] for _ in range(size // 2000)],
}
for name, document in documents.items():
    Path(sys.argv[2], name + ".json").write_text(json.dumps(document))
