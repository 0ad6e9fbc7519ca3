"""A small editor for tests. As a script, it takes commands from standard input and prints what `ecc lsp` answers.

A command is words as in a shell. A place is a file and a piece of its text with `|` where the cursor is.

    open FILE                    definition FILE PLACE       outline FILE
    edit FILE OLD NEW            references FILE PLACE       symbols QUERY
    close FILE                   hover FILE PLACE            rename FILE PLACE NAME
    fix FILE PLACE               complete FILE PLACE         raw BYTES
"""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, offset):
    return {"line": text.count("\n", 0, offset), "character": units(text[text.rfind("\n", 0, offset) + 1 : offset])}


def offset_of(text, place):
    lines = text.split("\n")
    start = lines[place["line"]].encode("utf-16-le")[: 2 * place["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: place["line"]]) + len(start)


class Client:
    def __init__(self, root, command=("ecc", "lsp")):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts = {}
        self.others = []
        self.count = 0
        self.request("initialize", {"rootUri": Path(root).resolve().as_uri(), "capabilities": {}})

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}, ensure_ascii=False).encode()
        self.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)

    def read(self):
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def request(self, method, params):
        """Whatever comes before the reply is kept in `others`."""
        self.count += 1
        self.notify(method, params, id=self.count)
        while (message := self.read()).get("id") != self.count:
            self.others.append(message)
        return message

    def text(self, path):
        path = Path(path).resolve()
        return self.texts[path] if path in self.texts else path.read_bytes().decode(errors="replace")

    def document(self, path):
        return {"uri": Path(path).resolve().as_uri(), "version": self.count}

    def open(self, path):
        self.texts[Path(path).resolve()] = text = self.text(path)
        self.notify("textDocument/didOpen", {"textDocument": {**self.document(path), "text": text}})

    def replace(self, path, start, end, new):
        text = self.text(path)
        self.texts[Path(path).resolve()] = text[:start] + new + text[end:]
        change = {"range": {"start": position(text, start), "end": position(text, end)}, "text": new}
        self.notify("textDocument/didChange", {"textDocument": self.document(path), "contentChanges": [change]})

    def close(self, path):
        del self.texts[Path(path).resolve()]
        self.notify("textDocument/didClose", {"textDocument": self.document(path)})

    def finish(self):
        self.request("shutdown", {})
        self.notify("exit", {})
        return self.process.wait()


class Script(Client):
    def ask(self, method, path, place, **more):
        place = place.replace("\\n", "\n")
        offset = self.text(path).index(place.replace("|", "")) + place.index("|")
        where = position(self.text(path), offset)
        params = {"textDocument": self.document(path), "position": where, "range": {"start": where, "end": where}}
        reply = self.request(f"textDocument/{method}", {**params, **more})
        if "error" in reply:
            print("refused:", reply["error"]["message"])
        return reply.get("result")

    def show(self, uri, span):
        """The file, the line, and the text that the range covers by the protocol's way of counting."""
        path = unquote(uri.removeprefix("file://"))
        text = self.text(path)
        covered = text[offset_of(text, span["start"]) : offset_of(text, span["end"])]
        return f"{Path(path).name}:{span['start']['line'] + 1} [{covered}]"

    def apply(self, edit):
        for uri, edits in sorted(edit["changes"].items()):
            path = unquote(uri.removeprefix("file://"))
            if Path(path) not in self.texts:
                self.open(path)
            for entry in reversed(edits):
                print(self.show(uri, entry["range"]), f"-> [{entry['newText']}]")
                start, end = (offset_of(self.text(path), entry["range"][side]) for side in ("start", "end"))
                self.replace(path, start, end, entry["newText"])

    def show_news(self):
        self.request("$/ping", {})
        latest = {}
        for message in self.others:
            if "error" in message:
                print("error", message["error"]["code"])
            else:
                latest[message["params"]["uri"]] = message["params"]["diagnostics"]
        for uri, diagnostics in latest.items():
            lines = [f"{self.show(uri, entry['range'])} {entry['code']}" for entry in diagnostics]
            print(*lines or [f"{Path(unquote(uri)).name}: clean"], sep="\n")
        self.others = []

    def outline(self, symbols, indent=""):
        for symbol in symbols:
            label = f"{symbol['name']}: {symbol['detail']}" if symbol["name"].startswith("arm ") else symbol["detail"]
            print(f"{indent}{label} {symbol['range']['start']['line'] + 1}-{symbol['range']['end']['line'] + 1}")
            self.outline(symbol["children"], indent + "- ")

    def run(self, command, *words):
        if command in ("open", "close"):
            getattr(self, command)(*words)
        elif command == "edit":
            path, old, new = words[0], *(word.replace("\\n", "\n") for word in words[1:])
            start = self.text(path).index(old)
            self.replace(path, start, start + len(old), new)
        elif command in ("definition", "references"):
            found = self.ask(command, *words, context={"includeDeclaration": True})
            print(*[self.show(entry["uri"], entry["range"]) for entry in found] or ["nothing"], sep=", ")
        elif command == "hover":
            print(self.ask("hover", *words)["contents"]["value"].replace("\n\n", "\n"))
        elif command == "complete":
            print(*[item["textEdit"]["newText"] for item in self.ask("completion", *words)] or ["nothing"])
        elif command == "outline":
            self.outline(self.ask("documentSymbol", words[0], "|"))
        elif command == "symbols":
            for symbol in self.request("workspace/symbol", {"query": words[0]})["result"]:
                print(symbol["containerName"], self.show(symbol["location"]["uri"], symbol["location"]["range"]))
        elif command == "rename":
            if self.ask("prepareRename", *words[:2]) and (edit := self.ask("rename", *words[:2], newName=words[2])):
                self.apply(edit)
        elif command == "fix":
            (action,) = self.ask("codeAction", *words)
            print(action["title"])
            self.apply(action["edit"])
        else:
            assert command == "raw", command
            self.write(words[0].encode().decode("unicode_escape").encode("latin-1"))
        self.show_news()


if __name__ == "__main__":
    script = Script(".")
    for line in sys.stdin:
        script.run(*shlex.split(line))
    sys.exit(script.finish())
