"""Random programs for random_patches.py, as trees whose statements and variables keep their identity through edits.

A program goes round one cycle for ever. The order of what each strand prints does not depend on timing, so `Model` can
list all that a fresh run does without knowing anything of the compiler or the loader.
"""

from dataclasses import dataclass, field

from patch_wiring import CLOCK, Wiring

MAIN_STRAND = 0
TIMED_FORMS = ("autowait", "timeout", "either")
WAIT_TEXTS = {
    "autowait": "autowait({delay});",
    "event": "waitevent() EGo;",
    "handlers": "wait() {{ on (EBegin) : {{ resume; }} {more}on (EGo) : {{ stop; }} }}",
    "timeout": "wait({delay}) {{ on (EBegin) : {{ resume; }} {more}on (ETimer) : {{ stop; }} }}",
    "either": "wait({delay}) {{ on (EBegin) : {{ resume; }} {more}on (EGo) : {{ stop; }} on (ETimer) : {{ stop; }} }}",
}
FRESH_FORMS = ["autowait", "autowait", "event", "handlers", "timeout"]


@dataclass
class Variable:
    id: int
    name: str
    declares_rename: bool = False

    def declaration(self, type_name):
        return f'[[was("v{self.id}")]] ' * self.declares_rename + f"{type_name} {self.name}"


@dataclass(eq=False)
class Node:
    """One statement. A `call` has the form "autocall", "handler", "await" or "other", which is of the second entity."""

    kind: str
    id: int
    form: str = ""
    number: int = 0  # A delay in ticks, the bound of a loop, or a value.
    label: str = ""
    was: list = field(default_factory=list)
    variables: list = field(default_factory=list)
    handlers: list = field(default_factory=list)
    callee: int = 0
    body: list = field(default_factory=list)


@dataclass(eq=False)
class Procedure:
    id: int
    name: str
    owner: str  # A class, or "" for a free procedure.
    typed: bool = False
    parameters: list = field(default_factory=list)  # Each is a variable and its default, which may be None.
    body: list = field(default_factory=list)
    overrides: int = 0
    attributes: list = field(default_factory=list)


def walk(body):
    for node in body:
        yield node
        yield from walk(node.body)


