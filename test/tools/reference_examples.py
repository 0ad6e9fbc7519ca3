"""Builds and runs the examples of the reference pages, most of which are fragments.

test/projects/reference gives each its surroundings. There, a line such as `@saves: take(world)@` stands for the one example of
docs/saves.md that holds those words. An example that no line asks for fails the test. Without --prefix nothing is built.
"""

import argparse
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# follow_manual.py and manual_examples.py run these.
TESTED_ELSEWHERE = {"tutorial", "diagnostics"}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("work", type=Path)
parser.add_argument("--prefix", type=Path, help="an installed ecc")
options = parser.parse_args()

examples = {
    page.stem: re.findall(r"(?ms)^```(?:es|cpp|cmake)\n(.*?)^```$", page.read_text())
    for page in (ROOT / "docs").glob("*.md")
    if page.stem not in TESTED_ELSEWHERE
}
unused = {(page, text) for page, texts in examples.items() for text in texts}


def example_for(marker):
    page, words = marker.groups()
    found = [text for text in examples[page] if words in text]
    assert len(found) == 1, f"{len(found)} examples of docs/{page}.md hold '{words}'"
    unused.discard((page, found[0]))
    return found[0]


source = options.work / "source"
shutil.rmtree(source, ignore_errors=True)
shutil.copytree(ROOT / "test/projects/reference", source)
for path in list(source.rglob("*.in")):
    path.with_suffix("").write_text(re.sub(r"(?m)^ *@([\w-]+): (.*)@\n", example_for, path.read_text()))
assert not unused, "".join(f"test/projects/reference lacks this example of docs/{page}.md:\n{text}" for page, text in unused)

if options.prefix:
    for name in ("Door.es", "Button.es"):
        for project in ("all", "first_host", "building"):
            shutil.copy(ROOT / "examples/door" / name, source / project)
    for project in ("all", "first_host", "building"):
        build = options.work / project
        prefix = f"-DCMAKE_PREFIX_PATH={options.prefix.resolve()}"
        subprocess.run(["cmake", "-S", source / project, "-B", build, "-G", "Ninja", prefix], check=True)
        subprocess.run(["cmake", "--build", build], check=True)
        subprocess.run(["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error"], check=True)
