"""The C++ compiler is behind a script that notes what it is asked to build."""

import os
import subprocess
from pathlib import Path

Path("cxx").write_text(f'#!/bin/sh\necho "$@" >> calls\nexec {os.environ["CXX"]} "$@"\n')
Path("cxx").chmod(0o755)
environment = {**os.environ, "CXX": "./cxx", "ECC_CACHE_DIR": "my $cache"}
for folder in ("first", "second/deep"):
    Path(folder).mkdir(parents=True)
Path("Bell.es").write_text("2\nclass CBell : CEntity { procedures: Main() { return; } };\n")
MAIN = """1
%{
#include "deep/word #1.h"
%}
uses "Bell";
class CMain : CRationalEntity { procedures: Main() { CPrintF("%s\\n", WORD); fflush(stdout); getchar(); return; } };
"""
Path("Main.es").write_text(MAIN)
header = Path("second/deep/word #1.h")
header.write_text('#define WORD "one"\n')
COMMAND = ["ecc", "run", "-Ifirst", "-Isecond", "Main.es"]


def kind_of(call):
    return "header" if "c++-header" in call else "object" if " -c " in call else "link"


def run(step, prints, builds, **variables):
    Path("calls").write_text("")
    result = subprocess.run(COMMAND, env={**environment, **variables}, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert result.stdout.split() == prints, (step, result.stdout, result.stderr)
    assert sorted(map(kind_of, Path("calls").read_text().splitlines())) == builds.split(), (step, Path("calls").read_text())
    return result.stderr


run("the first run", ["one"], "header link object object object")
run("nothing", ["one"], "")

before = header.stat()
header.write_text('#define WORD "two"\n')
os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
run("a header that keeps its size and its time", ["two"], "link object")

rival = Path("first/deep/word #1.h")
rival.parent.mkdir()
rival.write_text('#define WORD "three"\n#warning mind the gap\n')
assert "mind the gap" in run("a header that hides the former", ["three"], "link object")
assert "mind the gap" in run("a warning", ["three"], "object")

rival.write_text('#if __has_include("maybe.h")\n#define WORD "found"\n#else\n#define WORD "missed"\n#endif\n')
run("a question", ["missed"], "link object")
Path("maybe.h").touch()
run("its new answer", ["found"], "link object")

rival.write_text("#error broken\n")
for step in ("an error", "the same error"):
    assert "broken" in run(step, [], "object")
rival.unlink()
run("the former header", ["two"], "link object")

for program in Path("my $cache").glob("programs/*/program"):
    program.write_text("damaged")
run("a damaged program", ["two"], "link")
run("flags of the linker", ["two"], "link", LDFLAGS="-lm")

with subprocess.Popen(COMMAND, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
    assert other.stdout.readline() == "two\n"
    run("a run beside another", ["two"], "link object object object")
assert other.returncode == 0

Path("Main.es").write_text(MAIN.replace('uses "Bell";', "").replace('#include "', '#include "Bell.h"\n#include "'))
assert "Bell.h" in run("the header of a script that is no longer used", [], "object object" if os.cpu_count() > 1 else "object")

Path("Main.es").write_text(MAIN.replace('uses "Bell";', ""))
run("a cache that cannot be written", ["two"], "link object object", ECC_CACHE_DIR="Main.es/cache")