class Script:
    def __init__(self, rng, family):
        """The family is "classic", "typed" or "strands"."""
        self.rng, self.family, self.ids = rng, family, iter(range(1, 1 << 30))
        self.procedures = []
        self.flags, self.moods, self.mood = ["CAN_SWIM", "CAN_FLY"], ["CALM", "ANGRY", "AFRAID"], "ANGRY"
        self.model_file, self.has_trait, self.root, self.is_inert, self.tick_rate = "old.mdl", False, "CRationalEntity", False, 20
        self.guard_member, self.has_beats = "penGuard", False
        self.waits_left = 9
        owner = rng.choice(["CGuard", "CGuard", "CBase"])
        main = self.add_procedure(owner, name="Main")
        runner = self.add_procedure(rng.choice([owner, "CBase"])) if rng.random() < 0.4 else main
        cycle = [self.node("status"), *self.block(runner, 0, [], cancellable=False)]
        runner.body = [self.node("forever", body=cycle)]
        main.body = [self.node("start"), *(runner.body if runner is main else [self.node("jump", callee=runner.id)])]
        self.wiring = Wiring(rng, self.ids)

    def node(self, kind, **parts):
        return Node(kind, next(self.ids), **parts)

    def variable(self):
        number = next(self.ids)
        return Variable(number, f"v{number}")

    def add_procedure(self, owner, typed=False, name=""):
        number = next(self.ids)
        self.procedures.append(Procedure(number, name or f"P{number}", owner, typed))
        return self.procedures[-1]

    def procedure(self, number):
        return next(procedure for procedure in self.procedures if procedure.id == number)

    def main(self):
        return max((p for p in self.procedures if p.name == "Main"), key=lambda p: p.owner == "CGuard")

    def mark(self, variables=()):
        return self.node("mark", variables=list(variables))

    def wait(self, may_label=True):
        node = self.node("wait", form=self.rng.choice(FRESH_FORMS), number=self.rng.randint(1, 4))
        node.label = f"at{node.id}" if may_label and self.rng.random() < 0.5 else ""
        return node

    def call(self, caller, body, variables=(), may_leave=False):
        """A call of a new procedure, whose statements `body` makes from it and from its parameters."""
        forms = ["autocall", "handler"] if caller.owner else []
        forms += ["await", "await"] if self.family != "classic" else []
        forms += ["other"] if may_leave and self.family == "strands" and caller.owner in ("CBase", "CGuard") else []
        form = self.rng.choice(forms)
        owners = ["CGuard", "CBase"] if caller.owner == "CGuard" else [caller.owner]
        owner = "CPulse" if form == "other" else self.rng.choice(owners)
        callee = self.add_procedure("" if form == "await" and self.rng.random() < 0.2 else owner, form in ("await", "other"))
        arguments = list(variables) if form == "await" else []
        callee.parameters = [(self.variable(), None) for _ in arguments]
        callee.body = body(callee, [variable for variable, _ in callee.parameters])
        if form == "other":
            callee.body.insert(0, self.node("begin"))
        return self.node("call", form=form, callee=callee.id, variables=arguments)

    def side(self, procedure, depth, endless, cancellable):
        body = self.block(procedure, depth + 1, [], cancellable or endless)
        return self.node("strand", body=[self.node("begin"), *([self.node("forever", body=body)] if endless else body)])

    def block(self, procedure, depth, variables, cancellable):
        body, variables = [], list(variables)
        for _ in range(self.rng.randint(2, 3) if depth == 0 else self.rng.randint(1, 2)):
            body += self.statements(procedure, depth, variables, cancellable)
        return body

    def statements(self, procedure, depth, variables, cancellable):
        rng = self.rng
        kinds = ["wait", "wait", "local"]
        if depth < 3 and self.waits_left > 0:
            kinds += ["call"] * 3 + (["loop", "loops"] if depth < 2 else [])
            kinds += ["race", "sync", "branch"] * (self.family == "strands" and depth < 2)
            kinds += ["defer"] * (self.family == "strands" and not cancellable)
        kind, before = rng.choice(kinds[2:] if depth == 0 else kinds), []
        if kind == "call":

            def body(callee, parameters):
                return self.block(callee, depth + 1, parameters, cancellable)

            call = self.call(procedure, body, variables[-1:], may_leave=True)
            call.label = f"at{call.id}" if rng.random() < 0.3 else ""
            return [call, self.mark(variables)]
        if kind in ("loop", "loops"):
            counters = [self.variable() for _ in range(1 + (kind == "loops"))]
            inner = self.block(procedure, depth + len(counters), variables + counters, cancellable)
            for counter in reversed(counters):
                inner = [self.node("loop", variables=[counter], number=rng.randint(2, 3), body=inner)]
            return inner
        if kind in ("race", "sync"):
            arms = [self.side(procedure, depth, kind == "race" and arm > 0, cancellable) for arm in range(2)]
            return [self.node(kind, body=arms), self.mark(variables)]
        if kind == "branch":
            before = [self.node("branch", body=[self.side(procedure, depth, True, True)])]
        if kind == "defer":
            before = [self.node("defer")]
        if kind == "local":
            variables.append(self.variable())
            before = [self.node("local", variables=variables[-1:], number=rng.randint(0, 2))]
            before.append(self.node("bump", variables=variables[-1:], number=rng.randint(1, 9)))
        self.waits_left -= 1
        return [*before, self.wait(), self.mark(variables)]


