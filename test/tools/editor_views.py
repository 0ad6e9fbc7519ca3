"""Has clang check the C++ that the language server writes for each lit program. They are valid, so any error is false."""

import argparse
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from batch import STAND_IN, lit_programs

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--build", type=Path, required=True)
parser.add_argument("--clang", default="clang++-19")
parser.add_argument("work", type=Path)
options = parser.parse_args()
shutil.rmtree(options.work, ignore_errors=True)
include = options.build / "include"


def problems_of(target, flags, number, program):
    folder = options.work / target / str(number)
    folder.mkdir()
    for path in program.files:
        command = [options.build / "bin" / "ecc", "check", f"--target={target}", *program.flags, "--dump=view", path]
        command.append(f"-I{program.files[0].parent}")
        # A whole view serves as its script's header.
        view = folder / f"{path.stem}.h"
        view.write_bytes(b"#pragma once\n" + subprocess.run(command, capture_output=True, check=True).stdout)
    command = [*flags, "-include-pch", options.work / target / "all.pch", f"-I{folder}", f"-I{path.parent}"]
    command += ["-fsyntax-only", "-xc++", view]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    return f"{program.name} on {target}:\n{result.stderr}" if result.returncode else ""


failures, count = [], 0
for target, folders, headers in [
    ("native", [include, include / "es" / "prologue"], ["es/script.h", "es/values.h", "StdH.h"]),
    ("se1", [STAND_IN], ["StdH.h"]),
]:
    flags = [options.clang, "-std=c++20", "-w", *(f"-I{folder}" for folder in folders)]
    common = options.work / target / "all.h"
    common.parent.mkdir(parents=True)
    common.write_text("".join(f"#include <{header}>\n" for header in headers))
    command = [*flags, "-fpch-instantiate-templates", "-xc++-header", common, "-o", common.with_suffix(".pch")]
    subprocess.run(command, check=True)
    with ThreadPoolExecutor(2) as pool:
        results = [pool.submit(problems_of, target, flags, *entry) for entry in enumerate(lit_programs(target))]
    count += len(results)
    failures += [result.result() for result in results if result.result()]
print(*failures, f"{len(failures)} of {count} views have errors", sep="\n")
sys.exit(1 if failures or not count else 0)
