"""Builds many .es programs into one executable for a target, which is far quicker than one each.

The executable takes a program's name and then `--ticks=N`, or on the native target any option of the program
behind `ecc run`. As a script, this builds the lit tests that use %native and %se1.
"""

import argparse
import os
import re
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
STAND_IN = SOURCE / "test" / "se1_stand_in"


@dataclass
class Toolchain:
    build: Path
    compiler: list

    @staticmethod
    def add_arguments(parser):
        parser.add_argument("--build", type=Path, required=True, help="ecc's build folder")
        parser.add_argument("--cxx", default="c++", help="the C++ compiler and its flags")

    @staticmethod
    def of(arguments):
        return Toolchain(arguments.build.resolve(), shlex.split(arguments.cxx))


@dataclass
class Program:
    name: str
    files: list  # The class of the last one is run.
    flags: tuple = ()
    has_levels: bool = False


def classes_in(path):
    outside_blocks = re.sub(rb"(?ms)^%\{.*?%\}", b"", path.read_bytes())
    found = re.findall(rb"^class\s+(?:export\s+)?(?:\[\[.*?\]\]\s*)*(\w+)\s*[:{]", outside_blocks, re.MULTILINE)
    return [name.decode() for name in found]


def generate(toolchain, target, program, folder):
    """Returns the program's C++ in a namespace of its own, with a function `run`."""
    folder.mkdir(parents=True, exist_ok=True)
    command = [toolchain.build / "bin" / "ecc", f"--target={target}", *program.flags, "-o", folder, *program.files]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode != 0:
        raise SystemExit(f"{program.name} does not compile for {target}:\n{result.stderr}")

    macros = set()
    for path in folder.iterdir():
        text = path.read_bytes()
        macros.update(re.findall(rb"^\s*#\s*define\s+(\w+)", text, re.MULTILINE))
        if target == "se1":
            # C linkage would defeat the namespace, and every program's headers have the same search path.
            text = text.replace(b'extern "C" ', b"extern ")
            path.write_bytes(re.sub(rb"#include <(\w+\.h)>", rb'#include "\1"', text))
        else:
            # The tables name free procedures from the global namespace, which is now the program's own.
            path.write_bytes(re.sub(rb"&::([\w:]+::es_class)", rb"&\1", text))

    classes = [(path.stem, name) for path in program.files for name in classes_in(path)]
    if target == "native":
        sources = b"".join((folder / f"{path.stem}.cpp").read_bytes() for path in program.files)
        modules = "".join(f"&{name.decode()}, " for name in re.findall(rb"constinit const es::Module (\w+)", sources))
        body = (
            f"static const es::Module *const modules[] = {{{modules}nullptr}};"
            f'arguments.insert(arguments.begin(), "--class={classes[-1][1]}");'
            f"return es::detail::run_scripts({{modules}}, arguments{', es::detail::level_support()' * program.has_levels});"
        )
    else:
        table = ", ".join(f'{{"{stem}", &{name}_DLLClass}}' for stem, name in classes)
        body = f"RunProgram({{{table}}}, std::stol(arguments.at(0).substr(8))); return 0;"
    return (
        f"namespace {folder.name} {{\nusing ::ClearToDefault;\n"
        + "".join(f'#include "{folder / path.stem}.cpp"\n#undef ENTITYCLASS\n' for path in program.files)
        + f"int run(std::vector<std::string> arguments) {{ {body} }}\n}}\n"
        + "".join(f"#undef {macro.decode()}\n" for macro in sorted(macros))
    )


def build(toolchain, target, programs, executable):
    work = executable.with_suffix(".sources")
    subprocess.run(["rm", "-rf", work], check=True)
    parts = [generate(toolchain, target, program, work / f"program{n}") for n, program in enumerate(programs)]
    if target == "native":
        # Outside the programs' namespaces.
        headers = ["es/scene/MovableBrushEntity.h", "es/scene/MovableModelEntity.h", "es/shell.h", "StdH.h", "runner.h"]
        headers.append("es/detail/strand_words.h")
        preamble = "".join(f"#include <{header}>\n" for header in headers)
        include = toolchain.build / "include"
        flags = [f"-I{include}", f"-I{include}/es/prologue", f"-I{SOURCE}/runtime/runner"]
        has_levels = any(program.has_levels for program in programs)
        names = ["level_runner", "level"] * has_levels + ["runner", "reload", "scene", "shell", "core"]
        libraries = [toolchain.build / "lib" / f"libes_{name}.a" for name in names] + ["-ldl"] + ["-lpugixml"] * has_levels
    else:
        preamble = '#include "StdH.h"\n'
        flags = [f"-I{STAND_IN}", "-w"]
        libraries = [toolchain.build / "lib" / "libse1_stand_in.a"]

    main = preamble
    main += "".join(f"namespace program{n} {{ int run(std::vector<std::string>); }}\n" for n in range(len(parts)))
    main += "int main(int argc, char **argv) {\n  const std::string name = argv[1];\n"
    for n, program in enumerate(programs):
        main += f'  if (name == "{program.name}") return program{n}::run({{argv + 2, argv + argc}});\n'
    main += '  std::fprintf(stderr, "no program %s\\n", argv[1]);\n  return 3;\n}\n'

    jobs = min(os.cpu_count() or 1, 8)
    units = [(main if job == 0 else preamble) + "".join(parts[job::jobs]) for job in range(jobs)]

    def compile_unit(job):
        source = work / f"unit{job}.cpp"
        source.write_text(units[job])
        output = source.with_suffix(".o")
        subprocess.run([*toolchain.compiler, "-std=c++20", *flags, "-c", source, "-o", output], check=True)
        return output

    with ThreadPoolExecutor(jobs) as pool:
        objects = list(pool.map(compile_unit, range(jobs)))
    subprocess.run([*toolchain.compiler, *objects, *libraries, "-o", executable], check=True)


def lit_programs(target):
    """`// with: a b` names companions in the Inputs folder, and `// flags:` gives options for ecc."""
    for path in sorted((SOURCE / "test" / "lit").rglob("*.es")):
        text = path.read_text(errors="replace")
        if not re.search(rf"RUN:.*%{target}\b", text):
            continue
        words = {key: " ".join(re.findall(rf"^// {key}:(.*)", text, re.MULTILINE)).split() for key in ("with", "flags")}
        companions = [path.parent / "Inputs" / f"{name}.es" for name in words["with"]]
        yield Program(str(path), [*companions, path], tuple(words["flags"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    Toolchain.add_arguments(parser)
    parser.add_argument("target", choices=["native", "se1"])
    parser.add_argument("executable", type=Path)
    options = parser.parse_args()
    build(Toolchain.of(options), options.target, list(lit_programs(options.target)), options.executable.resolve())
