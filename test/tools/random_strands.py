"""Runs random programs with strands, and fails unless each prints what a model of docs/strands.md prints.

The model is an interpreter on Python's generators, and shares nothing with the compiler or the runtime. Each program
also runs with a save and a load before every tick.
"""

import argparse
import os
import random
import sys
from pathlib import Path

from batch import Program, Toolchain, build
from differential import compare, output_of

TICKS = 60
PROCEDURES = 4
ROUNDS = 4
MOST_ORDERS = 5000


class Generator:
    """A statement is a tuple of its kind and its parts. A procedure awaits only later ones."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.marks = 0
        self.procedures = [self.block(0, index, {"return"}) for index in range(PROCEDURES)]

    def mark(self):
        self.marks += 1
        return ("mark", self.marks)

    def block(self, depth, index, exits):
        return [self.statement(depth, index, exits) for _ in range(self.rng.randint(1, 4 - depth // 2))]

    def statement(self, depth, index, exits):
        rng = self.rng
        kinds = ["mark"] * 3 + ["sleep"] * 4 + ["event", "send", "defer", "defer", "exit"]
        kinds += ["await", "other", "other"] if index + 1 < PROCEDURES else []
        kinds += ["race", "race", "sync", "each", "branch", "loop"] if depth < 3 else []
        kind = "kill" if rng.random() < 0.02 else rng.choice(kinds)
        if kind == "sleep":
            return (kind, rng.randint(0, 4))
        if kind == "defer":
            return (kind, [self.mark(), ("kill",)] if rng.random() < 0.03 else [self.mark()])
        if kind == "exit" and exits:
            return (kind, rng.choice(sorted(exits)))
        if kind in ("await", "other"):
            return (kind, rng.randrange(index + 1, PROCEDURES))
        if kind in ("race", "sync"):
            return (kind, [self.block(depth + 1, index, exits) for _ in range(rng.randint(1, 3))])
        if kind == "each":
            return (kind, rng.choice(["race", "sync"]), self.block(depth + 1, index, exits))
        if kind == "branch":
            return (kind, self.block(depth + 1, index, set()))
        if kind == "loop":
            return (kind, self.block(depth + 1, index, exits | {"break", "continue"}))
        return (kind,) if kind in ("event", "send", "kill") else self.mark()


def text_of_block(block):
    return "{ " + " ".join(map(text_of, block)) + " }\n"


def text_of(statement):
    kind, *parts = statement
    if kind in ("defer", "branch"):
        return f"{kind} {text_of_block(parts[0])}"
    if kind in ("race", "sync"):
        return f"{kind} {{ {''.join(map(text_of_block, parts[0]))} }}"
    if kind == "each":
        return f"{parts[0]} for (int k : {{1, 2}}) {{ n += k; {text_of_block(parts[1])} }}"
    if kind == "loop":
        return f"for (int i = 0; i < 2; i++) {text_of_block(parts[0])}"
    part = parts[0] if parts else None
    return {
        "mark": f'n = (n * 7 + {part}) % 101; CPrintF("%u m{part} %d\\n", en_ulID, n);',
        "sleep": f"autowait(0.05f * {part});",
        "event": "waitevent() EA;",
        "send": "SendEvent(EA());",
        "exit": f"if (n % 2 == 0) {part}{' n' if part == 'return' else ''};",
        "await": f"{{ int r = await P{part}(n); n = (n + r) % 101; }}",
        "other": f"{{ int r = await worker->P{part}(n); n = (n + r) % 101; }}",
        "kill": "if (worker) worker->Destroy();",
    }[kind]


def script(procedures):
    bodies = "".join(f"int P{n}(int n) {{ {' '.join(map(text_of, body))} return n; }}\n" for n, body in enumerate(procedures))
    return f"""event EA {{}};
