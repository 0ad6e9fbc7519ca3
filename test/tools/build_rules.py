"""Takes a project that uses an installed ecc through edits, and checks what each build does. One generator a run."""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

prefix, work, generator = Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), sys.argv[3]
source, build, compiler = work / "my game", work / "my build", work / "my tools" / "ecc"

FILES = {
    "CMakeLists.txt": """cmake_minimum_required(VERSION 3.21)
project(game CXX)
find_package(ecc REQUIRED)
add_subdirectory(app)
add_subdirectory(kit)
""",
    "app/CMakeLists.txt": """add_executable(app main.cpp)
add_entity_sources(app Gong.es)
target_link_libraries(app PRIVATE kit)
""",
    "app/main.cpp": """#include "Gong.h"
#include "new parts/Bell.h"
#include <es/world.h>
int main() { es::World().create<CGong>()->Initialize(); }
""",
    "app/Gong.es": """3
uses "old/Bell";
class CGong : CBell { procedures: Boom() : CBell::Ring { CPrintF("gong\\n"); return EReturn(); } };
""",
    "kit/CMakeLists.txt": """add_library(kit STATIC)
add_entity_sources(kit old/Bell.es)
add_entity_sources(kit "new parts/Bell.es" WARNINGS all error)
add_library(classic STATIC EXCLUDE_FROM_ALL)
add_entity_sources(classic old/Bell.es "new parts/Bell.es" TARGET se1 DIALECT enhanced)
""",
    "kit/old/Bell.es": """1
class CBell : CRationalEntity {
properties:
procedures:
  Ring() { return EReturn(); }
  Main() { autocall Ring() EReturn; CPrintF("done\\n"); return; }
};
""",
    "kit/new parts/Bell.es": "2\nclass CNewBell : CEntity { procedures: Main() { return; } };\n",
}


def cmake(*arguments, succeeds=True):
    result = subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert (result.returncode == 0) == succeeds, result.stdout
    return result.stdout


def wait_for_the_clock():
    """Until a file that is written now is newer than all that have been."""
    probe = work / "clock"
    probe.touch()
    before = probe.stat().st_mtime_ns
    while probe.stat().st_mtime_ns == before:
        time.sleep(0.005)
        probe.touch()


def edit(name, old, new):
    wait_for_the_clock()
    text = (source / name).read_text()
    assert old in text
    (source / name).write_text(text.replace(old, new))


def rebuild(step, *, compiled, generated=None, prints=None, config="Debug"):
    output = cmake("--build", build, "--config", config)
    objects = re.findall(r"Building CXX object .*/(\w+)\.cpp\.o", output)
    assert sorted(name for name in objects if "_entities" not in name) == sorted(compiled), f"{step}:\n{output}"
    assert generated in (None, output.count("Compiling entity")), f"{step}:\n{output}"
    again = cmake("--build", build, "--config", config)
    assert not re.search("Building|Compiling|Listing|Linking", again), f"{step}, a second time:\n{again}"
    if prints:
        program = build / "app" / (config if "Multi" in generator else "") / "app"
        assert subprocess.run([program], check=True, capture_output=True, text=True).stdout.split() == prints, step


def fails(step, message, *target):
    for _ in range(2):
        output = cmake("--build", build, "--config", "Debug", *target, succeeds=False)
        assert message in output, f"{step}:\n{output}"


shutil.rmtree(work, ignore_errors=True)
for name, text in FILES.items():
    (source / name).parent.mkdir(parents=True, exist_ok=True)
    (source / name).write_text(text)
