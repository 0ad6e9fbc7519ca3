"""Judges a loaded world by the model of its script. It knows the identity of each statement, and nothing of the loader."""

import re
from dataclasses import dataclass, field

from patch_programs import MAIN_STRAND, TIMED_FORMS, Node, Rest, walk
from patch_wiring import BEATS_A_SECOND, arrivals_in


@dataclass
class Strand:
    frames: list = field(default_factory=list)  # Oldest first: the line, and the values of the kept locals by name.
    timer: int = 0  # How many ticks are left, or 0.


def strands_in(report):
    """From what --stacks prints. The first is that of the guard; those of the pulse and the clock are left out."""
    strands, others = [], []
    for line in report.splitlines():
        if re.match(r"C\w+ #|\s+(arm|branch|awaited)\b", line):
            strands.append(Strand())
            if line.startswith(("CPulse", "CClock")):
                others.append(strands[-1])
        elif found := re.match(r"\s+\S+ at .*\.es:(\d+): ", line):
            strands[-1].frames.insert(0, (int(found[1]), {}))
        elif found := re.match(r"\s+(\w+) = (-?\d+)$", line):
            strands[-1].frames[0][1][found[1]] = int(found[2])
        elif found := re.match(r"\s+timer: tick \d+, (\d+) from now", line):
            strands[-1].timer = int(found[1])
    return [strand for strand in strands if all(strand is not other for other in others)]


def is_at(strand, rest, text):
    return len(strand.frames) == len(rest.frames) and all(
        text.nodes.get(line) is node and all(values.get(name, value) == value for name, value in kept.items())
        for (line, kept), (node, values) in zip(strand.frames, rest.frames)  # noqa: B905 (Python 3.9 has no `strict`)
    )


def goes_on(steps, printed, is_main):
    """Whether a strand has printed what comes next. Any but the first may be cancelled, and started again."""
    expected = [step for step in steps if isinstance(step, str)]
    return printed[: len(expected)] == expected[: len(printed)] and (not is_main or len(printed) >= len(expected) // 4)


def fault_of_state(strands, trace, model, text):
    """Why a fresh run can never be in this state and go on like this: "place", "locals", "strands", "timer" or "trace"."""
    found = {}
    for strand in strands:
        places = [
            (name, at)
            for name, steps in model.steps.items()
            for at, step in enumerate(steps)
            if isinstance(step, Rest) and is_at(Strand([(line, {}) for line, _ in strand.frames]), step, text)
        ]
        if not places or (places[0][0] == MAIN_STRAND) != (strand is strands[0]):
            return "place"
        places = [(name, at) for name, at in places if is_at(strand, model.steps[name][at], text)]
        if not places:
            return "locals"
        found[places[0][0]] = strand, [at for _, at in places]
    rests = [model.steps[name][places[0]] for name, (_, places) in found.items()]
    needed, allowed = (set().union(*(getattr(rest, part) for rest in rests)) for part in ("needed", "allowed"))
    if not needed <= set(found) <= allowed | {MAIN_STRAND} or len(found) != len(strands):
        return "strands"
    for name, (strand, places) in found.items():
        steps = model.steps[name]
        if (steps[places[0]].frames[-1][0].form in TIMED_FORMS) != (strand.timer > 0):
            return "timer"
        printed = [re.sub(r"=\d", "=1", line) for line in trace if model.strand_of_line.get(line.split()[0]) == name]
        if name != MAIN_STRAND and steps[0] in printed:
            printed = printed[: printed.index(steps[0])]
        early = [at for at in places if at <= len(steps) // 2 or at == places[0]]
        if not any(goes_on(steps[at:], printed, name == MAIN_STRAND) for at in early):
            return "trace"
    return ""


def wrong_values(trace):
    """The names of the values in the status lines that are not what the new script would have given them."""
    return set(re.findall(r"(\w+)=0", "\n".join(trace)))


def fault_of_links(shipped, script, saved_tick, ticks, printed, report):
    """Whether the inputs run as if the level had been kept in step with the scripts: "", "reported" or "silent"."""
    saved = saved_tick * BEATS_A_SECOND // 20
    end = saved + ticks * BEATS_A_SECOND // script.tick_rate
    seen, present = arrivals_in(printed, script.tick_rate, end), set(script.wiring.ports)
    cut = {port.id for port in shipped.ports.values() if re.search(rf"\b{port.name} is not an {port.kind} now", report)}
    if seen != shipped.arrivals(present - cut, saved, end) or not set(shipped.ports) <= present | cut:
        return "silent"
    return "reported" if present & cut else ""


def summary_of(strands, script, text):
    """For each wait that a strand is in, by its identity: its form, its timer, and its variables by their identity."""
    variables = [v for p in script.procedures for node in walk(p.body) for v in node.variables]
    identities = {v.name: v.id for v in variables + [v for p in script.procedures for v, _ in p.parameters]}
    waits = {}
    for strand in filter(lambda strand: strand.frames, strands):
        node = text.nodes.get(strand.frames[-1][0], Node("nowhere", 0))
        values = {identities[name]: value for _, kept in strand.frames for name, value in kept.items() if name in identities}
        waits[node.id] = node.form, strand.timer, values
    return waits


def has_stayed(before, after, ticks_for_one):
    """Whether each strand is in the wait that it was saved in, with its values and the time that it had left."""
    return before.keys() == after.keys() and all(
        all(after[wait][2].get(variable, value) == value for variable, value in values.items())
        and (form != after[wait][0] or 0 <= after[wait][1] - timer * ticks_for_one < 1)
        for wait, (form, timer, values) in before.items()
    )
