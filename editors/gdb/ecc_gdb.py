"""gdb support for scripts on ecc's native runtime. Load it with `source`. docs/how-to/debugging.md shows it in use.

It only reads memory, so it works on a core dump too. runtime/core/src/description/debugger.cpp supplies the types.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import gdb
from gdb.FrameDecorator import FrameDecorator

ENF_DELETED = 1 << 2
NEVER = 2**63 - 1
ENTRY_MARK = "es_entry::"


# The runtime's data


def as_pointer(address: gdb.Value, type_name: str) -> gdb.Value:
    return address.cast(gdb.lookup_type(type_name).pointer())


def is_derived(type_: gdb.Type, base: str) -> bool:
    type_ = type_.strip_typedefs()
    if type_.code != gdb.TYPE_CODE_STRUCT:
        return False
    return type_.name == base or any(
        field.is_base_class and field.type is not None and is_derived(field.type, base) for field in type_.fields()
    )


def elements(span: gdb.Value) -> Iterator[gdb.Value]:
    """Those of a std::span, which in every C++ library is a pointer and then a count."""
    first = span.address.cast(span.type.strip_typedefs().template_argument(0).pointer().pointer())
    count = (first + 1).cast(gdb.lookup_type("unsigned long long").pointer()).dereference()
    return (first.dereference()[index] for index in range(int(count)))


def unique_target(pointer: gdb.Value) -> gdb.Value:
    """What a std::unique_ptr holds."""
    target = pointer.type.strip_typedefs().template_argument(0)
    return pointer.address.cast(target.pointer().pointer()).dereference()


def title_of(entity: gdb.Value) -> str:
    name = entity["es_loaded_"]["descriptor_"]["name"].string()
    is_destroyed = int(entity["en_ulFlags"]) & ENF_DELETED
    return f"{name} #{int(entity['en_ulID'])}" + (" (destroyed)" if is_destroyed else "")


def root_task(entity: gdb.Value) -> gdb.Value | None:
    body = entity["es_body_"]
    extras = unique_target(body["extras"]) if int(body) else None
    return extras["tasks"] if extras is not None and int(extras) and int(extras["tasks"]) else None


@dataclass
class ScriptFrame:
    state: gdb.Value
    locals: gdb.Value

    def name(self) -> str:
        owner = self.state["procedure"]["owner"]
        if owner["detail"]["is_free_procedure"]:
            return str(owner["name"].string())
        return f"{owner['name'].string()}::{self.state['procedure']['name'].string()}"

    def file(self) -> str:
        return str(self.state["procedure"]["owner"]["module"]["source"].string())

    def line(self) -> int:
        return int(self.state["line"])

    def awaits(self) -> str:
        return self.state["awaits"].string() if int(self.state["awaits"]) else "running"

    def kept_locals(self) -> Iterator[tuple[str, gdb.Value]]:
        """Those in scope. There are none unless the script has debug information."""
        if not int(self.locals):
            return
        position = int(self.state["position"])
        floor = int(self.state["place"]["floor"]) if int(self.state["place"]) else 0
        for local in elements(self.state["procedure"]["frame_type"]["locals"]):
            if floor <= int(local["from"]) <= position < int(local["to"]):
                name, value = local["field"]["name"].string(), self.slot_of(local["field"]["address"])
                if value is not None and not name.startswith("es_"):
                    yield name, value

    def slot_of(self, accessor: gdb.Value) -> gdb.Value | None:
        """The function that gives a local's address has the type of the frame and the slot in its name."""
        block = gdb.block_for_pc(int(accessor))
        found = re.search(r"slot_address<(.*), (\d+)>", block.function.name) if block and block.function else None
        if block is None or found is None:
            return None
        frame = self.locals.cast(gdb.lookup_type(found[1], block.static_block).pointer()).dereference()
        slots = frame[frame.type.fields()[0]]
        return next(slots[base]["value"] for base in slots.type.fields() if str(base.name).endswith(f", {found[2]}>"))


def frames_of(strand: gdb.Value) -> list[ScriptFrame]:
    """Oldest first."""
    if not int(strand):
        return []
    stack = strand["en_stslStateStack"]
    first = stack["first_"]
    array = first.address if int(first["state"]) else first["locals"].cast(first.type.pointer())
    frames = (array[index] for index in range(int(stack["depth_"])))
    return [ScriptFrame(frame["state"], frame["locals"]) for frame in frames]


