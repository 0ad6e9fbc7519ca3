"""Builds targets of many kinds with g++, and asks it which of their files have taken ecc's precompiled headers."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

installed, work = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve()
prefix, source, build = work / "ecc", work / "game", work / "out"

# Each is a target, what follows its scripts in CMake, and whether they get the headers.
TARGETS = {
    "plain": ("add_library(plain STATIC own.cpp)", "", True),
    "hidden": (
        "add_library(hidden SHARED own.cpp)",
        "set_target_properties(hidden PROPERTIES CXX_VISIBILITY_PRESET hidden CXX_EXTENSIONS OFF CXX_STANDARD 23)",
        True,
    ),
    "movable": (
        "add_executable(movable own.cpp)",
        "set_target_properties(movable PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON ECC_DETERMINISM_FLAGS SCRIPTS)\n"
        "target_link_libraries(movable PRIVATE strict)",
        True,
    ),
    "with_own": ("add_library(with_own STATIC own.cpp)", "target_precompile_headers(with_own PRIVATE <cstdio>)", False),
    "unwilling": (
        "add_library(unwilling STATIC own.cpp)",
        "set_target_properties(unwilling PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)",
        False,
    ),
}


def run(*command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert result.returncode == 0, result.stdout
    return result.stdout


def rebuild():
    """Returns each script that is compiled, with the headers that it takes."""
    steps = re.split(r"(?m)^\[\d+/\d+\] ", run("cmake", "--build", build))
    taken = {}
    for step in steps:
        start = re.search(r"(?m)^! .*/start_(\w+)\.h\.gch$", step)
        if script := re.match(r"Building CXX object .*/(\w+)\.entities/([A-Z]\w+)\.cpp\.o", step):
            taken[f"{script[1]}/{script[2]}"] = start[1] if start else None
        else:
            assert not start, step
    return taken


shutil.rmtree(work, ignore_errors=True)
shutil.copytree(installed, prefix, symlinks=True)
(source / "parts").mkdir(parents=True)
(source / "own.cpp").write_text("// The runtime's headers would clash with this.\nstatic int PI;\nint main() { return PI; }\n")
(source / "Old.es").write_text("1\nclass COld : CRationalEntity { procedures: Main() { autowait(1.0f); return; } };\n")
(source / "parts" / "New.es").write_text("class New { properties: std::vector<int> list; procedures: void Main() {} };\n")
(source / "parts" / "CMakeLists.txt").write_text("add_entity_sources(plain New.es)\n")
(source / "CMakeLists.txt").write_text(
    "cmake_minimum_required(VERSION 3.21)\nproject(game CXX)\nfind_package(ecc REQUIRED)\nadd_compile_options(-H)\n"
    "add_library(strict INTERFACE)\n"
    "target_compile_options(strict INTERFACE -fno-exceptions -fno-rtti -Wall -Winvalid-pch -Werror)\n"
    "target_compile_definitions(strict INTERFACE NDEBUG _GLIBCXX_ASSERTIONS)\n"
    + "".join(f"{made}\n" for made, _, _ in TARGETS.values())
    + "add_subdirectory(parts)\n"
    + "".join(f"add_entity_sources({name} Old.es)\n{after}\n" for name, (_, after, _) in TARGETS.items())
)
options = [f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
run("cmake", "-S", source, "-B", build, "-G", "Ninja", *options)

expected = {f"{name}/Old": "classic" if takes else None for name, (_, _, takes) in TARGETS.items()} | {"plain/New": "modern"}
assert (taken := rebuild()) == expected, taken
assert rebuild() == {}

# Tools that are built on clang read this, and refuse a precompiled header of g++ or an option for one.
for entry in json.loads((build / "compile_commands.json").read_text()):
    assert "with_own" in entry["command"] or not re.search(r"-include|-fpch|c\+\+-header", entry["command"]), entry

# g++ does not name such a header among the dependencies.
with (prefix / "include" / "es" / "ref.h").open("a") as header:
    header.write("// changed\n")
assert (taken := rebuild()) == {"plain/New": "modern"}, taken

script = source / "Old.es"
script.write_text(script.read_text().replace("return;", "std::vector<int> list; return;"))
expected = {f"{name}/Old": "modern" if takes else None for name, (_, _, takes) in TARGETS.items()}
assert (taken := rebuild()) == expected, taken
