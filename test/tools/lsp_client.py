"""A small editor for tests. As a script, it takes commands from standard input and prints what `ecc lsp` answers.

A command is words as in a shell. A place is a file and a piece of its text with `|` where the cursor is.

    open FILE          definition FILE PLACE    hover FILE PLACE        outline FILE     rename FILE PLACE NAME
    edit FILE OLD NEW  references FILE PLACE    complete FILE PLACE     symbols QUERY    fix FILE PLACE
    close FILE         highlights FILE PLACE    signature FILE PLACE    colours FILE     format FILE
    raw BYTES          overrides FILE PLACE     offers FILE PLACE WORD...   folds FILE   expect FILE COUNT

`offers` tells which of the words are among the completions. `expect` waits for so many diagnostics from clangd, and
prints their messages. The server uses clangd only if the script has an argument, which may name one.
"""

import json
import shlex
import signal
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


CAPABILITIES = {
    "textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {}},
        "rename": {"prepareSupport": True},
    }
}


class Client:
    def __init__(self, root, command=("ecc", "lsp"), capabilities=CAPABILITIES, **options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts = {}
        self.others = []
        self.count = 0
        # No answer may depend on how busy the machine is.
        options = {"clangd": "off", "clangdPatience": 600_000, **options}
        params = {"rootUri": Path(root).resolve().as_uri(), "capabilities": capabilities, "initializationOptions": options}
        self.offered = self.request("initialize", params)["result"]["capabilities"]
        self.notify("initialized", {})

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

    def send(self, method, params):
        self.count += 1
        self.notify(method, params, id=self.count)
        return self.count

    def reply_to(self, number):
        """Whatever comes before the reply is kept in `others`."""
        while (message := self.read()).get("id") != number:
            self.others.append(message)
        return message

    def request(self, method, params):
        return self.reply_to(self.send(method, params))

    def at(self, path, place):
        """The parameters of a request about a piece of text that has `|` where the cursor is."""
        where = position(self.text(path), self.text(path).index(place.replace("|", "")) + place.index("|"))
        return {"textDocument": self.document(path), "position": where, "range": {"start": where, "end": where}}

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
        reply = self.request(f"textDocument/{method}", {**self.at(path, place.replace("\\n", "\n")), **more})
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
            elif message["method"] == "window/showMessage":
                print(message["params"]["message"])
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

    def completions(self, path, place):
        found = self.ask("completion", path, place)
        return [item["textEdit"]["newText"] for item in (found["items"] if isinstance(found, dict) else found)]

    def expect(self, path, count):
        uri = self.document(path)["uri"]
        while True:
            params = self.read()["params"]
            found = [entry for entry in params.get("diagnostics", []) if entry["source"] == "clang"]
            if params.get("uri") == uri and len(found) == count:
                break
        for entry in found:
            print(self.show(uri, entry["range"]), entry["message"])

    def colours(self, path):
        types = self.offered["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = self.ask("semanticTokens/full", path, "|")["data"]
        lines, shown = self.text(path).split("\n"), {}
        line = column = 0
        for down, right, length, kind, declares in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + (0 if down else column)
            shown.setdefault(line, []).append(f"{lines[line][column : column + length]}={types[kind]}{'!' * declares}")
        for words in shown.values():
            print(*words)

    def run(self, command, *words):
        if command in ("open", "close"):
            getattr(self, command)(*words)
        elif command == "edit":
            path, old, new = words[0], *(word.replace("\\n", "\n") for word in words[1:])
            start = self.text(path).index(old)
            self.replace(path, start, start + len(old), new)
        elif command in ("definition", "references", "overrides"):
            found = self.ask(command.replace("overrides", "implementation"), *words, context={"includeDeclaration": True})
            print(*[self.show(entry["uri"], entry["range"]) for entry in found] or ["nothing"], sep=", ")
        elif command == "hover":
            found = self.ask("hover", *words)
            print(found["contents"]["value"].replace("\n\n", "\n") if found else "nothing")
        elif command == "highlights":
            uri = self.document(words[0])["uri"]
            print(*sorted(self.show(uri, entry["range"]) for entry in self.ask("documentHighlight", *words)), sep=", ")
        elif command == "signature":
            found = self.ask("signatureHelp", *words) or {"signatures": [], "activeParameter": "nothing"}
            print(*sorted(entry["label"] for entry in found["signatures"]), found["activeParameter"], sep="; ")
        elif command == "offers":
            found = self.completions(*words[:2])
            made_up = [name for name in found if name.startswith(("es_", "ecc_", "ES_DETAIL"))]
            print(*[word for word in words[2:] if word in found] + made_up or ["none of these"])
        elif command == "expect":
            self.expect(words[0], int(words[1]))
        elif command == "colours":
            self.colours(*words)
        elif command == "folds":
            folds = self.ask("foldingRange", words[0], "|")
            print(*(f"{fold.get('kind', '')}{fold['startLine'] + 1}-{fold['endLine'] + 1}" for fold in folds))
        elif command == "format":
            if edits := self.ask("formatting", words[0], "|", options={"tabSize": 2, "insertSpaces": True}):
                self.apply({"changes": {self.document(words[0])["uri"]: edits}})
        elif command == "complete":
            print(*self.completions(*words) or ["nothing"])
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
    # A message that never comes must not stop all the tests.
    signal.alarm(120)
    script = Script(".", clangd=[*sys.argv, "off"][1])
    for line in sys.stdin:
        script.run(*shlex.split(line))
    sys.exit(script.finish())
