"""The inputs and outputs of the programs of random_patches.py, the level that links them, and what must come of that.

A clock fires an output, and links carry that on through the guard. `arrivals` works out from the ports' identities alone
when each input runs, and knows nothing of how a load finds their names.
"""

from dataclasses import dataclass

OWNERS = ["Wired", "CBase", "CGuard"]  # Each can fire the outputs of those before it.
BEATS_A_SECOND = 10  # All tick rates are multiples of this.
CLOCK_PERIOD = 2  # In beats, as are the delays.
CLOCK = [
    "class CClock : CRationalEntity { outputs: OnTick, procedures:",
    f"Main() {{ while (TRUE) {{ autowait({CLOCK_PERIOD / BEATS_A_SECOND}f); OnTick(); }} }}",
    "};",
]


@dataclass
class Port:
    id: int
    kind: str  # "input" or "output".
    name: str
    owner: str
    was: str = ""
    fires: int = 0  # The output that an input fires.


class Wiring:
    def __init__(self, rng, ids):
        self.ports = {}
        first, second, last = (self.add("input", next(ids), rng.choice(OWNERS)) for _ in range(3))
        for port in (first, second):
            port.fires = self.add("output", next(ids), rng.choice(OWNERS[: OWNERS.index(port.owner) + 1])).id
        # Each is an output, or 0 for that of the clock, with an input and a delay.
        pairs = [(0, first), (0, second), (first.fires, second), (first.fires, last), (second.fires, last)]
        self.links = [(output, port.id, rng.randint(1, 5)) for output, port in pairs]
        self.names_owners = rng.random() < 0.5

    def add(self, kind, number, owner):
        self.ports[number] = Port(number, kind, f"Port{number}", owner)
        return self.ports[number]

    def can_fire_all(self):
        callers = [port for port in self.ports.values() if port.fires in self.ports]
        return all(OWNERS.index(self.ports[port.fires].owner) <= OWNERS.index(port.owner) for port in callers)

    def sections(self, owner):
        def head(port):
            return f'[[was("{port.was}")]] ' * bool(port.was) + port.name

        def body(port):
            text = f'CPrintF("input {port.id} %d\\n", int(CTimer::TickCount()));'
            if output := self.ports.get(port.fires):
                text += " " + "GetTrait<Wired>()->" * (output.owner == "Wired" != owner) + f"{output.name}();"
            return text

        own = [port for port in self.ports.values() if port.owner == owner]
        outputs = "".join(f" {head(port)}," for port in own if port.kind == "output")
        inputs = "".join(f" {head(port)}() {{ {body(port)} }}" for port in own if port.kind == "input")
        return f"outputs:{outputs} " * bool(outputs) + f"inputs:{inputs}" * bool(inputs)

    def level(self):
        def name(port):
            return ("Wired." if port.owner == "Wired" else "CGuard.") * self.names_owners + port.name

        def value(output):
            links = [(self.ports[port], delay) for source, port, delay in self.links if source == output]
            return "; ".join(f"guard.{name(port)} {delay / BEATS_A_SECOND}" for port, delay in links)

        keys = "".join(f' "!{name(port)}" "{value(port.id)}"' for port in self.ports.values() if port.kind == "output")
        return f'{{ "classname" "CGuard" "targetname" "guard"{keys} }}\n{{ "classname" "CClock" "!OnTick" "{value(0)}" }}\n'

    def arrivals(self, working, saved, end):
        """Each input that runs between the beats `saved` and `end`, with its beat. After the save only `working` ports do."""

        def follow(output, fired):
            for source, port, delay in self.links:
                beat, fires = fired + delay, self.ports[port].fires
                if source != output or (beat > saved and port not in working):
                    continue
                if saved < beat < end:
                    yield port, beat
                if fires and (beat <= saved or fires in working):
                    yield from follow(fires, beat)

        return sorted(arrival for beat in range(CLOCK_PERIOD, end, CLOCK_PERIOD) for arrival in follow(0, beat))


def arrivals_in(printed, tick_rate, end):
    lines = [line.split() for line in printed.splitlines() if line.startswith("input ")]
    seen = [(int(port), int(tick) * BEATS_A_SECOND // tick_rate) for _, port, tick in lines]
    return sorted((port, beat) for port, beat in seen if beat < end)