compiler.parent.mkdir()
shutil.copy(prefix / "bin" / "ecc", compiler)
cmake("-S", source, "-B", build, "-G", generator, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DECC_EXECUTABLE={compiler}")

rebuild("the first build", compiled=["Gong", "main", "Bell", "Bell"], generated=3, prints=["gong", "done"])
edit("app/Gong.es", '"gong', '"GONG')
rebuild("a procedure's body", compiled=["Gong"], generated=1, prints=["GONG", "done"])
edit("kit/old/Bell.es", 'CPrintF("done', '\n  if (en_ulID == 9) { autowait(1.0f); }\n  CPrintF("DONE')
rebuild("a new wait in a base class", compiled=["Bell"], prints=["GONG", "DONE"])
edit("kit/old/Bell.es", "properties:", "properties: 1 FLOAT m_fPitch = 1.0f,")
rebuild("a base class's layout", compiled=["Gong", "main", "Bell"], prints=["GONG", "DONE"])

edit("kit/old/Bell.es", "Ring", "Toll")
fails("a change that breaks a subclass in another directory", "'CBell' has no procedure 'Ring'")
edit("app/Gong.es", "Ring", "Toll")
cmake("--build", build, "--config", "Debug")
rebuild("its fix", compiled=[], generated=0, prints=["GONG", "DONE"])

wait_for_the_clock()
os.utime(compiler)
rebuild("a new ecc that writes the same", compiled=[], generated=3)
for ending, compiled in (("cpp", ["Gong"]), ("h", ["Gong", "main"])):
    wait_for_the_clock()
    (build / "app" / "app.entities" / f"Gong.{ending}").unlink()
    rebuild(f"a deleted .{ending}", compiled=compiled, generated=1)

edit("kit/new parts/Bell.es", "2", "1")
fails("an id of the other call", "class id 1 is already used by Bell.es")
fails("the same on se1", "class id 1 is already used by Bell.es", "--target", "classic_entities_ids")
edit("kit/new parts/Bell.es", "1", "2")
cmake("--build", build, "--config", "Debug")
subprocess.run([compiler, source / "app" / "Gong.es"], check=True)
edit("app/Gong.es", "GONG", "GONG")
fails("a header left beside the script", "may be included in place of")
(source / "app" / "Gong.h").unlink()

(source / "app" / "Gong.es").rename(source / "app" / "Drum.es")
edit("app/CMakeLists.txt", "Gong.es", "Drum.es")
fails("the header of a renamed script", "Gong.h")
(source / "app" / "Drum.es").rename(source / "app" / "Gong.es")
edit("app/CMakeLists.txt", "Drum.es", "Gong.es")
cmake("--build", build, "--config", "Debug")
rebuild("its old name", compiled=[], generated=0, prints=["GONG", "DONE"])
if "Multi" in generator:
    rebuild("another configuration", compiled=["Gong", "main", "Bell", "Bell"], prints=["GONG", "DONE"], config="Release")
    rebuild("the first one again", compiled=[])

# Depfiles still name the old file of a base class.
(source / "kit" / "old" / "Bell.es").rename(source / "kit" / "old" / "string.es")
edit("kit/CMakeLists.txt", "kit old/Bell.es", "kit old/string.es BASE_DIR old")
edit("kit/CMakeLists.txt", "classic old/Bell.es", "classic old/string.es")
edit("app/Gong.es", 'uses "old/Bell";', 'uses "string";')
edit("app/main.cpp", "int main()", '#include <string.h>\n#include "string.h"\nauto *length = &strlen;\nint main()')
cmake("--build", build, "--config", "Debug")
rebuild("a base that is renamed to string.es", compiled=[], generated=0, prints=["GONG", "DONE"])
edit("kit/CMakeLists.txt", "TARGET se1", "BASE_DIR old TARGET se1")
assert "the header of string.es hides" in cmake(build)

edit("app/CMakeLists.txt", "Gong.es", "Gong.es OUTPUT_DIR ${CMAKE_CURRENT_SOURCE_DIR}/made")
own_header = source / "app" / "made" / "Gong.h"
own_header.parent.mkdir()
own_header.write_text("struct Mine;\n")
assert "no Ecc wrote" in cmake(build, succeeds=False)
own_header.write_text("")
cmake(build)
own_header.write_text("struct Mine;\n")
edit("app/CMakeLists.txt", "/made", "/elsewhere")
cmake(build)
assert own_header.read_text() == "struct Mine;\n", "a person's file was taken for a stale output"
