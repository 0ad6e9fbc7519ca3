"""lsp_monkey.py FOLDER ROUNDS [CLANGD]: edits the folder's scripts at random, and asks every question near each edit."""

import random
import sys
from pathlib import Path

from lsp_client import Client, position

REQUESTS = ["definition", "references", "hover", "completion", "documentSymbol", "prepareRename", "rename", "codeAction"]
REQUESTS += ["implementation", "documentHighlight", "signatureHelp", "semanticTokens/full", "foldingRange"]
SCRAPS = ["{", "}", "(", ")", '"', "/*", "%{", "::", ".", "->", ":", ",", ";", "\n", "\r\n", "😀", "#if 1\n", "[[", "'"]
REFUSED = -32803

folder, rounds = Path(sys.argv[1]), int(sys.argv[2])
chance = random.Random(1)
files = sorted(folder.rglob("*.es"))
client = Client(folder, clangd=[*sys.argv, "off"][3])
answers = 0
for _ in range(rounds):
    path = chance.choice(files)
    client.open(path)
    for _ in range(4):
        text = client.text(path)
        start, source = chance.randint(0, len(text)), chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 0, 3, 40, len(text)]))
        client.replace(path, start, end, chance.choice([chance.choice(SCRAPS), text[source : source + 20], ""]))
        text = client.text(path)
        for method in REQUESTS:
            where = position(text, min(len(text), chance.choice([start, start + 1, source])))
            params = {"textDocument": client.document(path), "position": where, "range": {"start": where, "end": where}}
            reply = client.request(f"textDocument/{method}", {**params, "newName": "Renamed"})
            assert "result" in reply or reply["error"]["code"] == REFUSED, (reply, method, where, text)
            answers += bool(reply.get("result"))
    client.close(path)
    assert not any("clangd" in message["params"].get("message", "") for message in client.others), client.others
    client.others.clear()
assert answers > rounds, answers
sys.exit(client.finish())
