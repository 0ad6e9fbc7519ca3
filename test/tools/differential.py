"""Runs random programs in several ways and fails if any two traces differ.

State machines run on both targets. Control flow runs on both targets and as a C++20 coroutine. On the native target
each also runs through saves.
"""

import argparse
import difflib
import random
import re
import subprocess
import sys
from pathlib import Path

from batch import Program, Toolchain, build
from random_declarations import SUPPORT, DeclarationProgram
from random_programs import FlowProgram, MachineProgram

MACHINE_TICKS = 150
FLOW_TICKS = 20000

COROUTINE_PREAMBLE = """#include <cmath>
#include <coroutine>
#include <cstdio>
#include <string>
using INDEX = int;
static long tick = 0;
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always await_transform(float delay) { tick += std::lround(delay * 20); return {}; }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  std::coroutine_handle<> handle;
};
template <class Entity> void run() {
  Entity entity;
  const Task task = entity.Main();
  while (!task.handle.done()) task.handle.resume();
  task.handle.destroy();
}
#define autowait(delay) co_await (delay)
#define CPrintF(...) (std::printf("[%ld] ", tick), std::printf(__VA_ARGS__))
"""


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, errors="replace").stdout


def build_coroutines(toolchain, flows, executable):
    text = COROUTINE_PREAMBLE + SUPPORT + "".join(flow.coroutine(name) for name, flow in flows.items())
    text += "int main(int, char **argv) {\n"
    text += "".join(f'  if (std::string(argv[1]) == "{name}") run<{name}>();\n' for name in flows) + "}\n"
    executable.with_suffix(".cpp").write_text(text)
    subprocess.run([*toolchain.compiler, "-std=c++20", "-w", executable.with_suffix(".cpp"), "-o", executable], check=True)


def is_refused(toolchain, source):
    """Whether ecc says that it cannot give the text its C++ meaning."""
    said = subprocess.run([toolchain.build / "bin" / "ecc", "check", source], check=False, capture_output=True, text=True).stderr
    return re.search("early-static|local-lost", said) is not None


def traces_through_saves(command, ticks, split, save):
    """Runs a program, given without --ticks, reloading before each tick, and again in two processes."""
    return {
        "reloaded every tick": output_of(*command, f"--ticks={ticks}", "--reload-every=1"),
        f"saved at tick {split}": output_of(*command, f"--ticks={split}", f"--save={save}")
        + output_of(*command, f"--ticks={ticks - split}", f"--load={save}"),
    }


def last_tick_of(trace):
    return max(map(int, re.findall(r"^\[(\d+)\]", trace, re.MULTILINE)), default=0)


def compare(source, traces):
    """Returns whether all the traces are the same."""
    (first_name, first), *others = traces.items()
    for name, trace in others:
        if trace != first:
            difference = difflib.unified_diff(first.splitlines(), trace.splitlines(), first_name, name, lineterm="")
            print(f"{source} differs:", *list(difference)[:20], sep="\n")
            return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    Toolchain.add_arguments(parser)
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=20, help="programs of each of the five kinds")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    toolchain, work = Toolchain.of(options), options.work.resolve()
    work.mkdir(parents=True, exist_ok=True)

    seeds = range(options.first_seed, options.first_seed + options.count)
    flows = {f"flow{seed}": FlowProgram(seed, keeps_locals=False) for seed in seeds}
    flows |= {f"locals{seed}": FlowProgram(seed, keeps_locals=True) for seed in seeds}
    flows |= {f"statics{seed}": DeclarationProgram(seed, keeps_locals=False) for seed in seeds}
    flows |= {f"locals_declared{seed}": DeclarationProgram(seed, keeps_locals=True) for seed in seeds}
    generated = {f"machine{seed}": MachineProgram(seed) for seed in seeds} | flows
    programs = []
    for name, program in generated.items():
        (work / f"{name}.es").write_text(program.text())
        if isinstance(program, DeclarationProgram) and is_refused(toolchain, work / f"{name}.es"):
            del flows[name]
        else:
            programs.append(Program(name, [work / f"{name}.es"]))
    refused = len(generated) - len(programs)
    on_se1 = [program for program in programs if not program.name.startswith("locals")]
    build(toolchain, "native", programs, work / "native")
    build(toolchain, "se1", on_se1, work / "se1")
    build_coroutines(toolchain, flows, work / "coroutines")

    failures = lines = 0
    for program in programs:
        ticks = f"--ticks={FLOW_TICKS if program.name in flows else MACHINE_TICKS}"
        native = [work / "native", program.name, ticks, "--stamp="]
        # Tracing turns off the shortcuts of direct dispatch, as an override of HandleEvent does.
        traces = {"native": output_of(*native), "observed": output_of(*native, f"--trace={work}/trace.json")}
        busy_ticks = last_tick_of(traces["native"]) + 1 if program.name in flows else MACHINE_TICKS
        split = random.Random(program.name).randint(0, last_tick_of(traces["native"]))
        traces |= traces_through_saves([work / "native", program.name, "--stamp="], busy_ticks, split, work / "world.sav")
        if isinstance(generated[program.name], DeclarationProgram):
            # A save holds no statics or globals.
            del traces[f"saved at tick {split}"]
        if program in on_se1:
            traces["se1"] = output_of(work / "se1", program.name, ticks)
        if program.name in flows:
            traces["coroutine"] = output_of(work / "coroutines", program.name)
        failures += not compare(program.files[0], traces)
        lines += traces["native"].count("\n")
    print(f"{len(programs)} programs, {lines} lines of trace, {failures} differ, {refused} more refused")
    return 1 if failures or lines < len(programs) or refused > options.count else 0


if __name__ == "__main__":
    sys.exit(main())
