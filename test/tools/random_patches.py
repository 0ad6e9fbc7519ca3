"""Patches random programs as a team would, loads the saves of each original, and judges what the entity then does.

A load is silent if the entity is not where it was, or does what no fresh run can, and no note says so. This fails for
any silent load, if `ecc compat` and the loader disagree, if the advice of a refusal does not work, or if too few resume.
The saves of classic programs are also loaded as version 0.1 wrote them, without the chunks that have come since.
"""

import argparse
import copy
import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from batch import Program, Toolchain, build
from old_saves import without_later_chunks
from patch_edits import edit
from patch_oracle import fault_of_links, fault_of_state, has_stayed, strands_in, summary_of, wrong_values
from patch_programs import MAIN_STRAND, Model, Rest, Script, Text, walk

LEAST_SHARE = 0.85
FIRST_NEW_ID = 1000
FAMILIES = ["classic", "typed", "strands"]
PLAIN, ANNOTATED, OLD = "without annotations", "after a rename that [[was]] declares", "of saves as version 0.1 wrote them"
DISPLACED = "stands among other statements"
RESUMED = ("resumed where it was", "resumed, with a note of what was adapted")
# What a note must say to explain each fault.
EXPLANATIONS = {
    "moved": rf"starts again|is dropped|begins|is made|is set|called anew|is gone, so that does not run|{DISPLACED}",
    "place": r"goes on there|stays inert",
    "locals": r"its local|default arguments",
    "strands": r"an arm|a branch|goes on there",
    "timer": r"timer runs on",
    "trace": r"its local|default arguments",
}


@dataclass
class Edition:
    name: str
    script: Script
    edits: list

    def __post_init__(self):
        self.text = Text(self.script)


@dataclass
class Save:
    path: Path
    tick: int
    strands: list
    is_old: bool = False


def without_later_members(schema):
    later = ("savesHaveFacts", "summary", "details")
    return json.dumps(json.loads(schema, object_hook=lambda members: {k: v for k, v in members.items() if k not in later}))


