"""Measures ecc-se beside another compiler for the same language, in one interleaved run.

Without a folder, it generates its input. Without another compiler, it prints ecc's own figures.
"""

import argparse
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]


def generate(folder: Path) -> None:
    """150 classes of 500 lines, each of which derives from one of the first ten."""
    (folder / "Game").mkdir(parents=True)
    for index in range(150):
        base = index % 10 if index >= 10 else None
        lines = [f"{300 + index}", "%{", '#include "StdH.h"', "%}"]
        lines += [] if base is None else [f'uses "Game/Thing{base}";']
        lines += [f"event EPoke{index} {{ INDEX iTimes, }};"]
        lines += [f"class CThing{index} : {'CRationalEntity' if base is None else f'CThing{base}'} {{"]
        lines += [f'name "Thing{index}";', 'thumbnail "";', "properties:"]
        lines += [f'  {n + 1} FLOAT m_f{index}_{n} "Value {n}" = {n}.0f,' for n in range(20)]
        lines += ["components:", "functions:"]
        for n in range(20):
            steps = [f"    if (f > {step}) {{ f = f * 0.5f + m_f{index}_{step}; }}" for step in range(12)]
            lines += [f"  FLOAT Mix{n}(FLOAT f) {{", *steps, "    return f;", "  }"]
        lines += ["procedures:"]
        for n in range(15):
            lines += [f"  Act{index}_{n}(EVoid) {{", f"    while (Mix{n}(1.0f) > 2) {{", "      autowait(0.1f);", "    }"]
            lines += ["    wait(1.0f) {", "      on (EBegin) : { resume; }", "      on (ETimer) : { stop; }", "    }"]
            lines += ["    return EReturn();", "  }"]
        lines += [f"  Main() {{ autocall Act{index}_0() EReturn; return; }}", "};", ""]
        (folder / "Game" / f"Thing{index}.es").write_text("\n".join(lines))


def cpu_seconds(commands: list[list[str]], folder: Path) -> float:
    total = 0.0
    for command in commands:
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            sys.exit(f"{shlex.join(command)} failed")
        total += usage.ru_utime + usage.ru_stime
    return total


def peak_megabytes(command: list[str], folder: Path) -> float:
    """Through GNU time, since a child of this process would start with Python's own memory."""
    report = subprocess.run(["/usr/bin/time", "-f", "%M", *command], cwd=folder, capture_output=True, check=True)
    return int(report.stderr.split()[-1]) / 1000


def remove_outputs(folder: Path, files: list[str]) -> None:
    for name in files:
        for ending in (".cpp", ".h", "_tables.h"):
            (folder / (name.removesuffix(".es") + ending)).unlink(missing_ok=True)


def measure(options: argparse.Namespace, work: Path) -> None:
    folders = {"ecc": work / "ecc"}
    programs = {"ecc": str(options.ecc.resolve())}
    if options.folder:
        shutil.copytree(options.folder, folders["ecc"], symlinks=True)
    else:
        generate(folders["ecc"])
    if options.other:
        folders["other"] = shutil.copytree(folders["ecc"], work / "other", symlinks=True)
        programs["other"] = str(options.other.resolve())
    files = sorted(str(path.relative_to(folders["ecc"])) for path in folders["ecc"].rglob("*.es"))
    if not files:
        sys.exit(f"{options.folder} holds no .es file")

    rounds: list[dict[str, float]] = []
    for _ in range(options.rounds):
        remove_outputs(folders["ecc"], files)
        times = {"together": cpu_seconds([[programs["ecc"], *files]], folders["ecc"])}
        for who, program in programs.items():
            remove_outputs(folders[who], files)
            times[who] = cpu_seconds([[program, name] for name in files], folders[who])
        rounds.append(times)

    def report(title: str, subject: str) -> None:
        line = f"{title}: {statistics.median(times[subject] for times in rounds) * 1000:.0f} ms"
        if options.other:
            line += f", {statistics.median(times['other'] / times[subject] for times in rounds):.2f} times faster"
        print(line)

    print(f"{len(files)} files")
    report("a process per file", "ecc")
    report("all in one process", "together")
    largest = max(files, key=lambda name: (folders["ecc"] / name).stat().st_size)
    for who, program in programs.items():
        print(f"peak memory of {who} on {largest}: {peak_megabytes([program, largest], folders[who]):.1f} MB")
    if options.cxx and options.other:
        compare_outputs(shlex.split(options.cxx), folders, [name for name in files if name.startswith(options.only)])


def compare_outputs(cxx: list[str], folders: dict[str, Path], files: list[str]) -> None:
    totals = dict.fromkeys(folders, 0.0)
    for name in files:
        for who, folder in folders.items():
            totals[who] += cpu_seconds([[*cxx, "-c", name.removesuffix(".es") + ".cpp", "-o", os.devnull]], folder)
    print(f"C++ of {len(files)} files: {totals['ecc']:.1f} s, {totals['ecc'] / totals['other']:.3f} times the other's")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="where the paths of 'uses' start; it is copied first")
    parser.add_argument("other", type=Path, nargs="?", help="another compiler, which takes one file at a time")
    parser.add_argument("--ecc", type=Path, default=SOURCE / "build" / "bin" / "ecc-se")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--cxx", help="also time this C++ compiler, with its flags, on both outputs")
    parser.add_argument("--only", default="", help="for --cxx, only the files whose path starts so")
    with tempfile.TemporaryDirectory() as scratch:
        measure(parser.parse_args(), Path(scratch))