class Actor {{
properties:
  es::Ref<Actor> worker;
procedures:
{bodies}  void Main(bool leads = true) {{
    if (!leads) return;
    worker = Spawn<Actor>(false);
    branch {{ while (true) {{ autowait(0.25f); SendEvent(EA()); if (worker) worker->SendEvent(EA()); }} }}
    for (int start = 1; start <= {ROUNDS}; start++) {{
      int r = await P0(start);
      CPrintF("result %d\\n", r);
    }}
  }}
}};
"""


class Leave(Exception):  # noqa: N818
    """A `return`, `break` or `continue` on its way."""


class Strand:
    def __init__(self, entity, parent, kind):
        self.entity, self.parent, self.kind = entity, parent, kind
        self.children, self.code, self.outcome = [], None, None
        self.due = self.awaiter = None
        self.wants_event = self.ready = self.ended = self.joining = False
        if parent:
            parent.children.append(self)

    def in_order(self):
        arms_last = sorted(self.children, key=lambda child: child.kind == "arm")
        return [strand for child in arms_last for strand in child.in_order()] + [self]


class Model:
    """Cancelling a strand closes its generator, and Python's `finally` then does what leaving each block does."""

    def __init__(self, procedures):
        self.procedures, self.tick, self.lines, self.queue = procedures, 0, [], []
        self.roots = {1: Strand(1, None, "first"), 2: Strand(2, None, "first")}
        self.worker_lives = True
        self.next_timers = 1

    def start(self, strand, code):
        strand.code = code
        self.step(strand)

    def step(self, strand):
        try:
            next(strand.code)
            return
        except StopIteration as end:
            strand.outcome = end.value
        except Leave as leave:
            strand.outcome = leave
        self.finish(strand)
        if strand.kind == "arm" and strand.parent.joining:
            self.step(strand.parent)

    def finish(self, strand):
        strand.ended = True
        if strand.parent:
            strand.parent.children.remove(strand)
        if strand.awaiter:
            strand.awaiter.ready = True
            self.queue.append((strand.awaiter.entity, "ready"))

    def cancel(self, strand):
        if not strand.ended:
            self.finish(strand)
            strand.code.close()

    def block(self, block, strand, frame):
        pending = []
        try:
            for statement in block:
                if statement[0] == "defer":
                    pending.append(statement[1])
                elif statement[0] == "branch":
                    pending.append(Strand(strand.entity, strand, "branch"))
                    self.start(pending[-1], self.block(statement[1], pending[-1], frame))
                else:
                    yield from self.statement(statement, strand, frame)
        finally:
            for entry in reversed(pending):
                if isinstance(entry, Strand):
                    self.cancel(entry)
                else:
                    list(self.block(entry, strand, frame))

    def arms(self, kind, starters, strand):
        arms = []

        def decider():
            return next((arm for arm in arms if arm.ended and (kind == "race" or arm.outcome)), None)

        try:
            for starter in starters:
                if not decider():
                    arms.append(Strand(strand.entity, strand, "arm"))
                    self.start(arms[-1], starter(arms[-1]))
            while not decider() and not all(arm.ended for arm in arms):
                strand.joining = True
                yield
                strand.joining = False
            winner = decider()
        finally:
            strand.joining = False
            for arm in reversed(arms):
                self.cancel(arm)
        if winner and winner.outcome:
            raise winner.outcome

    def procedure(self, index, strand, n):
        frame = {"n": n}
        try:
            yield from self.block([*self.procedures[index], ("give",)], strand, frame)
        except Leave as leave:
            return leave.args[1]

    def other(self, index, strand, n):
        if strand.entity == 2 or not self.worker_lives:
            return 0
        callee = Strand(2, self.roots[2], "branch")
        self.start(callee, self.procedure(index, callee, n))
        if not callee.ended:
            callee.awaiter = strand
            try:
                yield
            finally:
                strand.ready, callee.awaiter = False, None
                self.cancel(callee)
        return callee.outcome or 0

    def element(self, k, body, arm, frame):
        frame["n"] += k
        yield from self.block(body, arm, frame)

    def statement(self, statement, strand, frame):
        kind, *parts = statement
        if kind == "mark":
            frame["n"] = (frame["n"] * 7 + parts[0]) % 101
            self.lines.append(f"[{self.tick}] {strand.entity} m{parts[0]} {frame['n']}\n")
        elif kind == "sleep":
            strand.due = self.tick + parts[0] if parts[0] else self.next_timers
            yield
        elif kind == "event":
            strand.wants_event = True
            yield
        elif kind == "send":
            self.queue.append((strand.entity, "event"))
        elif kind == "give" or (kind == "exit" and frame["n"] % 2 == 0):
            raise Leave(parts[0] if parts else "return", frame["n"])
        elif kind in ("await", "other"):
            result = yield from (self.procedure if kind == "await" else self.other)(parts[0], strand, frame["n"])
            frame["n"] = (frame["n"] + result) % 101
        elif kind in ("race", "sync"):
            yield from self.arms(kind, [lambda arm, body=body: self.block(body, arm, frame) for body in parts[0]], strand)
        elif kind == "each":
            yield from self.arms(parts[0], [lambda arm, k=k: self.element(k, parts[1], arm, frame) for k in (1, 2)], strand)
        elif kind == "loop":
            yield from self.loop(parts[0], strand, frame)
        elif kind == "kill" and strand.entity == 1 and self.worker_lives:
            self.worker_lives = False
            while self.roots[2].children:
                self.cancel(self.roots[2].children[-1])

    def loop(self, body, strand, frame):
        for _ in range(2):
            try:
                yield from self.block(body, strand, frame)
            except Leave as leave:
                if leave.args[0] == "return":
                    raise
                if leave.args[0] == "break":
                    return

    def main(self, strand):
        def beat(own):
            while True:
                own.due = self.tick + 5
                yield
                self.queue += [(1, "event"), (2, "event")]

        beating = Strand(1, strand, "branch")
        self.start(beating, beat(beating))
        for start in range(1, ROUNDS + 1):
            result = yield from self.procedure(0, strand, start)
            self.lines.append(f"[{self.tick}] result {result}\n")
        self.cancel(beating)

    def deliver(self, entity, what):
        attribute = {"event": "wants_event", "ready": "ready", "timer": "due"}[what]
        served = set()
        for strand in self.roots[entity].in_order():
            wakes = not strand.ended and (strand.due == self.tick if what == "timer" else getattr(strand, attribute))
            # What an arm has taken is hidden from the strand around it.
            if what == "event" and strand.kind == "arm" and (wakes or strand in served):
                served.add(strand.parent)
            if wakes and strand not in served:
                setattr(strand, attribute, None)
                self.step(strand)

    def drain(self):
        while self.queue:
            self.deliver(*self.queue.pop(0))

    def run(self, orders):
        """The manual leaves open which of two entities wakes first, so `orders` says that for each such tick.

        Returns the trace, and the tick at which it stopped for want of another order, or None.
        """
        orders = list(orders)
        self.start(self.roots[1], self.main(self.roots[1]))
        for self.tick in range(1, TICKS + 1):  # noqa: B020
            self.drain()
            due = [entity for entity, root in self.roots.items() if any(s.due == self.tick for s in root.in_order())]
            if len(due) > 1:
                if not orders:
                    return "".join(self.lines), self.tick
                due = due[:: orders.pop(0)]
            self.next_timers = self.tick + 1
            for entity in due:
                self.deliver(entity, "timer")
            self.drain()
        return "".join(self.lines), None