class Trial:
    def __init__(self, toolchain, work):
        self.toolchain, self.work, self.failures, self.restarts = toolchain, work, 0, 0
        self.outcomes = {PLAIN: Counter(), ANNOTATED: Counter(), OLD: Counter()}
        self.findings, self.inexact = {}, Counter()
        for folder, files in (("old", ["old.mdl"]), ("new", ["new.mdl"])):
            (work / folder).mkdir(parents=True, exist_ok=True)
            for file in files:
                (work / folder / file).touch()

    def fail(self, what, edition, save, details):
        self.failures += 1
        print(f"{what}: {edition.name} ({', '.join(edition.edits)}) loading {save.path.name}\n{details}")

    def build(self, editions, name):
        for edition in editions:
            (self.work / f"{edition.name}.es").write_text(str(edition.text))
        self.executable = self.work / name
        programs = [Program(edition.name, [self.work / f"{edition.name}.es"], has_levels=True) for edition in editions]
        build(self.toolchain, "native", programs, self.executable)

    def run(self, edition, *options):
        script = edition.script
        command = [self.executable, edition.name, f"--ticks-per-second={script.tick_rate}", *options]
        return subprocess.run(command, capture_output=True, text=True, cwd=self.work / script.model_file[:3])

    def ecc(self, *arguments):
        return subprocess.run([self.toolchain.build / "bin" / "ecc", *arguments], capture_output=True, text=True, cwd=self.work)

    def make_saves(self, original, count):
        """Saves that differ in where their strands rest, or in their locals, spread over a cycle."""
        schema = self.ecc("schema", f"{original.name}.es").stdout
        (self.work / f"{original.name}.json").write_text(schema)
        (self.work / f"{original.name}.old.json").write_text(without_later_members(schema))
        level, saves = self.work / f"{original.name}.map", {}
        level.write_text(original.script.wiring.level())
        for tick in random.Random(original.name).sample(range(ticks_of_cycle(Model(original.script)) + 2 * count), 2 * count):
            path = self.work / f"{original.name}_{tick}.sav"
            result = self.run(original, f"--level={level}", f"--ticks={tick}", f"--save={path}", "--stacks=")
            result.check_returncode()
            strands = strands_in(result.stderr)
            saves.setdefault(repr([strand.frames for strand in strands]), Save(path, tick, strands))
            if len(saves) == count or original.script.is_inert:
                break
        for key, save in list(saves.items()) if original.script.family == "classic" else []:
            saves[key + "old"] = Save(save.path.with_suffix(".old.sav"), save.tick, save.strands, is_old=True)
            saves[key + "old"].path.write_bytes(without_later_chunks(save.path.read_bytes()))
        return list(saves.values())

    def findings_for(self, original, edition, save):
        key = edition.name, save.is_old
        if key not in self.findings:
            self.findings[key] = self.ecc("compat", f"{original.name}{'.old' * save.is_old}.json", f"{edition.name}.es").stderr
        return self.findings[key]

    def check_agreement(self, original, edition, save, report):
        findings = self.findings_for(original, edition, save)
        lines = {line for strand in save.strands for line, _ in strand.frames}
        foreseen = {(int(line), verb) for line, verb in re.findall(r"\(line (\d+) when shipped\) would (be refused|)", findings)}
        foreseen = {(line, bool(verb)) for line, verb in foreseen if line in lines}
        if "cannot resume" not in report:
            # A finding names one frame. Where a helper is inlined, its call is lost only for saves at a wait without a label.
            foreseen -= {(line, True) for line in calls_inlined_at_label(original, edition, save)}
        seen = {(int(line), "cannot resume" in report) for line in re.findall(r"\(line (\d+) when saved\)", report)}
        agrees = seen <= foreseen if "cannot resume" in report else seen == foreseen
        if save.is_old:
            # That schema does not tell what calls what, so a finding may be at another frame of the stack.
            agrees = ("cannot resume" not in report or "error:" in findings) and (not seen or "when shipped" in findings)
        agrees &= "cannot resume" in report or agree_on_ports(original.script.wiring, report, findings)
        for note, finding in (("stays inert", "stay inert"), ("health now", "health now"), (r"\.mdl now", r"\.mdl")):
            is_noted, is_found = bool(re.search(note, report)), bool(re.search(finding, findings))
            agrees &= is_noted == is_found or (is_found and (save.is_old or "cannot resume" in report))
        if not agrees or ("m_eMood" in report and "is gone from Mood" not in findings):
            self.fail("DISAGREES", edition, save, report + findings)

    def judge(self, original, edition, model, save, *options):
        """Returns what became of the load, and its report."""
        options = (f"--load={save.path}", *options)
        loaded = self.run(edition, "--ticks=0", "--stacks=", *options)
        if re.search("starts again|is dropped and", loaded.stderr):
            loaded = self.run(edition, "--ticks=1", "--stacks=", *options)
        report = "".join(re.findall(r"(?m)^(?:note|error):.*\n", loaded.stderr))
        if loaded.returncode != 0:
            return "refused" if "cannot resume" in report else "SILENT crash", report
        ticks_for_one = edition.script.tick_rate / 20
        ticks = int(3 * ticks_of_cycle(model) * ticks_for_one)
        later = self.run(edition, f"--ticks={ticks}", *options)
        links = fault_of_links(original.script.wiring, edition.script, save.tick, ticks, later.stdout, report)
        if links == "silent":
            return "SILENT links", report + later.stdout[:300] + later.stderr
        if edition.script.is_inert:
            return "reported as differing" if "has no health now" in report else "SILENT health", report
        # What the load itself prints comes before the state that it leaves.
        trace = later.stdout.splitlines()[len(loaded.stdout.splitlines()) :]
        strands = strands_in(loaded.stderr)
        before = summary_of(save.strands, original.script, original.text)
        after = summary_of(strands, edition.script, edition.text)
        # A new variable that is wrong shows in the trace, and one that nothing reads does not matter.
        saved_names = {name for strand in save.strands for _, kept in strand.frames for name in kept}
        for kept in (kept for strand in strands for _, kept in strand.frames):
            for name in [name for name in kept if re.fullmatch(r"v\d+", name) and name not in saved_names]:
                del kept[name]
        fault = fault_of_state(strands, trace, model, edition.text)
        if not fault and not has_stayed(before, after, ticks_for_one):
            fault = "moved"
            if (
                not re.search(EXPLANATIONS[fault], report)
                and not wrong_values(trace)
                and is_at_twin(before, after, original, edition)
            ):
                return "resumed at a new wait with the text and the place of the removed one", report
        unexplained = {name for name in wrong_values(trace) if name not in report}
        # Such a save does not name its flags, so only `ecc compat` can tell.
        if save.is_old and "would change their meaning" in self.findings_for(original, edition, save):
            unexplained -= {"m_ulCan"}
        if later.returncode != 0 or unexplained or (fault and not re.search(EXPLANATIONS[fault], report)):
            return f"SILENT {fault or unexplained}", loaded.stderr + later.stdout[:300] + later.stderr
        if links or fault not in ("", "moved") or wrong_values(trace) or (fault and DISPLACED in report):
            return "reported as differing", report
        return RESUMED[bool(fault)], report

    def load_all(self, original, edition, saves):
        """Returns the saves that were refused, with the messages."""
        model, refused = Model(edition.script), []
        group = ANNOTATED if "[[was" in str(edition.text) else PLAIN
        for save in saves:
            outcome, report = self.judge(original, edition, model, save)
            self.outcomes[OLD if save.is_old else group][outcome] += 1
            if group == PLAIN and not save.is_old and outcome not in RESUMED:
                self.inexact[outcome, ", ".join(sorted(edition.edits))] += 1
            if outcome.startswith("SILENT"):
                self.fail(outcome, edition, save, report)
                continue
            self.check_agreement(original, edition, save, report)
            if outcome == "refused":
                refused.append((save, report))
            if re.search("cannot resume|goes on there|stays inert", report):
                self.restarts += 1
                outcome, report = self.judge(original, edition, model, save, "--on-lost-wait=restart")
                if outcome == "refused" or outcome.startswith("SILENT") or re.search("goes on there|stays inert", report):
                    self.fail(f"RESTART FAILS ({outcome})", edition, save, report)
        return refused


