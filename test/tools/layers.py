"""Fails on each include that the table under "Layers" in docs/architecture.md does not allow.

The argument is the root of the checkout.
"""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

TREES = ("common", "ecc", "runtime")
INCLUDE = re.compile(r'^\s*(?:#\s*include\s*["<]([^">]+)[">]|uses\s+"([^"]+)")')


class Layers:
    def __init__(self, page: str) -> None:
        section = page.partition("\n## Layers\n")[2].partition("\n## ")[0]
        self.below: dict[str, list[str]] = {}
        for folders, allowed in re.findall(r"^\| (`.*?) \|(.*)\|$", section, re.MULTILINE):
            for folder in re.findall(r"`(.*?)`", folders):
                self.below[folder] = re.findall(r"`(.*?)`", allowed)
        self.libraries = {name for names in self.below.values() for name in names if not name.startswith(TREES)}

    def of(self, file: Path) -> str:
        """The folder of the row that holds the file, or nothing."""
        return next((str(path) for path in (file, *file.parents) if str(path) in self.below), "")

    def reached_from(self, layer: str) -> set[str]:
        reached = {layer}
        pending = [layer]
        while pending:
            new = set(self.below.get(pending.pop(), ())) - reached
            reached |= new
            pending += new
        return reached

    def allows(self, layer: str, header: Path) -> bool:
        owner = self.of(header)
        if owner == layer:
            return True
        if "src" in header.parts:
            return any("src" in Path(name).parts and header.is_relative_to(name) for name in self.below[layer])
        return owner in self.reached_from(layer)


def index_by_spelling(files: list[Path]) -> dict[str, list[Path]]:
    """Each file under each name that finds it from a folder that may be on an include path."""
    index = defaultdict(list)
    for file in files:
        for folder in file.parents:
            if folder.name in ("include", "src", "prologue") or len(folder.parts) <= 1:
                index[str(file.relative_to(folder))].append(file)
    return index


def problems(layers: Layers, files: list[Path]) -> Iterator[str]:
    # A script stands for the header that is generated from it.
    headers = {file.with_suffix(".h") if file.suffix == ".es" else file for file in files}
    by_spelling = index_by_spelling(sorted(headers))
    for layer, names in layers.below.items():
        if not Path(layer).exists():
            yield f"the table has a row for {layer}, which does not exist"
        if any(layer in layers.reached_from(name) for name in names):
            yield f"the table puts {layer} above itself"
    for file in files:
        layer = layers.of(file)
        if not layer:
            yield f"{file}: the table has no row for this file"
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            found = INCLUDE.match(line)
            if not found:
                continue
            name = found[1] or found[2] + ".h"
            beside = Path(os.path.normpath(file.parent / name))
            meant = [beside] if beside in headers else by_spelling.get(name, [])
            library = Path(Path(name).parts[0]).stem
            if meant and not any(layers.allows(layer, header) for header in meant):
                yield f"{file}:{number}: {layer} may not include {meant[0]}"
            elif not meant and ".." in Path(name).parts:
                yield f"{file}:{number}: {layer} may not include {name}"
            elif not meant and library in layers.libraries - layers.reached_from(layer):
                yield f"{file}:{number}: {layer} may not include the library {library}"


def main() -> int:
    os.chdir(sys.argv[1])
    files = sorted(file for tree in TREES for file in Path(tree).rglob("*") if file.suffix in (".h", ".cpp", ".es", ".def"))
    found = list(problems(Layers(Path("docs/architecture.md").read_text()), files))
    print(*found, f"{len(files)} files, {len(found)} problems", sep="\n")
    return 1 if found or not files else 0


if __name__ == "__main__":
    sys.exit(main())
