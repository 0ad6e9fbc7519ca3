"""The edits that random_patches.py makes to a script. Each returns whether the script had a place for it."""

from dataclasses import dataclass

from patch_programs import TIMED_FORMS, Node, Procedure, walk
from patch_wiring import OWNERS


@dataclass
class Place:
    procedure: Procedure
    body: list
    node: Node
    variables: list  # Those that its strand has declared around it.

    @property
    def at(self):
        return self.body.index(self.node)

    def replace(self, *nodes):
        self.body[self.at : self.at + 1] = nodes


class Editor:
    def __init__(self, script, rng):
        self.script, self.rng = script, rng
        script.rng = rng

    def live_procedures(self):
        found = [self.script.main()]
        for procedure in found:
            for node in walk(procedure.body):
                overrides = [p for p in self.script.procedures if node.callee and p.overrides == node.callee]
                if node.callee:
                    found.append(overrides[0] if overrides else self.script.procedure(node.callee))
        return found

    def places(self):
        def inside(procedure, body, variables):
            variables = list(variables)
            for node in body:
                yield Place(procedure, body, node, list(variables))
                variables += node.variables if node.kind == "local" else []
                yield from inside(procedure, node.body, [] if node.kind == "strand" else variables + node.variables)

        for procedure in self.live_procedures():
            yield from inside(procedure, procedure.body, [variable for variable, _ in procedure.parameters])

    def pick(self, items):
        items = list(items)
        return self.rng.choice(items) if items else None

    def place(self, kind, test=lambda node: True):
        return self.pick(place for place in self.places() if place.node.kind == kind and test(place.node))

    def helper_body(self, *_):
        return [self.script.mark(), self.script.wait(may_label=False), self.script.mark()]

    def callees_of(self, procedure):
        return [self.script.procedure(node.callee) for node in walk(procedure.body) if node.callee]

    def is_overridden(self, procedure):
        return procedure.overrides or any(other.overrides == procedure.id for other in self.script.procedures)

    # Within a procedure.

    def add_statement(self):
        place = self.place("wait")
        place.body.insert(place.at + self.rng.randint(0, 1), self.script.mark(place.variables))
        return True

    def tune_delay(self):
        if place := self.place("wait", lambda node: node.form in TIMED_FORMS):
            place.node.number = place.node.number % 4 + 1
        return place

    def add_wait(self):
        place = self.place("mark")
        place.body[place.at + 1 : place.at + 1] = [self.script.wait(may_label=False), self.script.mark()]
        return True

    def remove_wait(self):
        if place := self.pick(p for p in self.places() if p.node.kind == "wait" and sum(n.kind == "wait" for n in p.body) > 1):
            place.replace()
        return place

    def add_handler(self):
        if place := self.place("wait", lambda node: node.form in ("handlers", "timeout") and len(node.handlers) < 2):
            place.node.handlers.append(["EPoke", "ENudge"][len(place.node.handlers)])
        return place

    def spell_out_for_handler(self):
        if place := self.place("wait", lambda node: node.form in ("autowait", "event")):
            place.node.form, place.node.handlers = "timeout" if place.node.form == "autowait" else "handlers", ["EPoke"]
        return place

    def wrap_in_if(self):
        place = self.place("wait")
        place.replace(self.script.node("if", body=[place.node]))
        return True

    def gain_timeout(self):
        if place := self.place("wait", lambda node: node.form == "handlers"):
            place.node.form = "either"
        return place

    def handler_becomes_timeout(self):
        if place := self.place("wait", lambda node: node.form == "handlers"):
            place.node.form = "timeout"
        return place

    def lose_timeout(self):
        if place := self.place("wait", lambda node: node.form in TIMED_FORMS):
            place.node.form = "event" if place.node.form == "autowait" else "handlers"
        return place

    def event_becomes_delay(self):
        if place := self.place("wait", lambda node: node.form == "event"):
            place.node.form = "autowait"
        return place

    def wait_becomes_call(self):
        if place := self.place("wait"):
            call = self.script.call(place.procedure, self.helper_body, may_leave=True)
            call.label, call.id = place.node.label, place.node.id
            place.replace(call)
        return place

    # Locals.

    def rename_local(self):
        if variable := self.pick(variable for place in self.places() for variable in place.variables):
            variable.name = f"renamed{next(self.script.ids)}"
        return variable

    def declare_local_renamed(self):
        if variable := self.rename_local():
            variable.declares_rename = True
        return variable

    def exchange_loop_names(self):
        if place := self.place("loop", lambda node: node.body[0].kind == "loop"):
            outer, inner = place.node.variables[0], place.node.body[0].variables[0]
            outer.name, inner.name = inner.name, outer.name
        return place

    def add_local(self):
        place, variable = self.place("wait"), self.script.variable()
        before = [self.script.node("local", variables=[variable], number=self.rng.randint(0, 9))]
        before += [self.script.node("bump", variables=[variable], number=1)] * (self.rng.random() < 0.3)
        place.replace(*before, place.node, self.script.mark([variable]))
        return True

    def add_parameter(self):
        if procedure := self.pick(p for p in self.live_procedures() if p.typed and not self.is_overridden(p)):
            variable = self.script.variable()
            procedure.parameters.append((variable, self.rng.randint(0, 9)))
            procedure.body.append(self.script.mark([variable]))
        return procedure

    # Procedures.

    def rename_procedure(self):
        if procedure := self.pick(p for p in self.live_procedures() if p.name != "Main"):
            procedure.name = f"Renamed{next(self.script.ids)}"
        return procedure

    def move_procedure(self, source, target, can_move):
        candidates = (p for p in self.live_procedures() if p.owner == source and p.name != "Main" and not self.is_overridden(p))
        if procedure := self.pick(filter(can_move, candidates)):
            procedure.owner = target
            marks = [p.node for p in self.places() if p.procedure is procedure and p.node.kind == "mark"]
            self.pick(marks).id = next(self.script.ids)
        return procedure

    def move_to_base(self):
        return self.move_procedure("CGuard", "CBase", lambda p: all(callee.owner != "CGuard" for callee in self.callees_of(p)))

    def move_to_subclass(self):
        def can_move(procedure):
            return all(p.owner == "CGuard" for p in self.script.procedures if procedure in self.callees_of(p))

        return self.move_procedure("CBase", "CGuard", can_move)

    def extract_wait(self):
        if place := self.place("wait", lambda node: node.label):
            after = place.body[place.at + 1 : place.at + 2]
            marks = [node for node in after if node.kind == "mark" and len(node.variables) <= 1]

            def body(_, parameters):
                if not marks or len(parameters) != len(marks[0].variables):
                    return [place.node]
                place.body.remove(marks[0])
                marks[0].variables = parameters
                return [place.node, marks[0]]

            place.replace(self.script.call(place.procedure, body, marks[0].variables if marks else []))
        return place

    def inline_helper(self):
        def can_inline(node):
            callee = self.script.procedure(node.callee)
            is_plain = not callee.parameters and not self.is_overridden(callee) and node.form != "other"
            return is_plain and any(inner.label and inner.kind == "wait" for inner in walk(callee.body))

        if place := self.place("call", can_inline):
            callee = self.script.procedure(place.node.callee)
            self.script.procedures.remove(callee)
            place.replace(*callee.body)
        return place

    def override_procedure(self):
        returning = [p for p in self.live_procedures() if p.body[-1].kind not in ("forever", "jump")]
        if old := self.pick(p for p in returning if p.owner == "CBase"):
            procedure = self.script.add_procedure("CGuard", old.typed, old.name)
            procedure.overrides, procedure.parameters, procedure.body = old.id, list(old.parameters), self.helper_body()
        return old

    def give_own_main(self):
        if self.script.main().owner != "CBase":
            return False
        cycle = self.script.node("forever", body=[self.script.node("status"), *self.helper_body()])
        self.script.add_procedure("CGuard", name="Main").body = [self.script.node("start"), cycle]
        return True

    def call_another(self):
        if place := self.place("call", lambda node: not node.variables):
            old = self.script.procedure(place.node.callee)
            callee = self.script.add_procedure(old.owner, old.typed)
            callee.body = [self.script.node("begin")] * (place.node.form == "other") + self.helper_body()
            place.node.callee = callee.id
        return place

    # Strands.

    def endless_strand(self):
        return self.script.node("strand", body=[self.script.node("begin"), self.script.node("forever", body=self.helper_body())])

    def add_cleanup(self, node):
        if place := self.script.family == "strands" and self.place("wait"):
            place.replace(node, place.node)
        return place

    def remove(self, kind):
        if place := self.place(kind):
            place.replace()
        return place

    def add_branch(self):
        return self.add_cleanup(self.script.node("branch", body=[self.endless_strand()]))

    def add_defer(self):
        # One in a strand that is cancelled would print at a time that the model does not know.
        if place := self.script.family == "strands" and self.place("status"):
            place.replace(place.node, self.script.node("defer"))
        return place

    def remove_branch(self):
        return self.remove("branch")

    def remove_defer(self):
        return self.remove("defer")

    def add_arm(self):
        if place := self.place("race"):
            place.node.body.append(self.endless_strand())
        return place

    def remove_arm(self):
        if place := self.place("race", lambda node: len(node.body) > 1):
            place.node.body.pop()
        return place

    # Data.

    def insert_flag(self):
        self.script.flags.insert(self.rng.randint(0, 1), f"CAN_{next(self.script.ids)}")
        return True

    def replace_enum_value(self):
        self.script.mood = self.script.moods[1] = f"MOOD_{next(self.script.ids)}"
        return True

    def add_event_member(self):
        self.script.has_beats = True
        return True

    def declare_member_renamed(self):
        self.script.guard_member = "penOwner"
        return True

    def move_property_to_trait(self):
        self.script.has_trait = True
        return True

    def rename_asset(self):
        self.script.model_file = "new.mdl"
        return True

    def change_tick_rate(self):
        self.script.tick_rate = self.rng.choice([30, 60])
        return True

    # Inputs and outputs.

    def port(self):
        return self.pick(self.script.wiring.ports.values())

    def rename_port(self, declares=False):
        if port := self.pick(port for port in self.script.wiring.ports.values() if port.name.startswith("Port")):
            port.was, port.name = port.name * declares, f"Renamed{next(self.script.ids)}"
        return port

    def declare_port_renamed(self):
        return self.rename_port(declares=True)

    def add_port(self):
        wiring, owner = self.script.wiring, self.rng.choice(OWNERS)
        port = wiring.add(self.rng.choice(["input", "output"]), next(self.script.ids), owner)
        callers = [p for p in wiring.ports.values() if p.kind == "input" and p.owner == owner and not p.fires]
        if port.kind == "output" and callers:
            self.pick(callers).fires = port.id
        return True

    def remove_port(self):
        return self.script.wiring.ports.pop(self.port().id)

    def move_port(self):
        port = self.port()
        former, port.owner = port.owner, self.pick(owner for owner in OWNERS if owner != port.owner)
        if not self.script.wiring.can_fire_all():
            port.owner = former
        return port.owner != former