def agree_on_ports(wiring, report, findings):
    """All the shipped ports are linked. A link to an input minds its move only if the level has named its owner."""

    def names(pattern, text):
        return set(re.findall(r"(Port\d+) " + pattern, text))

    minded = {port.name for port in wiring.ports.values() if port.kind == "output" or wiring.names_owners}
    moved = names("has left", report) == names("has left", findings) & minded
    return moved and names("is not an", report) == names("is gone", findings)


def is_at_twin(before, after, original, edition):
    """Whether a wait without a label was removed and its text added in its place, which leaves no trace in the script."""
    common = {node.id for node in original.text.nodes.values()} & {node.id for node in edition.text.nodes.values()}

    def marks_before(side, wait):
        nodes = next(nodes for p in side.script.procedures if wait in (nodes := list(walk(p.body))))
        return [node.id for node in nodes[: nodes.index(wait)] if node.kind == "mark" and node.id in common]

    left, entered = (
        [(node.label, side.text.head(node), marks_before(side, node)) for node in side.text.nodes.values() if node.id in ids]
        for side, ids in ((original, before.keys() - after.keys()), (edition, after.keys() - before.keys()))
    )
    return not common & (before.keys() - after.keys()) and len(left) == 1 and left == entered and not left[0][0]


def calls_inlined_at_label(original, edition, save):
    """The lines of the save's calls that are gone, while a labelled wait above them is still there.

    Only those count whose callee has another place to rest in, where a save is rightly refused.
    """
    present = {node.id for node in edition.text.nodes.values()}
    for strand in save.strands:
        nodes = [original.text.nodes[line] for line, _ in strand.frames]
        for at, node in enumerate(nodes):
            if node.id not in present and node.callee and any(above.label and above.id in present for above in nodes[at + 1 :]):
                inside = walk(original.script.procedure(node.callee).body)
                if any(other.kind in ("wait", "call", "race", "sync") and other not in nodes for other in inside):
                    yield strand.frames[at][0]


def ticks_of_cycle(model):
    """No fewer than the first strand takes to go round."""

    def ticks(strand):
        rests = [step for step in model.steps[strand] if isinstance(step, Rest)]
        own = [[s for s in rest.allowed if is_finite[s]] for rest in rests]
        return sum(5 + max(map(ticks, strands), default=0) for strands in own)

    nodes = [node for procedure in model.script.procedures for node in walk(procedure.body)]
    is_finite = dict.fromkeys(model.steps, True) | {n.id: n.body[-1].kind != "forever" for n in nodes if n.kind == "strand"}
    return ticks(MAIN_STRAND) // 4


def follow_advice(original, script, report):
    """Puts `[[was]]` on what has taken the lost thing's place, and `[[restartable]]` where nothing has."""
    line = int(re.findall(r"\(line (\d+) when saved\)", report)[0])
    lost = original.text.nodes[line]
    heirs = [node for p in script.procedures for node in walk(p.body) if node.id == lost.id]
    homes = [p for p in script.procedures if any(old.id == p.id and lost in walk(old.body) for old in original.script.procedures)]
    if (advice := re.search(r'put \[\[was\("([^"]+)"\)\]\] before the wait', report)) and heirs:
        heirs[0].was = sorted({*heirs[0].was, advice[1]})
    elif (advice := re.search(r'put \[\[(was\("(\w+)"\))\]\] on its new', report)) and homes and homes[0].name != advice[2]:
        homes[0].attributes = sorted({*homes[0].attributes, advice[1]})
    else:
        title = re.findall(r"mark (\S+) \[\[restartable", report)[0]
        for procedure in script.procedures:
            if title in (procedure.name, f"{procedure.owner}::{procedure.name}"):
                procedure.attributes = sorted({*procedure.attributes, "restartable"})


