"""Seeded generators of random .es programs."""

import random

EVENTS = ["EA", "EB", "EC"]
DELAYS = ["0.0f", "0.05f", "0.07f", "0.1f", "0.15f", "0.25f"]


def indented(lines):
    return ["  " + line for line in lines]


def braced(head, lines, tail="}"):
    return [f"{head} {{".strip(), *indented(lines), tail]


class MachineProgram:
    """Nested waits, handlers, calls, jumps and loops, in the language that the classic compiler takes.

    A procedure names only later ones, so no state is on the stack twice, which the two targets treat differently.
    Every decision is drawn from a generator inside the entity, and fuel bounds what could otherwise go on for ever.
    """

    def __init__(self, seed):
        self.seed = seed
        self.rng = random.Random(seed)
        self.marks = 0
        self.count = self.rng.randint(2, 5)
        self.takes = [None] + [self.rng.choice([None, *EVENTS]) for _ in range(self.count - 1)]
        self.current = 0

    def mark(self):
        self.marks += 1
        return f"Mark({self.marks});"

    def condition(self):
        return f"Roll({self.rng.randint(2, 4)}) != 0" if self.rng.random() < 0.7 else "Roll(3) == 0"

    def event(self, name):
        return f"Make{name}()" if name in EVENTS else f"{name}()"

    def target(self):
        if self.current + 1 >= self.count:
            return None
        index = self.rng.randrange(self.current + 1, self.count)
        return f"P{index}({self.event(self.takes[index]) if self.takes[index] else ''})"

    def leave(self):
        target = self.target()
        if target and self.rng.random() < 0.3:
            return f"jump {target};"
        if self.rng.random() < 0.1:
            return "return;"
        return f"return {self.event(self.rng.choice(['EReturn'] * 6 + EVENTS))};"

    def verdict(self, event):
        target = self.target()
        choice = self.rng.random()
        if target and choice < (0.45 if event == "EBegin" else 0.1):
            return [f"if (Spend()) {{ call {target}; }}", "resume;"]
        if event == "EBegin":
            return ["resume;" if choice < 0.9 else self.rng.choice(["stop;", "pass;"])]
        return [self.rng.choice(["stop;"] * 5 + ["resume;", "pass;", self.leave()])]

    def handler(self, event):
        lines = [self.mark(), "Rest();"]
        if event in EVENTS:
            lines.append("Show(e.iValue);")
        if self.rng.random() < 0.3:
            lines += braced(f"if ({self.condition()})", self.verdict(event))
        if self.rng.random() < 0.95:
            lines += self.verdict(event)
        return braced(f"on ({event}) :" if event else "otherwise () :", lines)

    def wait(self):
        events = [name for name in ["EBegin", "ETimer"] if self.rng.random() < 0.85]
        events += [name for name in [*EVENTS, "EReturn", None] if self.rng.random() < 0.4]
        delay = self.rng.choice(DELAYS) if self.rng.random() < 0.8 else ""
        return braced(f"wait({delay})", [line for name in events or ["ETimer"] for line in self.handler(name)])

    def choice(self, depth):
        lines = braced(f"if ({self.condition()})", self.block(depth))
        while self.rng.random() < 0.35:
            condition = self.rng.choice([self.condition(), "TRUE"])
            lines[-1:] = braced(f"}} else if ({condition})", self.block(depth))
        if self.rng.random() < 0.3:
            lines[-1:] = braced("} else", [self.mark()])
        return lines

    def statement(self, depth):
        kind = self.rng.choice(
            ["mark", "send", "autowait", "autowait", "wait", "wait", "waitevent", "autocall", "autocall", "leave"]
            + (["if", "if", "if", "while", "do"] if depth < 3 else [])
        )
        event = self.rng.choice(EVENTS)
        if kind == "send":
            return [f"SendEvent({self.event(event)});"]
        if kind == "autowait":
            return [f"autowait({self.rng.choice(DELAYS)});", self.mark()]
        if kind == "wait":
            return [*self.wait(), self.mark()]
        if kind == "waitevent":
            delay = self.rng.choice(["", "", "0.1f"])
            return [f"SendEvent({self.event(event)});", f"waitevent({delay}) {event} eGot;", "Show(eGot.iValue);"]
        if kind == "autocall" and self.target():
            return [f"autocall {self.target()} {self.rng.choice(['EReturn'] * 7 + [event])};", self.mark()]
        if kind == "leave":
            return braced("if (Roll(6) == 0)", [self.leave()])
        if kind == "if":
            return self.choice(depth + 1)
        if kind == "while":
            return braced(f"while (Spend() && {self.condition()})", self.block(depth + 1))
        if kind == "do":
            return braced("do", self.block(depth + 1), f"}} while (Spend() && {self.condition()});")
        return [self.mark()]

    def block(self, depth):
        return [line for _ in range(self.rng.randint(1, 4 - depth // 2)) for line in self.statement(depth)]

    def procedure(self, index):
        self.current = index
        lines = [self.mark(), "if (!Spend()) { return EReturn(); }"]
        if self.takes[index]:
            lines.append("Show(eIn.iValue);")
        lines += self.block(0)
        # Running off the end is legal, and leaves a state on the stack that is no wait.
        falls_off = self.rng.random() < 0.1
        lines += [*braced("while (Roll(2) == 0 && Spend())", ["autowait(0.05f);"]), self.mark()] if falls_off else [self.leave()]
        return braced(f"P{index}({self.takes[index] + ' eIn' if self.takes[index] else ''})", lines)

    def text(self):
        main = braced(
            "Main()",
            braced(
                "while (Spend())",
                braced(
                    "wait(0.3f)",
                    [
                        "on (EBegin) : { if (Spend()) { call P0(); } resume; }",
                        "on (ETimer) : { Mark(0); Rest(); stop; }",
                        "on (EReturn) : { Mark(0); Rest(); stop; }",
                        "otherwise () : { Rest(); SendEvent(ETimer()); resume; }",
                    ],
                ),
            )
            + ["return;"],
        )
        procedures = [line for index in range(self.count) for line in self.procedure(index)] + main
        events = "".join(f"event {name} {{ INDEX iValue, }};\n" for name in EVENTS)
        makers = "".join(f"  {name} Make{name}(void) {{ {name} e; e.iValue = Roll(100); return e; }}\n" for name in EVENTS)
        body = "\n".join(indented(procedures))
        return f"""{1000 + self.seed % 30000}
%{{
#include "StdH.h"
#ifdef SHOW_STATE_NUMBERS
#define SHOW_STACK() for (INDEX i = 0; i < en_stslStateStack.Count(); i++) CPrintF("  %x\\n", en_stslStateStack[i])
#else
#define SHOW_STACK()
#endif
%}}
{events}class CRandom{self.seed} : CRationalEntity {{
name "Random";
thumbnail "";
properties:
  1 INDEX m_iState = {self.seed % 9973},
  2 INDEX m_ctFuel = 150,
components:
functions:
  INDEX Roll(INDEX ct) {{ m_iState = (m_iState * 75 + 74) % 65537; return m_iState % ct; }}
  BOOL Spend(void) {{ if (m_ctFuel == 0) {{ return FALSE; }} m_ctFuel--; return TRUE; }}
  void Mark(INDEX i) {{ CPrintF("mark %d, depth %d, timer %d\\n", i, en_stslStateStack.Count(), en_lnInTimers.IsLinked() != 0); }}
  void Show(INDEX i) {{ CPrintF("value %d\\n", i); }}
  void Rest(void) {{ SHOW_STACK(); }}
{makers}procedures:
{body}
}};
"""


class FlowProgram:
    """Waits in every kind of C++ control flow. The body is also that of a coroutine, once `autowait` is a `co_await`.

    With `keeps_locals`, variables are declared, shadowed and used anywhere. Without, a local is used only before
    the next wait, which the se1 target requires.
    """

    PROPERTIES = [f"m_i{n}" for n in range(6)]
    support = ""

    def __init__(self, seed, keeps_locals):
        self.seed = seed
        self.rng = random.Random(seed)
        self.keeps_locals = keeps_locals
        self.serial = 0
        self.body = "\n".join(indented(self.block(0, self.visible_names(), set()) + ['CPrintF("end\\n");']))

    def visible_names(self):
        return self.PROPERTIES[:2]

    def value(self, names):
        return f"({self.rng.choice(names)} * {self.rng.randint(2, 9)} + {self.rng.choice(names)} + {self.rng.randint(0, 9)}) % 97"

    def condition(self, names):
        return f"{self.value(names)} % {self.rng.randint(2, 3)} != 0"

    def substatement(self, head, depth, names, exits):
        if self.rng.random() < 0.7:
            return braced(head, self.block(depth, names, exits))
        return [head, *indented(self.simple(names, exits))]

    def simple(self, names, exits):
        self.serial += 1
        kind = self.rng.choice(["wait", "wait", "wait", "print", "print", "assign", "assign", *exits])
        if kind == "wait":
            return [f"autowait(0.05f * (1 + {self.rng.choice(names)} % 2));"]
        if kind == "print":
            return [f'CPrintF("{self.serial}: %d\\n", {self.rng.choice(names)});']
        if kind == "assign":
            return [f"{self.rng.choice([name for name in names if not name.startswith(('c', '('))])} = {self.value(names)};"]
        return [f"{kind};"]

    def loop(self, depth, names):
        exits = {"break": 0, "continue": 0, "return": 0} if self.rng.random() < 0.1 else {"break": 0, "continue": 0}
        turns = self.rng.randint(1, 3)
        self.serial += 1
        counter = f"c{self.serial}" if self.keeps_locals else self.PROPERTIES[2 + depth]
        declared = f"INDEX {counter}" if self.keeps_locals else counter
        inner = [*names, counter] if self.keeps_locals else names
        kind = self.rng.choice(["for", "for", "while", "do", "forever"])
        if kind == "for":
            return self.substatement(f"for ({declared} = 0; {counter} < {turns}; {counter}++)", depth + 1, inner, exits)
        block = self.block(depth + 1, inner, exits)
        if kind == "while":
            return [f"{declared} = 0;", *braced(f"while ({counter}++ < {turns})", block)]
        if kind == "do":
            return [f"{declared} = 0;", *braced("do", block, f"}} while (++{counter} < {turns});")]
        return [f"{declared} = 0;", *braced("for (;;)", [f"if (++{counter} > {turns}) break;", *block])]

    def switch(self, depth, names, exits):
        exits = {**dict.fromkeys(exits), "break": 0}
        lines = []
        for label in self.rng.sample(["case 0:", "case 1:", "case 2:", "default:"], self.rng.randint(1, 4)):
            lines.append(label)
            if self.rng.random() < 0.85:
                lines += indented(self.substatement("", depth + 1, names, exits))
            if self.rng.random() < 0.5:
                lines.append("  break;")
        return braced(f"switch ({self.value(names)} % 4)", [*lines, "  ;"])

    def choice(self, depth, names, exits):
        head = f"if ({self.condition(names)})"
        if self.keeps_locals and self.rng.random() < 0.2:
            self.serial += 1
            name = f"c{self.serial}"
            head = self.rng.choice(
                [f"if (INDEX {name} = {self.value(names)} % 3)", f"if (INDEX {name} = {self.value(names)}; {name} > 40)"]
            )
            names = [*names, name]
        lines = self.substatement(head, depth + 1, names, exits)
        while self.rng.random() < 0.3:
            lines += self.substatement(f"else if ({self.condition(names)})", depth + 1, names, exits)
        if self.rng.random() < 0.5:
            lines += self.substatement("else", depth + 1, names, exits)
        return lines

    def declaration(self, names, own):
        """Returns the lines and the names that are in scope after them."""
        name = self.rng.choice(["a", "b", "d", *self.PROPERTIES[:2]])
        others = [other for other in names if other != name]
        if name in own or not others:
            return [], names
        if not self.keeps_locals:
            return braced("", [f"INDEX {name} = {self.value(others)};", f'CPrintF("local %d\\n", {name});']), names
        own.add(name)
        return [f"INDEX {name} = {self.value(others)};"], [*others, name]

    def block(self, depth, names, exits):
        lines, own = [], set()
        for _ in range(self.rng.randint(4, 7) if depth == 0 else self.rng.randint(1, 4)):
            kind = self.rng.choice(
                ["simple"] * 4 + ["declare"] * 2 + (["if", "if", "loop", "loop", "switch", "block"] if depth < 4 else [])
            )
            if kind == "declare":
                declared, names = self.declaration(names, own)
                lines += declared
            elif kind == "if":
                lines += self.choice(depth, names, exits)
            elif kind == "loop":
                lines += self.loop(depth, names)
            elif kind == "switch":
                lines += self.switch(depth, names, exits)
            elif kind == "block":
                lines += braced("", self.block(depth + 1, names, exits))
            else:
                lines += self.simple(names, exits if self.rng.random() < 0.3 else ())
        return lines

    def text(self):
        properties = "".join(f"  {n + 1} INDEX {name} = {n + 1},\n" for n, name in enumerate(self.PROPERTIES))
        return (
            f'{1000 + self.seed % 30000}\n%{{\n#include "StdH.h"\n{self.support}%}}\n'
            f'class CFlow{self.seed} : CRationalEntity {{\n'
            f"properties:\n{properties}procedures:\nMain() {{\n{self.body}\n  return;\n}}\n}};\n"
        )

    def coroutine(self, name):
        members = "".join(f"INDEX {member} = {n + 1}; " for n, member in enumerate(self.PROPERTIES))
        body = self.body.replace("return;", "co_return;")
        return f"struct {name} {{ {members}\nTask Main() {{\n{body}\nco_return;\n}} }};\n"
