"""lsp_rechecking.py FOLDER ROUNDS: edits scripts at random, and compares the diagnostics with those of a fresh opening.

The server skips procedures that have not changed. Each edit moves whole lines or words, so most leave a script that parses.
"""

import random
import re
import sys
from pathlib import Path

from lsp_client import Client

folder, rounds = Path(sys.argv[1]), int(sys.argv[2])
chance = random.Random(1)
files = [path for path in sorted(folder.rglob("*.es")) if path.read_bytes().isascii() and b"procedures" in path.read_bytes()]
editing, opening = (Client(folder, ("ecc", "lsp", "-Wall")) for _ in range(2))
kinds = set()
for _ in range(rounds):
    path = chance.choice(files)
    editing.open(path)
    editing.read()
    for _ in range(8):
        text = editing.text(path)
        pieces = list(re.finditer(chance.choice([r"(?m)^[^{}\n]*;\n", r"\b[A-Za-z]\w*"]), text))
        if not pieces:
            continue
        place, new = chance.choice(pieces), chance.choice(pieces)[0]
        editing.replace(path, place.start(), place.end(), chance.choice([new, new, ""]))
        found = editing.read()["params"]["diagnostics"]
        opening.texts[path.resolve()] = editing.text(path)
        opening.open(path)
        assert found == opening.read()["params"]["diagnostics"], (found, editing.text(path))
        opening.close(path)
        opening.read()
        kinds |= {entry["code"] for entry in found}
        if any(entry["code"] in ("syntax", "unbalanced-bracket") for entry in found):
            editing.replace(path, 0, len(editing.text(path)), text)
            editing.read()
    editing.close(path)
    editing.read()
assert len(kinds) > 10, kinds
sys.exit(editing.finish() or opening.finish())