def check_advice(trial, refusals):
    """Follows the advice of each refusal, and then of any that comes next, until all the saves load."""
    count = sum(len(refused) for _, _, refused in refusals)
    for attempt in range(4):
        mended = []
        for original, edition, refused in refusals:
            script = copy.deepcopy(edition.script)
            for _, report in refused:
                follow_advice(original, script, report)
            mended.append((original, Edition(f"{edition.name}_mended", script, edition.edits), refused))
        if not mended:
            break
        trial.build([edition for _, edition, _ in mended], f"mended{attempt}")
        refusals = []
        for original, edition, refused in mended:
            left = []
            for save, former in refused:
                outcome, report = trial.judge(original, edition, Model(edition.script), save)
                if outcome == "refused" and report != former and attempt < 3:
                    left.append((save, report))
                elif outcome == "refused" or outcome.startswith("SILENT"):
                    trial.fail(f"ADVICE FAILS ({outcome})", edition, save, former + report)
            refusals += [(original, edition, left)] if left else []
    return count


def editions_of(seed, count):
    """An original, and its editions. Some originals have a `Main` that returns, which their editions replace."""
    rng = random.Random(seed)
    script = Script(rng, FAMILIES[seed % len(FAMILIES)])
    editions = []
    for number in range(count):
        edited = copy.deepcopy(script)
        edited.ids = iter(range(FIRST_NEW_ID, 1 << 30))
        editions.append(Edition(f"guard{seed}_{number}", edited, edit(edited, rng, rng.randint(1, 3))))
    yield Edition(f"guard{seed}", script, []), editions
    if seed % 4 == 0:
        inert = copy.deepcopy(script)
        inert.is_inert, inert.root = True, rng.choice(["CEntity", "CLiveEntity", "CRationalEntity"])
        editions = [Edition(f"inert{seed}_0", script, [f"Main of a {inert.root} waits"])]
        if inert.root != "CEntity":
            bare = copy.deepcopy(inert)
            bare.root = "CEntity"
            editions.append(Edition(f"inert{seed}_1", bare, ["the base loses its health"]))
        yield Edition(f"inert{seed}", inert, []), editions


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    Toolchain.add_arguments(parser)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=6, help="original programs")
    parser.add_argument("--editions", type=int, default=4, help="of each")
    parser.add_argument("--saves", type=int, default=10, help="of each, at most")
    parser.add_argument("--list", action="store_true", help="the edits after which a load is not as a fresh run could be")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    trial = Trial(Toolchain.of(options), options.work.resolve())

    seeds = range(options.first_seed, options.first_seed + options.count)
    families = [family for seed in seeds for family in editions_of(seed, options.editions)]
    trial.build([edition for original, editions in families for edition in (original, *editions)], "native")
    refusals = []
    for original, editions in families:
        saves = trial.make_saves(original, options.saves)
        for edition in editions:
            if refused := trial.load_all(original, edition, saves):
                refusals.append((original, edition, refused))
    print(f"the advice of {check_advice(trial, refusals)} refusals was followed, and {trial.restarts} restarts were judged")

    print(f"{len({name for _, editions in families for edition in editions for name in edition.edits})} kinds of edit")
    for (outcome, edits), count in sorted(trial.inexact.items()) if options.list else []:
        print(f"{count:8} {outcome}: {edits}")
    shares = {}
    for group, outcomes in trial.outcomes.items():
        total = sum(outcomes.values())
        exact = sum(outcomes[outcome] for outcome in RESUMED) / max(total, 1)
        # Edits such as an override or a new branch must be reported, so no loader could make those loads exact.
        shares[group] = exact + outcomes["reported as differing"] / max(total, 1)
        print(f"{total} loads {group}, of which {shares[group]:.1%} resumed, and {exact:.1%} as a fresh run could")
        for outcome, count in outcomes.most_common():
            print(f"{count:8} {outcome}")
    print(f"{trial.failures} failures")
    return 1 if trial.failures or shares[PLAIN] < LEAST_SHARE else 0


if __name__ == "__main__":
    sys.exit(main())