EDITS = [
    *(Editor.add_statement, Editor.tune_delay, Editor.add_wait, Editor.remove_wait, Editor.add_handler, Editor.wrap_in_if),
    *(Editor.gain_timeout, Editor.lose_timeout, Editor.event_becomes_delay, Editor.wait_becomes_call),
    *(Editor.rename_local, Editor.exchange_loop_names, Editor.add_local, Editor.add_parameter),
    *(Editor.rename_procedure, Editor.move_to_base, Editor.move_to_subclass, Editor.extract_wait, Editor.inline_helper),
    *(Editor.override_procedure, Editor.give_own_main, Editor.call_another),
    *(Editor.add_branch, Editor.remove_branch, Editor.add_defer, Editor.remove_defer, Editor.add_arm, Editor.remove_arm),
    *(Editor.insert_flag, Editor.replace_enum_value, Editor.move_property_to_trait, Editor.rename_asset, Editor.change_tick_rate),
    *(Editor.spell_out_for_handler, Editor.add_event_member, Editor.declare_local_renamed, Editor.declare_member_renamed),
    *(Editor.rename_port, Editor.declare_port_renamed, Editor.add_port, Editor.remove_port, Editor.move_port),
    Editor.handler_becomes_timeout,
]


def edit(script, rng, count):
    """Makes so many edits, each as likely as any other that has a place. Returns their names."""
    editor, names = Editor(script, rng), []
    while len(names) < count:
        chosen = rng.choice(EDITS)
        if chosen(editor):
            names.append(chosen.__name__)
    return names