class Text:
    """The source of a script, with the statement and the variables in scope at each line."""

    def __init__(self, script):
        self.script, self.lines, self.nodes = script, [], {}
        kept = "INDEX m_iKept = 0,"
        self.add(f"enum Can {{ {self.enumerators(script.flags)} }};", f"enum Mood {{ {self.enumerators(script.moods)} }};")
        self.add("event EGo {};", "event EPoke {};", "event ENudge {};")
        guard = '[[was("penGuard")]] ' * (script.guard_member != "penGuard") + f"CEntityPointer {script.guard_member}"
        self.add(f"event EStart {{ {guard}{'; INDEX ctBeats = 1' * script.has_beats} }};")
        if script.has_trait:
            self.add(f"trait Kit {{ properties: {kept} }};")
        self.add(f"trait Wired {{ {script.wiring.sections('Wired')} }};", *CLOCK)
        self.add_procedures("")
        self.add("class CPulse : CRationalEntity { properties: INDEX m_iOne = 1, procedures:")
        beat = "if (eStart.ctBeats == 1) " * script.has_beats + f"eStart.{script.guard_member}->SendEvent(EGo());"
        self.add(f"Main(EStart eStart) {{ while (TRUE) {{ autowait(0.15f); SendEvent(EGo()); {beat} }} }}")
        self.add_procedures("CPulse")
        self.add("};", f'class CBase : {script.root} {{ features "AbstractBaseClass"; traits Wired{", Kit" * script.has_trait};')
        self.add("properties: es::Ref<CPulse> m_pulse, flags Can m_ulCan = 0, enum Mood m_eMood = CALM,")
        self.add(kept * (not script.has_trait))
        self.add(f'components: model MODEL_BODY "{script.model_file}",', script.wiring.sections("CBase"), "procedures:")
        self.add_procedures("CBase")
        self.add("};", "class CGuard : CBase {", script.wiring.sections("CGuard"), "procedures:")
        self.add_procedures("CGuard")
        self.add("};")

    def __str__(self):
        return "".join(line + "\n" for line in self.lines)

    @staticmethod
    def enumerators(names):
        return ", ".join(f'{number} {name} ""' for number, name in enumerate(names))

    def add(self, *lines):
        self.lines += lines

    def add_procedures(self, owner):
        script = self.script
        procedures = [p for p in script.procedures if p.owner == owner]
        if script.is_inert and owner in ("CBase", "CGuard"):
            procedures = [Procedure(0, "Main", owner, body=[Node("start", 0)])] if owner == "CGuard" else []
        for procedure in procedures:
            parameters = ", ".join(v.declaration("int") + f" = {n}" * (n is not None) for v, n in procedure.parameters)
            head = "".join(f"[[{attribute}]] " for attribute in procedure.attributes) + "void " * procedure.typed
            clause = f" : CBase::{script.procedure(procedure.overrides).name}" if procedure.overrides else ""
            self.add(f"{'' if owner else 'procedure '}{head}{procedure.name}({parameters}){clause} {{")
            self.add_block(procedure.body)
            if not procedure.typed and procedure.body[-1].kind not in ("forever", "jump"):
                self.add("return;" if procedure.name == "Main" else "return EReturn();")
            self.add("}")

    def add_block(self, body):
        for node in body:
            text = "".join(f'[[was("{name}")]] ' for name in node.was) + f"{node.label}: " * bool(node.label) + self.head(node)
            self.add(text)
            self.nodes[len(self.lines)] = node
            if text.endswith("{"):
                self.add_block(node.body[0].body if node.kind == "branch" else node.body)
                self.add("}")

    def head(self, node):
        script, names = self.script, [variable.name for variable in node.variables]
        kept = "GetTrait<Kit>()->m_iKept" if script.has_trait else "m_iKept"
        if node.kind in ("mark", "begin"):
            return f'CPrintF("{node.id}{" %d" * len(names)}\\n"{"".join(", " + name for name in names)});'
        if node.kind == "wait":
            more = "".join(f"on ({event}) : {{ resume; }} " for event in node.handlers)
            return WAIT_TEXTS[node.form].format(delay=f"{node.number / 20}f", more=more)
        if node.kind == "call":
            call = f"{script.procedure(node.callee).name}({', '.join(names)})"
            return {
                "autocall": f"autocall {call} EReturn;",
                "handler": f"wait() {{ on (EBegin) : {{ call {call}; }} on (EReturn) : {{ stop; }} }}",
                "await": f"await {call};",
                "other": f"await m_pulse->{call};",
            }[node.form]
        if node.kind == "start":
            text = f"InitAsModel(); SetModel(MODEL_BODY); m_ulCan = 1 << CAN_FLY; m_eMood = {script.mood}; {kept} = 7; "
            spawn = f"if (!m_pulse) {{ EStart eStart; eStart.{script.guard_member} = this; m_pulse = Spawn<CPulse>(eStart); }}"
            return text + "SetHealth(50); " * (script.root != "CEntity") + spawn
        if node.kind == "status":
            values = f"m_ulCan == 1 << CAN_FLY, m_eMood == {script.mood}, {kept} == 7, GetHealth() == 50"
            values += f', GetModelObject()->GetData()->path() == "{script.model_file}"'
            return f'CPrintF("{node.id} m_ulCan=%d m_eMood=%d m_iKept=%d health=%d mdl=%d\\n", {values});'
        if node.kind == "jump":
            return f"jump {script.procedure(node.callee).name}();"
        name, declared = (names[0], node.variables[0].declaration("INDEX")) if names else ("", "")
        return {
            "local": f"{declared} = {node.number};",
            "bump": f"{name} += {node.number};",
            "loop": f"for ({declared} = 0; {name} < {node.number}; {name}++) {{",
            "forever": "while (TRUE) {",
            "if": f"if (CTimer::TickCount() > -{node.id}) {{",
            "defer": f'defer {{ CPrintF("{node.id}\\n"); }}',
            "strand": "{",
        }.get(node.kind, node.kind + " {")


