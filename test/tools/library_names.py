"""Checks that a script may take any name of the optional libraries for something of its own.

The names come from the libraries' public files and from their archives. A script that declares them all must
compile, and must define no symbol with such a name that a library defines or needs, not even a weak one, which the
linker would merge without a word.
"""

import argparse
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

FORMS = {
    "class": "class {0} {{ properties: 1 INDEX m_i = 0, }};",
    "trait": "trait {0} {{ properties: 1 INDEX m_i = 0, functions: void OnSpawn(void) {{}} }};",
    "event": "event {0} {{ INDEX i }};",
    "enum": 'enum {0} {{ 0 OWN_{0} "" }};',
    "c++": "%{{ class {0} {{ public: {0}(); ~{0}(); }}; {0}::{0}() {{}} {0}::~{0}() {{}} %}}",
}
# The core names this class, for CWorld::CastRay.
ONLY_A_CLASS = "CCastRay"
DECLARATION = re.compile(
    r"^(?:class|trait|event|enum|struct) (\w+) *[:{]|^ +\d+ (\w+) \"|\b(E[PC][FB]_\w+|PRECACHE_\w+) =|"
    r"^(?:inline constexpr [\w:]+|CTString|INDEX) (\w+)[;(]", re.MULTILINE)


def symbols(*files: Path) -> set[str]:
    listing = subprocess.run(["nm", "-gC", "--format=just-symbols", *files], check=True, text=True, capture_output=True)
    return set(listing.stdout.splitlines())


def global_names(of: set[str]) -> set[str]:
    """The first name of each symbol, such as `Collider` in `vtable for Collider`."""
    found = (re.match(r"(?:[\w ]+ for )?([A-Za-z_]\w*)(?:\[|::|\(|$)", symbol) for symbol in of)
    return {match[1] for match in found if match}


def library_names(build: Path, archives: list[Path]) -> list[str]:
    lines = (build / "lib/ecc/libraries.txt").read_text().split("library ", 2)[2].splitlines()
    texts = [(build / "include" / line[5:]).read_text() for line in lines if line.startswith("file ")]
    names = {name for text in texts for groups in DECLARATION.findall(text) for name in groups if name}
    linked = global_names(symbols(*archives)) - global_names(symbols(build / "lib/libes_core.a"))
    return sorted(names | {name for name in linked if re.fullmatch(r"[A-Z]+[a-z]\w*(?<!_enum)", name)})


def shared_symbols(form: str, names: list[str], build: Path, cxx: list[str], folder: Path) -> set[str]:
    script = folder / "Own.es"
    script.write_text("\n".join(FORMS[form].format(name) for name in names if (form, name) != ("enum", ONLY_A_CLASS)))
    subprocess.run([build / "bin/ecc", script], check=True, capture_output=True)
    subprocess.run([*cxx, "-std=c++20", f"-I{build}/include", "-c", "Own.cpp"], check=True, cwd=folder)
    pattern = re.compile(r"(?<![\w:])(?:es_module_)?(?:{})(?:_enum)?\b".format("|".join(names)))
    return {symbol for symbol in symbols(folder / "Own.o") if pattern.search(symbol)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cxx", required=True)
    parser.add_argument("forms", nargs="+", choices=FORMS)
    options = parser.parse_args()
    build = options.build.resolve()
    archives = [path for path in build.glob("lib/libes_*.a") if not re.search("core|runner", path.name)]
    names = library_names(build, archives)
    print("names:", *names)
    taken = symbols(*archives)
    failed = not {"EArrived", "Collider", "CShell", "EPF_MOVABLE", "_pShell"} <= set(names)
    for form in options.forms:
        with tempfile.TemporaryDirectory() as folder:
            own = shared_symbols(form, names, build, shlex.split(options.cxx), Path(folder))
        for symbol in sorted(own & taken):
            print(f"a script's {form} and a library both have {symbol}")
        failed = failed or not own or bool(own & taken)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
