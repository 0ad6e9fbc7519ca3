"""Edits random programs, and loads the saves of each original into its editions.

Every line keeps its identity through the edits, and the runtime reports the line that each frame rests at, so the
right wait is known without the loader's own reasoning. This fails if a frame resumes at a wrong wait, if `ecc compat`
passes an edition that refuses a save, or if too few saves resume after compatible edits.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from batch import Program, Toolchain, build
from random_programs import FlowProgram, MachineProgram

LEAST_SHARE = 0.95
SAVE_TICKS = [0, 1, 2, 3, 5, 8, 13, 21, 34, 55]


@dataclass
class Line:
    text: str
    origin: int = 0  # Its number in the original, or 0 if an edit added it.

    @property
    def depth(self):
        return len(self.text) - len(self.text.lstrip())


class Edition:
    def __init__(self, text, rng):
        self.lines = [Line(line, number) for number, line in enumerate(text.splitlines(), 1)]
        self.rng = rng
        self.serial = 0
        self.disturbed = set()  # The original lines of waits that were themselves removed or moved.

    def text(self):
        return "".join(line.text + "\n" for line in self.lines)

    def find(self, pattern):
        return [at for at, line in enumerate(self.lines) if re.match(pattern, line.text)]

    def insert(self, at, *texts):
        self.lines[at:at] = map(Line, texts)

    def fresh(self):
        self.serial += 1
        return 1000 + self.serial

    def end_of(self, at):
        """Just past the statement or procedure that starts at a line."""
        if not self.lines[at].text.endswith("{"):
            return at + 1
        depth = self.lines[at].depth
        return 1 + next(n for n in range(at + 1, len(self.lines)) if self.lines[n].origin and self.lines[n].depth == depth)

    def text_of(self, at):
        return "".join(line.text for line in self.lines[at : self.end_of(at)])

    def procedures(self):
        return self.find(r"\s*(\[\[.*\]\] )?(Main|[PQ]\d+)\(.*\) \{$")

    def gaps(self):
        """The lines before which a statement that waits can stand."""
        inside = {n for at in self.procedures() for n in range(at + 1, self.end_of(at))}
        inside -= {n for at in self.find(r"\s*wait\(.*\{$") for n in range(at + 1, self.end_of(at))}
        return [
            at
            for at in sorted(inside)
            if self.lines[at - 1].text.endswith((";", "{", "}"))
            and not self.lines[at - 1].text.lstrip().startswith("switch")
            and not self.lines[at].text.lstrip().startswith("else")
        ]

    def pick(self, candidates):
        return self.rng.sample(candidates, min(1, len(candidates)))

    # Compatible edits.

    def add_comment(self):
        for at in self.pick(self.gaps()):
            self.insert(at, "", "/* autowait(1.0f); */ ;")

    def add_statement(self):
        for at in self.pick(self.gaps()):
            self.insert(at, f'CPrintF("{self.fresh()}\\n");')

    def change_statement(self):
        for at in self.pick(self.find(r"\s+(Mark|CPrintF)\(.*;$")):
            self.lines[at].text = " " * self.lines[at].depth + self.rng.choice([";", f'CPrintF("{self.fresh()}\\n");'])

    def change_delay(self):
        for at in self.pick(self.find(r"\s*(autowait|waitevent|wait)\(\d")):
            self.lines[at].text = re.sub(r"\(\d\.\d+f", f"(0.{self.fresh()}f", self.lines[at].text, count=1)

    def add_different_wait(self):
        for at in self.pick(self.gaps()):
            self.insert(at, self.rng.choice(["waitevent() ETeleport;", "wait(1.0f) { on (EWouldFall) : { stop; } }"]))

    def take_different_wait(self):
        """Replaces a wait whose awaited events no other has by an empty statement, and returns its lines."""
        waits = [at for at in self.find(r"\s*wait\(.*\{$") if self.lines[at].origin]
        events = {at: sorted(re.findall(r"on \(\w+|otherwise", self.text_of(at))) for at in waits}
        for at in self.pick([at for at in waits if list(events.values()).count(events[at]) == 1]):
            taken = self.lines[at : self.end_of(at)]
            self.lines[at : at + len(taken)] = [Line(" " * taken[0].depth + ";")]
            self.disturbed |= {line.origin for line in taken}
            return at, taken
        return 0, []

    def remove_different_wait(self):
        self.take_different_wait()

    def move_different_wait(self):
        at, taken = self.take_different_wait()
        if taken:
            start = max(start for start in self.procedures() if start < at)
            gaps = [gap for gap in self.gaps() if start < gap < self.end_of(start) and self.lines[gap].depth == taken[0].depth]
            gap = self.rng.choice([at, *(gap for gap in gaps if not self.lines[gap].text.lstrip().startswith("}"))])
            self.lines[gap:gap] = taken

    def add_declarations(self):
        number = self.fresh()
        self.insert(self.find("procedures:")[0] + 1, f"Extra{number}() {{ autowait(0.05f); return; }}")
        self.insert(self.find("properties:")[0] + 1, f"{number - 900} INDEX m_iExtra{number} = 0,")
        self.insert(self.find(r"%\}")[0] + 1, f"event EExtra{number} {{ }};")

    def move_procedure(self):
        for at in self.pick(self.procedures()):
            moved = self.lines[at : self.end_of(at)]
            del self.lines[at : at + len(moved)]
            first = self.find("procedures:")[0] + 1
            self.lines[first:first] = moved

    def rename(self):
        for old in self.pick(sorted(set(re.findall(r"(?<!\")\b(?:P\d|E[ABC])\b", self.text())))):
            new = "Q" + old[1:] if old[0] == "P" else old + "Renamed"
            for line in self.lines:
                line.text = re.sub(rf"\b{old}\b", new, line.text)
                line.text = re.sub(rf"^(\s*|event ){new}(?=\(| \{{)", rf'\1[[was("{old}")]] {new}', line.text)

    # Edits after which a save may be refused.

    def add_look_alike(self):
        for at in self.pick(self.gaps()):
            self.insert(at, f'CPrintF("{self.fresh()}\\n");', f"autowait(0.{self.fresh()}f);", f'CPrintF("{self.fresh()}\\n");')

    def remove_wait(self):
        for at in self.pick([at for at in self.find(r"\s*(autowait|autocall)\b") if self.lines[at].origin]):
            self.lines[at] = Line(" " * self.lines[at].depth + ";")

    def replace_wait(self):
        """The number of look-alikes stays, so only the text around them can tell."""
        for at in self.pick([at for at in self.find(r"\s*autowait\b") if self.lines[at].origin]):
            # Without a distinct statement between the two places, this would be no more than a change of delay.
            counts = Counter(line.text.strip() for line in self.lines)
            marks = [n for n in self.find(r"\s+(Mark|CPrintF)\(") if counts[self.lines[n].text.strip()] == 1]
            marks = [n for n in marks if self.lines[n].origin and n in self.gaps()]
            marks = [n for n in marks if self.lines[n].depth == self.lines[at].depth]
            for gap in self.pick([gap for gap in self.gaps() if any(min(at, gap) <= n < max(at, gap) for n in marks)]):
                self.lines[at] = Line(" " * self.lines[at].depth + ";")
                self.insert(gap, f"autowait(0.{self.fresh()}f);")

    COMPATIBLE = [
        add_comment,
        add_statement,
        change_statement,
        change_delay,
        add_different_wait,
        remove_different_wait,
        move_different_wait,
        add_declarations,
        move_procedure,
        rename,
    ]
    RISKY = [add_look_alike, remove_wait, replace_wait]


def make_edition(text, rng, risky):
    edition = Edition(text, rng)
    for edit in rng.choices(Edition.COMPATIBLE, k=rng.randint(0, 2) if risky else rng.randint(3, 8)):
        edit(edition)
    if risky:
        rng.choice(Edition.RISKY)(edition)
    return edition


def run(*command):
    return subprocess.run(command, capture_output=True, text=True)


def frames_in(report):
    """The line of each frame, and whether it is in a wait, from what --stacks prints."""
    return [(int(line), not what.startswith("in no wait")) for line, what in re.findall(r"\.es:(\d+): (.*)", report)]


def is_same_place(saved, loaded, edition):
    # The line of a state that is no wait is that of whichever token precedes it, which an edit may replace.
    return len(saved) == len(loaded) and all(
        waits == still_waits and (edition.lines[now - 1].origin == line or not (waits or edition.lines[now - 1].origin))
        for (line, waits), (now, still_waits) in zip(saved, loaded)  # noqa: B905 (Python 3.9 has no `strict`)
    )


def make_saves(executable, name, work):
    """Saves that differ in where their frames rest, as a map from the frames to the file."""
    saves = {}
    for tick in SAVE_TICKS:
        path = work / f"{name}_{tick}.sav"
        result = run(executable, name, f"--ticks={tick}", f"--save={path}", "--stacks=")
        result.check_returncode()
        if frames := frames_in(result.stderr):
            saves.setdefault(tuple(frames), path)
    return saves


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    Toolchain.add_arguments(parser)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=6, help="programs of each of the two kinds")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    toolchain, work = Toolchain.of(options), options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    seeds = range(options.first_seed, options.first_seed + options.count)
    originals = {f"machine{seed}": MachineProgram(seed).text() for seed in seeds}
    originals |= {f"flow{seed}": FlowProgram(seed, keeps_locals=True).text() for seed in seeds}
    editions = {}
    for name, text in originals.items():
        for number, risky in enumerate([False, False, True, True]):
            editions[f"{name}_edit{number}"] = name, risky, make_edition(text, random.Random(f"{name} {number}"), risky)
    texts = originals | {name: edition.text() for name, (_, _, edition) in editions.items()}
    for name, text in texts.items():
        (work / f"{name}.es").write_text(text)
    executable, ecc = work / "native", toolchain.build / "bin" / "ecc"
    build(toolchain, "native", [Program(name, [work / f"{name}.es"]) for name in texts], executable)

    saves = {name: make_saves(executable, name, work) for name in originals}
    for name in originals:
        run(ecc, "schema", "-o", work / f"{name}.json", work / f"{name}.es").check_returncode()
    loads, resumed, wrong = Counter(), Counter(), 0
    for name, (original, has_risky_edit, edition) in editions.items():
        is_compatible = run(ecc, "compat", work / f"{original}.json", work / f"{name}.es").returncode == 0
        for frames, path in saves[original].items():
            result = run(executable, name, "--ticks=0", f"--load={path}", "--stacks=")
            risky = has_risky_edit or any(line in edition.disturbed for line, _ in frames)
            loads[risky] += 1
            resumed[risky] += result.returncode == 0
            if result.returncode == 0:
                is_right = is_same_place(frames, frames_in(result.stderr), edition)
            else:
                is_right = "cannot resume" in result.stderr and not is_compatible
            if not is_right or (result.returncode != 0 and not risky):
                print("refused:" if is_right else "WRONG:", f"{name} loading {path.name} {frames}\n{result.stderr}")
            wrong += not is_right

    share = resumed[False] / loads[False]
    print(f"after compatible edits, {resumed[False]} of {loads[False]} saves resumed ({share:.1%})")
    print(f"after edits to the saved wait or its look-alikes, {resumed[True]} of {loads[True]} resumed")
    print(f"{wrong} wrong")
    return 1 if wrong or share < LEAST_SHARE else 0


if __name__ == "__main__":
    sys.exit(main())
