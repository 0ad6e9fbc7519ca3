"""Makes random nested types, and checks that random values of them survive all that the runtime does to a value.

The checks are in test/unit/values/round_trip.h. The seed decides the types and the values.
"""

import argparse
import random
import shlex
import subprocess
import sys
from pathlib import Path

KEYS = ("bool", "char", "std::int8_t", "std::uint16_t", "int", "unsigned", "std::int64_t", "std::uint64_t", "float",
        "double", "std::string", "Temper", "es::Ref<CEntity>")
LEAVES = (*KEYS, "long double", "CTString", "FLOAT3D", "CEntityPointer", "Coin", "Unnamed", "std::vector<bool>")


class Types:
    """Gives each type a name, and collects the declarations."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.count = 0

    def new_name(self) -> str:
        self.count += 1
        return f"Type{self.count}"

    def key(self) -> str:
        first, second = self.random.choices(KEYS, k=2)
        return self.random.choice((first, first, f"std::pair<{first}, {second}>"))

    def struct(self, depth: int) -> str:
        name = self.new_name()
        types = [self.any(depth - 1) for _ in range(self.random.randint(0, 3))]
        if self.random.random() < 0.3:
            types.append(f"std::vector<{name}>")
        members = [f"m{index}" for index in range(len(types))]
        body = "".join(f" {kind} {member}{{}};" for kind, member in zip(types, members, strict=False))
        tied = ", ".join(members)
        self.lines.append(f"struct {name} {{{body} auto parts() {{ return std::tie({tied}); }} }};")
        self.lines.append(f"ES_FIELDS({', '.join([name, *members])})")
        return name

    def any(self, depth: int, leaves: float = 0.2) -> str:
        if depth == 0 or self.random.random() < leaves:
            return self.random.choice(LEAVES)
        form = self.random.choice(("struct", "struct", "vector", "deque", "optional", "array", "[]", "pair", "set", "map"))
        if form == "struct":
            return self.struct(depth)
        if form == "set":
            return f"std::set<{self.key()}>"
        inner = self.any(depth - 1)
        if form == "[]":
            # No container can hold a C array itself.
            name = self.new_name()
            # With `row[2]{}`, g++ 12 takes the default constructor of a pair of such structs for explicit.
            members = f"{inner} row[2]; {name}() : row() {{}} auto parts() {{ return std::tie(row); }}"
            self.lines.append(f"struct {name} {{ {members} }};")
            self.lines.append(f"ES_FIELDS({name}, row)")
            return name
        if form == "array":
            return f"std::array<{inner}, {self.random.randint(1, 3)}>"
        if form == "pair":
            return f"std::pair<{inner}, {self.any(depth - 1)}>"
        return f"std::map<{self.key()}, {inner}>" if form == "map" else f"std::{form}<{inner}>"


def program(seed: int, count: int) -> str:
    types = Types(seed)
    checks = [f'  check<{kind}>("{kind}", {seed});' for kind in (types.any(4, leaves=0) for _ in range(count))]
    return "\n".join(['#include "round_trip.h"', *types.lines, "int main() {", *checks, "  return failures != 0;", "}", ""])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--cxx", required=True)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=20)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    source = options.folder.resolve() / f"values{options.seed}.cpp"
    source.write_text(program(options.seed, options.count))
    executable = source.with_suffix("")
    includes = (options.build / "include", Path(__file__).parent.parent / "unit/values")
    libraries = [options.build / f"lib/libes_{name}.a" for name in ("sync", "scene", "core")]
    command = [*shlex.split(options.cxx), "-std=c++20", *(f"-I{folder}" for folder in includes), source, *libraries]
    return subprocess.run([*command, "-o", executable]).returncode or subprocess.run([executable]).returncode


if __name__ == "__main__":
    sys.exit(main())
