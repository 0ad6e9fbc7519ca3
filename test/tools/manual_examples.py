"""Fails unless every diagnostic has an entry in the manual whose example draws it.

An entry's `es` blocks become files, named by a first line such as `// Bell.es`. Its `sh` block is the command,
and by default that is `ecc check -Wall` on the files.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path


def ecc(*arguments):
    return subprocess.run(["ecc", *arguments], check=True, capture_output=True, text=True).stdout


def problem_with(name):
    blocks = re.findall(r"```(\w+)\n(.*?)```", ecc("explain", name), re.DOTALL)
    if not blocks:
        return "has no entry with an example"
    with tempfile.TemporaryDirectory() as folder:
        command = "ecc check -Wall *.es"
        for language, text in blocks:
            if language == "sh":
                command = text
            else:
                named = re.match(r"// (\S+\.es)", text)
                Path(folder, named.group(1) if named else "Example.es").write_text(text)
        output = subprocess.run(command, shell=True, cwd=folder, capture_output=True, text=True).stderr
    return None if re.search(rf"\[(-W)?{name}\]", output) else f"is not drawn by its example, which gives:\n{output}"


names = [line.split()[0] for line in ecc("explain").splitlines()]
problems = [f"{name} {problem}" for name in names if (problem := problem_with(name))]
documented = re.findall(r"^### (\S+)", Path(sys.argv[1]).read_text(), re.MULTILINE)
problems += [f"{name} is in the manual and is no diagnostic" for name in documented if name not in names]
print(*problems, f"{len(names)} diagnostics, {len(problems)} problems", sep="\n")
sys.exit(1 if problems or not names else 0)