def first_frames(entity: gdb.Value) -> list[ScriptFrame]:
    if not entity["es_loaded_"]["descriptor_"]["detail"]["is_rational"]:
        return []
    return frames_of(as_pointer(as_pointer(entity, "CRationalEntity"), "es::detail::es_strand"))


def kind_of(task: gdb.Value) -> str:
    return str(task["kind"]).rpartition("::")[2].lower()


def callers_of(run: gdb.Value) -> Iterator[tuple[ScriptFrame, gdb.Value]]:
    """The frames that wait for the running one, nearest first, each with its entity."""
    task, entity = run["task_"], run["entity_"]
    frames = frames_of(run["strand_"])[: int(run["index_"])]
    seen: set[int] = set()
    while True:
        yield from ((frame, entity) for frame in reversed(frames))
        if not int(task) or int(task) in seen or kind_of(task) == "first":
            return
        seen.add(int(task))
        is_awaited = kind_of(task) == "awaited"
        above = task["awaiter"] if is_awaited else task["parent"]
        if not int(above):
            return
        frames = frames_of(above["strand"])[: None if is_awaited else int(task["frame"]) + 1]
        task, entity = above, above["entity"].referenced_value().address


# Printers


class ReferencePrinter:
    def __init__(self, entity: gdb.Value) -> None:
        self.entity = entity

    def to_string(self) -> str:
        return title_of(self.entity) if int(self.entity) else "null"


class StringPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.text = value["text_"]

    def to_string(self) -> gdb.Value:
        return self.text


class EventPrinter:
    """Shows an event as what it is, also through a reference to its base."""

    def __init__(self, event: gdb.Value) -> None:
        self.event = event if event.address is None else event.cast(event.dynamic_type)

    def to_string(self) -> str:
        name = str(self.event.type.strip_typedefs().unqualified())
        return f"event {int(self.event['ee_slEvent']) & 0xFFFFFFFF:#010x}" if name == "CEntityEvent" else name

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        for field in self.event.type.strip_typedefs().fields():
            is_member = hasattr(field, "bitpos") and not field.is_base_class and not field.artificial
            if is_member and field.name and field.name != "ee_slEvent":
                yield field.name, self.event[field]


def find_printer(value: gdb.Value) -> Any:
    if value.type.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        value = value.referenced_value()
    type_ = value.type.strip_typedefs().unqualified()
    name = type_.name or ""
    if name == "CEntityPointer":
        return ReferencePrinter(value["ep_pen"])
    if re.fullmatch(r"es::Ref<.*>", name) and type_.code == gdb.TYPE_CODE_STRUCT:
        return ReferencePrinter(value["pointer_"]["ep_pen"])
    if is_derived(type_, "CTString"):
        return StringPrinter(value)
    if is_derived(type_, "CEntityEvent"):
        return EventPrinter(value)
    return None


# Backtraces


def activation_in(frame: gdb.Frame) -> gdb.Value | None:
    """The run of the state machine, if the frame is that of a procedure."""
    if "::es_run_" not in (frame.name() or ""):
        return None
    try:
        run = frame.read_var("es_run")
        return None if run.is_optimized_out else run.referenced_value()
    except (ValueError, gdb.error):
        return None


@dataclass
class Variable:
    name: str
    shown: gdb.Value | str

    def symbol(self) -> str:
        return self.name

    def value(self) -> gdb.Value | str:
        return self.shown


class ProcedureFrame(FrameDecorator):  # type: ignore[misc]
    """The C++ frame of a procedure, under the script's name for it, with its callers below."""

    def __init__(self, base: Any, run: gdb.Value) -> None:
        super().__init__(base)
        self.base, self.run = base, run

    def function(self) -> str:
        return ScriptFrame(self.run["state_"], self.run["locals_"]).name() + f" [{title_of(self.run['entity_'])}]"

    def frame_args(self) -> list[Variable]:
        return []

    def elided(self) -> list[WaitingFrame]:
        return [WaitingFrame(self.base, frame, entity) for frame, entity in callers_of(self.run)]


