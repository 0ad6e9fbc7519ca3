"""Checks what each installed C++ compiler says about types that are not values.

Each must give one message, at the line of the script, that says what to write.
"""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

COMPILERS = ("g++", "clang++", "clang++-14", "clang++-19")
PRELUDE = """
#include <es/script.h>
#include <es/values.h>
#include <list>
#include <memory>
#include <unordered_map>
struct Plain { int x; };
struct Deep { std::vector<Deep> more; std::optional<std::pair<int, CEntity *>> bad; };
ES_FIELDS(Deep, more, bad)
struct Fixed { const int x = 0; };
ES_FIELDS(Fixed, x)
class Unseen;
"""
REFUSED = {
    "std::unordered_map<int, int>": "write std::map or std::set",
    "std::vector<std::unordered_map<int, int>>": "write std::map or std::set",
    "CEntity *": "write es::Ref<T> for an entity",
    "std::map<int, Deep>": "write es::Ref<T> for an entity",
    "std::vector<std::unique_ptr<int>>": "or hold the value itself",
    "Plain": "write ES_FIELDS(Type, member...)",
    "std::array<std::deque<Plain>, 2>": "write ES_FIELDS(Type, member...)",
    "std::set<CEntityPointer>": "write es::Ref<CEntity> for the key",
    "es::Ref<Unseen>": "name the file of the class with uses",
    "std::optional<Fixed>": "no const members",
    "std::list<int>": "write std::string, array, vector",
}


def messages(compiler: str, build: Path, source: str) -> tuple[int, list[str]]:
    command = [compiler, "-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"]
    result = subprocess.run([*command, f"-I{build}/include", "-xc++", "-"], input=source, text=True, capture_output=True)
    return result.returncode, re.findall(r"^\S+ (?:error|warning): .*", result.stderr, re.MULTILINE)


def errors_are_right(compiler: str, build: Path) -> bool:
    source = PRELUDE + "struct Boss : CEntity {\n"
    source += "".join(f"  {kind} p{line};\n" for line, kind in enumerate(REFUSED, 1)) + '};\n#line 1 "Boss.es"\n'
    for line in range(1, len(REFUSED) + 1):
        source += f"ES_DETAIL_REQUIRE_VALUE(decltype(Boss::p{line}), \"the property 'p{line}'\"); "
        source += f"es::Property entry{line} = es::detail::property<&Boss::p{line}>({{.type = es::PropertyType::Custom}});\n"
    found = messages(compiler, build, source)[1]
    right = len(found) == len(REFUSED) and all(
        message.startswith(f"Boss.es:{line}:") and f"the property 'p{line}'" in message and advice in message
        for line, (message, advice) in enumerate(zip(found, REFUSED.values(), strict=False), 1))
    if not right:
        print(compiler, *found, sep="\n")
    return right


def warning_is_right(compiler: str, build: Path) -> bool:
    status, found = messages(compiler, build, """#include <es/script.h>
        struct Stun { std::string fine; CEntity *x; };
        #line 1 "Boss.es"
        ES_DETAIL_WARN_IF_UNSAVABLE(decltype(Stun::fine), "the member 'fine' of Stun");
        ES_DETAIL_WARN_IF_UNSAVABLE(decltype(Stun::x), "the member 'x' of Stun");
        """)
    right = status == 0 and len(found) == 1 and re.match(r"Boss.es:2:.* warning: .*'x' of Stun cannot be saved", found[0])
    if not right:
        print(compiler, *found, sep="\n")
    return bool(right)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    build = parser.parse_args().build
    installed = [name for name in COMPILERS if shutil.which(name)]
    print("checking", *installed)
    results = [check(name, build) for name in installed for check in (errors_are_right, warning_is_right)]
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
