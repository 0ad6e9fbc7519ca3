"""Runs the lit tests' programs through saves, and fails if that changes a trace."""

import argparse
import random
import re
import sys
from pathlib import Path

from batch import SOURCE, lit_programs
from differential import compare, output_of, traces_through_saves

MOST_TICKS = 100

# The programs, or the starts of their names, whose trace a save does change, and why.
EXCEPTIONS = {
    "cpp/dangle_": "keep a raw pointer in a plain member",
    "cpp/static_": "keep state in statics",
    "cpp/repeat_struct_static.es": "keeps state in a static",
    "emit/lines.es": "prints from a property's default",
    "engine/precache.es": "prints when its classes are loaded",
    "engine/tick_order.es": "keeps a pointer in a static",
    "graph/visible_names.es": "keeps state in statics",
    "language/cpp_ctor_plain.es": "prints from a constructor",
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("executable", type=Path, help="what batch.py built for the native target")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)

    count = failures = 0
    for program in lit_programs("native"):
        name = Path(program.name).relative_to(SOURCE / "test" / "lit").as_posix()
        run = re.search(r"RUN: %native --ticks=(\d+)((?: --precache=\w+)?) \|", program.files[-1].read_text(errors="replace"))
        if not run or name.startswith(tuple(EXCEPTIONS)):
            continue
        ticks = min(int(run[1]), MOST_TICKS)
        command = [options.executable.resolve(), program.name, "--stamp=", *run[2].split()]
        traces = {"plain": output_of(*command, f"--ticks={ticks}")}
        # Most of these programs are over within a few ticks, so the split must come early to mean anything.
        split = random.Random(name).randint(0, min(ticks, 2))
        traces |= traces_through_saves(command, ticks, split, options.work / "world.sav")
        failures += not compare(name, traces)
        count += 1
    print(f"{count} programs, {failures} differ")
    return 1 if failures or count == 0 else 0


if __name__ == "__main__":
    sys.exit(main())
