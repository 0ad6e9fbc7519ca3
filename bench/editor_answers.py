"""Asks the language server about names in the bodies of real scripts, and counts the right answers.

A definition is right if its place holds the name and is in no generated file. A completion is right if it offers the
member that the script has there. The scripts must compile, so each error that is reported counts as wrong.
"""

import argparse
import random
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from urllib.parse import unquote

SOURCE = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(SOURCE / "test" / "tools"))
from lsp_client import Client, offset_of, position  # noqa: E402

NO_CODE = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|^\s*#if 0[\s\S]*?#e(?:ndif|lse)|^\s*#.*', re.MULTILINE)
KEYWORDS = set(
    """auto autocall autowait await bool branch break call case catch char class const continue default defer delete do double
    else enum extern false float for functions if inline int jump long new nullptr on otherwise pass procedures race resume
    properties return sizeof static stop struct switch sync this true try unsigned virtual void
    wait waitevent waituntil while""".split()
)


def names_in_bodies(text: str) -> list[re.Match[str]]:
    code = NO_CODE.sub(lambda found: " " * len(found[0]), text)
    start = re.search(r"^\s*(functions|procedures):", code, re.MULTILINE)
    names = re.compile(r"(?<![\w.])[A-Za-z_]\w*|(?<=[^\d]\.)[A-Za-z_]\w*").finditer(code, start.end() if start else len(code))
    return [name for name in names if name[0] not in KEYWORDS]


def holds_name(client: Client, location: Any, name: str) -> bool:
    path = Path(unquote(location["uri"].removeprefix("file://")))
    text = client.text(path)
    word = text[offset_of(text, location["range"]["start"]) : offset_of(text, location["range"]["end"])]
    is_generated = path.suffix != ".es" and path.with_suffix(".es").exists()
    return bool(word) and not is_generated and (word == name or name.endswith("_" + word))


def sample(client: Client, path: Path, count: int, tally: Counter[str]) -> None:
    client.open(path)
    text = client.text(path)
    names = names_in_bodies(text)
    members = [name for name in names if text[: name.start()].endswith((".", "->"))]
    chance = random.Random(1)
    for kind, places in (("definition", names), ("completion", members)):
        for name in chance.sample(places, min(count, len(places))):
            where = position(text, name.start())
            found = client.request(f"textDocument/{kind}", {"textDocument": client.document(path), "position": where})["result"]
            if kind == "definition":
                is_right = bool(found) and all(holds_name(client, location, name[0]) for location in found)
            else:
                items = found["items"] if isinstance(found, dict) else found
                is_right = any(item["textEdit"]["newText"] == name[0] for item in items)
            tally[kind] += 1
            tally[f"right {kind}"] += is_right
            if not is_right:
                print(f"{path.name}:{where['line'] + 1}: no right {kind} for {name[0]}")
    # clangd sends its diagnostics before it answers a question about the syntax tree, as one about a keyword is.
    for keyword in list(re.finditer(r"\b(return|if|void)\b", NO_CODE.sub(lambda found: " " * len(found[0]), text)))[-3:]:
        client.request("textDocument/hover", {"textDocument": client.document(path), "position": position(text, keyword.start())})
    lists = [message["params"]["diagnostics"] for message in client.others if "diagnostics" in message["params"]]
    for entry in lists[-1]:
        if entry["severity"] == 1:
            tally["errors"] += 1
            print(f"{path.name}:{entry['range']['start']['line'] + 1}: {entry['message']}")
    client.close(path)
    client.request("$/ping", {})
    client.others.clear()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("scripts", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=50, help="places of each kind in each script")
    parser.add_argument("--clangd", default="")
    parser.add_argument("--ecc", default=str(SOURCE / "build" / "bin" / "ecc"))
    options = parser.parse_args()
    editor = Client(options.workspace, (options.ecc, "lsp"), clangd=options.clangd)
    totals: Counter[str] = Counter()
    for script in options.scripts:
        sample(editor, script, options.count, totals)
    for question in ("definition", "completion"):
        print(f"{question}: {totals[f'right {question}']} of {totals[question]} right")
    print(f"{totals['errors']} errors in {len(options.scripts)} scripts")
    sys.exit(editor.finish())
