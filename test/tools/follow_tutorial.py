"""Saves the tutorial's scripts, runs its commands, and fails unless they print what it shows and nothing else."""

import re
import subprocess
import sys
from pathlib import Path

text = Path(sys.argv[1]).read_text()
for name, script in re.findall(r"Save this as `(\S+)`:\s*```es\n(.*?)```", text, re.DOTALL):
    Path(name).write_text(script)
steps = re.findall(r"```sh\n([^`]*)```\n```text\n([^`]*)```", text)
assert len(steps) == text.count("```sh") > 0
for command, shown in steps:
    printed = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
    assert printed == shown, f"{command}printed:\n{printed}"