@dataclass
class Rest:
    """A strand at a wait: its frames, oldest first, each a statement and the values of its variables by their names."""

    frames: list
    needed: set  # The strands that run beside it because of it, and those that may.
    allowed: set


class Model:
    """For each strand, all that it does from its start: each step is a printed line or a `Rest`."""

    def __init__(self, script):
        self.script, self.steps, self.strand_of_line = script, {}, {}
        self.run_strand(MAIN_STRAND, script.main().body, turns=4)

    def run_strand(self, strand, body, turns=6, parameters=()):
        if strand not in self.steps:
            defaults = {variable.name: value for variable, value in parameters}
            self.steps[strand] = steps = list(self.run(body, [], defaults, set(), turns))
            self.strand_of_line |= {step.split()[0]: strand for step in steps if isinstance(step, str)}
        return strand

    def callee_of(self, node):
        overrides = [p for p in self.script.procedures if p.overrides == node.callee]
        return overrides[0] if overrides else self.script.procedure(node.callee)

    def run(self, body, below, outer, branches, turns):
        values, deferred, branches = dict(outer), [], set(branches)
        for node in body:
            names = [variable.name for variable in node.variables]
            frames = [*below, (node, dict(values))]
            if node.kind in ("mark", "begin"):
                yield " ".join(map(str, [node.id, *(values[name] for name in names)]))
            elif node.kind == "status":
                yield f"{node.id} m_ulCan=1 m_eMood=1 m_iKept=1 health=1 mdl=1"
            elif node.kind in ("local", "bump"):
                values[names[0]] = node.number + (values[names[0]] if node.kind == "bump" else 0)
            elif node.kind == "defer":
                deferred.insert(0, str(node.id))
            elif node.kind == "branch":
                branches.add(self.run_strand(node.body[0].id, node.body[0].body))
            elif node.kind == "wait":
                yield Rest(frames, set(branches), set(branches))
            elif node.kind in ("race", "sync"):
                arms = {self.run_strand(arm.id, arm.body) for arm in node.body}
                yield Rest(frames, branches | (arms if node.kind == "race" else set()), branches | arms)
            elif node.form == "other":
                callee = self.callee_of(node)
                awaited = self.run_strand(node.callee, callee.body, parameters=callee.parameters)
                yield Rest(frames, set(branches), branches | {awaited})
            elif node.kind in ("call", "jump"):
                callee = self.callee_of(node)
                given = [values[name] for name in names] + [value for _, value in callee.parameters[len(names) :]]
                arguments = {variable.name: given[at] for at, (variable, _) in enumerate(callee.parameters)}
                yield from self.run(callee.body, frames if node.kind == "call" else below, arguments, branches, turns)
            elif node.kind in ("loop", "forever", "if"):
                for turn in range({"loop": node.number, "forever": turns, "if": 1}[node.kind]):
                    inner = values | dict.fromkeys(names, turn)
                    yield from self.run(node.body, below, inner, branches, turns)
                    values |= {name: inner[name] for name in values}
        outer |= {name: values[name] for name in outer}
        yield from deferred
