"""Follows pages of the manual as a reader would, each in an empty folder below the working one.

A block that starts with a comment such as `// Door.es` is saved as that file. An `sh` block is run. If a `text` block comes
right after it, the command must print just that, where `...` stands for any part of a line, or alone for any lines. A `console`
block is for the reader alone. Any other block is an example that nothing tests, and fails.
"""

import argparse
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path


def pattern_of(shown):
    return "".join(
        r"(?:.*\n)*?" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n" for line in shown.splitlines()
    )


def run(command, folder):
    shell = subprocess.Popen(
        ["bash", "-e", "-c", command], cwd=folder, text=True, start_new_session=True,
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )
    try:
        printed = shell.communicate(timeout=900)[0]
    except BaseException:
        os.killpg(shell.pid, signal.SIGKILL)
        raise
    assert shell.returncode == 0, f"{command}failed:\n{printed}"
    return printed


def follow(page, stops_at_cmake):
    folder = Path(page.stem)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    commands = 0
    for language, text, shown in re.findall(r"(?ms)^```(\w*)\n(.*?)^```\n(?:```text\n(.*?)^```\n)?", page.read_text()):
        if name := re.match(r"(?://|#) (\w+\.\w+)\n", text):
            (folder / name[1]).write_text(text)
        elif language == "sh":
            if stops_at_cmake and text.startswith("cmake"):
                break
            printed = run(text, folder)
            assert not shown or re.fullmatch(pattern_of(shown), printed), f"{page}: {text}printed:\n{printed}"
            commands += 1
        else:
            assert language == "console", f"{page}: nothing tests this example:\n{text}"
    assert commands > 0, f"{page} has no command"
    print(f"{page.name}: {commands} commands", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--prefix", type=Path, help="an installed ecc; without one, each page ends where it needs CMake")
parser.add_argument("pages", type=Path, nargs="+")
options = parser.parse_args()
if options.prefix:
    os.environ["PATH"] = f"{options.prefix.resolve()}/bin{os.pathsep}{os.environ['PATH']}"
for page in options.pages:
    follow(page, stops_at_cmake=not options.prefix)
