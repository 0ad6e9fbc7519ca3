"""Times the language server from an edit to its diagnostics, beside a run of `ecc check` on the same file.

Without a file, it generates one of 7,000 lines. With a folder, it first opens and draws every file in it.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(SOURCE / "test" / "tools"))
from lsp_client import Client  # noqa: E402


def generate(path: Path) -> None:
    lines = ["1", "class CLong : CRationalEntity {", "properties:", "  1 INDEX m_iCount = 0,", "procedures:"]
    for n in range(500):
        lines += [f"  Step{n}() {{", "    for (INDEX i = 0; i < 3; i++) {", "      autowait(0.1f);", "    }"]
        lines += ['    if (m_iCount > 3) { CPrintF("%d\\n", m_iCount); }', "    m_iCount = Max(m_iCount * 2, 7) % 100;"]
        lines += ["    wait(1.0f) {", "      on (EBegin) : { resume; }", "      on (EDamage) : { m_iCount++; resume; }"]
        lines += ["      on (ETimer) : { stop; }", "    }", "    m_iCount--;", f"    jump Step{(n + 1) % 500}();", "  }"]
    path.write_text("\n".join([*lines, "  Main() { jump Step0(); }", "};", ""]))


def visit_all(client: Client, ecc: str, folder: Path) -> None:
    files = sorted(folder.rglob("*.es"))
    for path in files:
        client.open(path)
        reply = client.request("textDocument/documentSymbol", {"textDocument": client.document(path)})
        errors = [entry for message in client.others for entry in message["params"]["diagnostics"] if entry["severity"] == 1]
        assert "result" in reply and not errors, (path, reply, errors)
        if any(symbol["kind"] == 5 for symbol in reply["result"]):
            subprocess.run([ecc, "graph", "--target=se1", "--permissive", "-I", folder, path], capture_output=True, check=True)
        client.close(path)
    client.request("$/ping", {})
    print(f"{len(files)} files opened without an error, and their classes were drawn")


def measure(client: Client, ecc: str, path: Path) -> None:
    client.open(path)
    client.read()
    place = client.text(path).rindex("autowait")
    for title, typed in (("code that parses", " "), ("half-typed code", "jump (")):
        edits, checks = [], []
        for _ in range(25):
            start = time.perf_counter()
            client.replace(path, place, place, typed)
            client.read()
            edits.append(time.perf_counter() - start)
            client.replace(path, place, place + len(typed), "")
            client.read()
            start = time.perf_counter()
            subprocess.run([ecc, "check", "--permissive", path], capture_output=True, check=False)
            checks.append(time.perf_counter() - start)
        edit, check = statistics.median(edits), statistics.median(checks)
        print(f"{client.text(path).count(chr(10))} lines, {title}: {edit * 1000:.1f} ms, {edit / check:.2f} times ecc check")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?")
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--ecc", default=str(SOURCE / "build" / "bin" / "ecc"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if not options.file:
            generate(Path(scratch) / "Long.es")
        editor = Client(options.folder or scratch, (options.ecc, "lsp"))
        if options.folder:
            visit_all(editor, options.ecc, options.folder)
        measure(editor, options.ecc, options.file or Path(scratch) / "Long.es")
        sys.exit(editor.finish())