class WaitingFrame(FrameDecorator):  # type: ignore[misc]
    """A procedure that waits is data, and has no C++ frame of its own."""

    def __init__(self, base: Any, frame: ScriptFrame, entity: gdb.Value) -> None:
        super().__init__(base)
        self.frame, self.entity = frame, entity

    def function(self) -> str:
        return f"{self.frame.name()} [{title_of(self.entity)}, waiting]"

    def address(self) -> None:
        return None

    def filename(self) -> str:
        return self.frame.file()

    def line(self) -> int:
        return self.frame.line()

    def frame_args(self) -> list[Variable]:
        return []

    def frame_locals(self) -> list[Variable]:
        return [Variable(name, value) for name, value in self.frame.kept_locals()]


class ProcedureFilter:
    name = "ecc"
    priority = 100
    enabled = True

    def filter(self, frames: Iterable[Any]) -> Iterator[Any]:
        for frame in frames:
            if ENTRY_MARK not in (frame.inferior_frame().name() or ""):
                run = activation_in(frame.inferior_frame())
                yield frame if run is None else ProcedureFrame(frame, run)


def leave_entry_mark(_: object) -> None:
    """`break Boss::Slam` stops in an empty function of that name. The members are in reach of its caller."""
    frame = gdb.selected_frame()
    older = frame.older() if ENTRY_MARK in (frame.name() or "") else None
    if older is not None:
        older.select()


# Commands


def running_entity() -> gdb.Value:
    frame: gdb.Frame | None = gdb.selected_frame()
    while frame is not None:
        if (run := activation_in(frame)) is not None:
            return run["entity_"]
        frame = frame.older()
    raise gdb.GdbError("No procedure is running here. Name an entity, as in `es-strands door`.")


def entity_from(expression: str) -> gdb.Value:
    if not expression:
        return running_entity()
    value = gdb.parse_and_eval(expression)
    if isinstance(printer := find_printer(value), ReferencePrinter):
        value = printer.entity
    elif value.type.code == gdb.TYPE_CODE_REF:
        value = value.referenced_value()
    if value.type.strip_typedefs().code == gdb.TYPE_CODE_STRUCT:
        value = value.address
    type_ = value.type.strip_typedefs()
    if type_.code != gdb.TYPE_CODE_PTR or not is_derived(type_.target(), "CEntity"):
        raise gdb.GdbError(f"{expression} is no entity, nor a pointer or a reference to one.")
    if not int(value):
        raise gdb.GdbError(f"{expression} is null.")
    return as_pointer(value, "CEntity")


def describe_frames(frames: list[ScriptFrame], margin: str) -> Iterator[str]:
    for frame in reversed(frames):
        yield f"{margin}{frame.name()} at {frame.file()}:{frame.line()}: {frame.awaits()}"
        yield from (f"{margin}  {name} = {value}" for name, value in frame.kept_locals())


def describe_task(task: gdb.Value, margin: str) -> Iterator[str]:
    yield from describe_frames(frames_of(task["strand"]), margin)
    if int(task["timer"]["due"]) != NEVER:
        yield f"{margin}timer: tick {int(task['timer']['due'])}"
    child = task["first_child"]
    while int(child):
        awaiter = child["awaiter"]
        yield margin + kind_of(child) + (f" by {title_of(awaiter['entity'].referenced_value())}" if int(awaiter) else "")
        yield from describe_task(child, margin + "  ")
        child = child["next"]


def describe(entity: gdb.Value) -> Iterator[str]:
    yield f"{title_of(entity)}, in tick {int(entity['es_loaded_']['core_']['fields']['tick'])}"
    if (root := root_task(entity)) is not None:
        yield from describe_task(root, "  ")
    elif frames := first_frames(entity):
        yield from describe_frames(frames, "  ")
    else:
        yield "  no procedure is running"


class StrandsCommand(gdb.Command):  # type: ignore[misc]
    """Show what each strand of an entity waits for, with its kept locals.
    Usage: es-strands [ENTITY]
    ENTITY is an expression for an entity, a pointer or a reference. The default is the one whose procedure is running."""

    def __init__(self) -> None:
        super().__init__("es-strands", gdb.COMMAND_STACK, gdb.COMPLETE_EXPRESSION)

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            gdb.write("".join(line + "\n" for line in describe(entity_from(argument.strip()))))
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from error


gdb.pretty_printers.append(find_printer)
gdb.frame_filters[ProcedureFilter.name] = ProcedureFilter()
gdb.events.stop.connect(leave_entry_mark)
StrandsCommand()
