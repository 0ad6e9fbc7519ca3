"""Times what a user waits for: a clean build, `ecc run` a second time, and an edit until its code runs.

Each figure is the median ratio to a peer that runs in turn with it.
"""

import argparse
import contextlib
import functools
import os
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SCRIPTS = 40
PEER = "".join(f"#include <{header}>\n" for header in ("coroutine", "memory", "string", "vector"))

Command = list[str | Path]
Timer = Callable[[], float]


def run(command: Command, folder: Path) -> None:
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)


def cpu_seconds(command: Command, folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(command, folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds(command: Command, folder: Path) -> float:
    start = time.perf_counter()
    run(command, folder)
    return time.perf_counter() - start


def compare(title: str, subject: Timer, peer: Timer, rounds: int) -> None:
    pairs = [(subject(), peer()) for _ in range(rounds)]
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ours, theirs = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    spread = f"{ratios[0]:.3f} to {ratios[-1]:.3f}"
    print(f"{title}: {statistics.median(ratios):.3f} times as long ({spread}), {ours:.0f} ms against {theirs:.0f} ms", flush=True)


def classic_script(number: int) -> str:
    door = (EXAMPLES / "door" / "Door.es").read_text().replace("\n100\n", f"\n{100 + number}\n")
    return re.sub(r"\b(CDoor|ETrigger|EDoorOpened)\b", rf"\g<1>{number}", door)


def modern_script(number: int) -> str:
    """The script with which the README opens."""
    return (EXAMPLES.parent / "README.md").read_text().split("```es\n")[1].split("```")[0].replace("Boss", f"Boss{number}")


def clean_build(title: str, script: Callable[[int], str], prefix: Path, folder: Path) -> None:
    folder.mkdir()
    names = [f"Script{number}.es" for number in range(SCRIPTS)]
    for number, name in enumerate(names):
        (folder / name).write_text(script(number))
    (folder / "main.cpp").write_text("int main() {}\n")
    (folder / "peer.cpp").write_text(PEER)
    (folder / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(many CXX)\nfind_package(ecc REQUIRED)\n"
        f"add_executable(many main.cpp)\nadd_entity_sources(many {' '.join(names)})\n"
    )
    run(["cmake", "-B", "out", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug", f"-DCMAKE_PREFIX_PATH={prefix}"], folder)
    compiler = os.environ.get("CXX", "c++")
    # As many at once as in the build, since two cores may share their units.
    peers = f"seq {2 * (os.cpu_count() or 1)} | xargs -P {os.cpu_count()} -I N {compiler} -std=gnu++20 -g -c peer.cpp -o N.o"
    compare(
        f"{title}, for each script, against four standard headers",
        lambda: cpu_seconds(["cmake", "--build", "out", "--clean-first"], folder) / SCRIPTS,
        lambda: cpu_seconds(["sh", "-c", peers], folder) / (2 * (os.cpu_count() or 1)),
        5,
    )


def second_run(ecc: Path, folder: Path) -> None:
    folder.mkdir()
    shutil.copy(EXAMPLES / "door" / "Door.es", folder)
    command: Command = [ecc, "run", "Door.es"]
    run(command, folder)

    def first_run(forgotten: str) -> float:
        shutil.rmtree(Path(os.environ["ECC_CACHE_DIR"]) / forgotten)
        return seconds(command, folder)

    for title, forgotten in (("with an empty cache", "."), ("with the headers precompiled", "programs")):
        first = functools.partial(first_run, forgotten)
        compare(f"ecc run again, against its first run {title}", lambda: seconds(command, folder), first, 5)


@contextlib.contextmanager
def edits(command: Command, script: Path, rebuild: Command | None = None) -> Iterator[Timer]:
    """Keeps a program running whose script prints "edition 0" in every tick, and times how soon it prints the next."""
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=script.parent, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as game:
        edition = 0

        def await_edition() -> None:
            assert game.stdout is not None
            if not any(f"edition {edition}".encode() in line for line in game.stdout):
                raise SystemExit(f"{command[0]} ended before edition {edition}")

        def edit() -> float:
            nonlocal edition
            edition += 1
            start = time.perf_counter()
            script.write_text(script.read_text().replace(f"edition {edition - 1}", f"edition {edition}"))
            if rebuild:
                run(rebuild, script.parent)
            await_edition()
            return time.perf_counter() - start

        try:
            await_edition()
            yield edit
        finally:
            game.terminate()


def watched_door(ecc: Path, folder: Path) -> contextlib.AbstractContextManager[Timer]:
    folder.mkdir()
    ticking = 'while (TRUE) {\n      CPrintF("edition 0\\n"); fflush(stdout); autowait(0.05f); if (m_tmOpen > 0) { continue; }'
    (folder / "Door.es").write_text(classic_script(0).replace("while (TRUE) {", ticking))
    return edits([ecc, "run", "--watch", "Door.es"], folder / "Door.es")


def crates(prefix: Path, folder: Path) -> contextlib.AbstractContextManager[Timer]:
    shutil.copytree(EXAMPLES / "box2d", folder)
    script = folder / "scripts" / "Yard.es"
    ticking = 'branch { while (true) { puts("edition 0"); fflush(stdout); autowait(0); } }\n    Spawn<Ground>();'
    script.write_text(script.read_text().replace("Spawn<Ground>();", ticking))
    run(["cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}"], folder)
    rebuild: Command = ["cmake", "--build", folder / "out", "--target", "scripts"]
    run(rebuild, folder)
    return edits([folder / "out" / "crates"], script, rebuild)


def main() -> None:
    parts = ["build", "run", "watch", "box2d"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="where ecc is installed")
    parser.add_argument("--against", type=Path, help="an earlier ecc, whose --watch is the peer for edits")
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    arguments = parser.parse_args()
    prefix = arguments.prefix.resolve()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        os.environ["ECC_CACHE_DIR"] = str(work / "cache")
        if "build" in arguments.only:
            clean_build("40 doors", classic_script, prefix, work / "classic")
            clean_build("40 scripts with strands", modern_script, prefix, work / "modern")
        if "run" in arguments.only:
            second_run(prefix / "bin" / "ecc", work / "run")
        if arguments.against is None:
            return
        with watched_door(arguments.against.resolve(), work / "earlier") as earlier:
            if "watch" in arguments.only:
                with watched_door(prefix / "bin" / "ecc", work / "watched") as edit:
                    compare("An edit of the door under --watch, against the earlier ecc", edit, earlier, 7)
            if "box2d" in arguments.only:
                with crates(prefix, work / "box2d") as edit:
                    compare("An edit of examples/box2d, against the door under the earlier ecc", edit, earlier, 7)


if __name__ == "__main__":
    main()