def closest_trace(procedures, seen):
    """The model's trace under the orders that agree with `seen` for longest."""
    best, untried = "", [()]
    for _ in range(MOST_ORDERS):
        if not untried:
            break
        orders = untried.pop()
        trace, stopped = Model(procedures).run(orders)
        if stopped is None and trace == seen:
            return trace
        if stopped is not None and seen.startswith(trace) and up_to(seen, stopped - 1) == up_to(trace, stopped - 1):
            untried += [(*orders, 1), (*orders, -1)]
        elif len(os.path.commonprefix([trace, seen])) >= len(os.path.commonprefix([best, seen])):
            best = trace + "(the model ends here)\n"
    return best or "(no order of waking gives this)\n"


def up_to(trace, tick):
    return "".join(line for line in trace.splitlines(keepends=True) if int(line[1 : line.index("]")]) <= tick)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    Toolchain.add_arguments(parser)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    work = options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    seeds = range(options.first_seed, options.first_seed + options.count)
    generated = {f"strands{seed}": Generator(seed).procedures for seed in seeds}
    for name, procedures in generated.items():
        (work / f"{name}.es").write_text(script(procedures))
    build(Toolchain.of(options), "native", [Program(name, [work / f"{name}.es"]) for name in generated], work / "native")

    failures = lines = 0
    for name, procedures in generated.items():
        command = [work / "native", name, f"--ticks={TICKS + 1}", "--stamp="]
        trace = output_of(*command)
        expected = closest_trace(procedures, up_to(trace, TICKS))
        failures += not (
            compare(work / f"{name}.es", {"model": expected, "native": up_to(trace, TICKS)})
            and compare(work / f"{name}.es", {"native": trace, "reloaded": output_of(*command, "--reload-every=1")})
        )
        lines += expected.count("\n")
    print(f"{len(generated)} programs, {lines} lines of trace, {failures} differ")
    return 1 if failures or lines < len(generated) else 0


if __name__ == "__main__":
    sys.exit(main())
