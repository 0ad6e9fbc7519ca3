# ruff: noqa: F821 (lit defines `config` and `lit_config`)
import os
import shutil
import sys

import lit.formats

build = lit_config.params["build"]
cxx = lit_config.params["cxx"]
source = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))

config.name = "ecc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".es", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.join(source, "test", "lit")
config.test_exec_root = os.path.join(build, "test", "lit")
config.environment["PATH"] = os.pathsep.join([f"{build}/bin", lit_config.params["llvm"], os.environ["PATH"]])
config.environment["CXX"] = cxx
config.environment["ECC_CACHE_DIR"] = os.path.join(build, "test", "run-cache")
if "-fsanitize" not in cxx:
    config.available_features.add("uninstrumented")
if lit_config.params["arena"] == "1":
    config.available_features.add("arena")
config.available_features.update(tool for tool in ("nvim", "dot", "ccache") if shutil.which(tool))
if shutil.which("clangd") or shutil.which("clangd-19"):
    config.available_features.add("clangd")

config.substitutions += [
    # The test's own program, from the batch that test/tools/batch.py builds.
    ("%native", f"'{build}/test/native_programs' '%s' --stamp="),
    ("%se1", f"'{build}/test/se1_programs' '%s'"),
    # The whole output must be the CHECK lines.
    ("%exactly", "FileCheck '%s' --match-full-lines --implicit-check-not={{.}}"),
    # Drives the language server with the test's own lines that start with "LSP:".
    ("%lsp", f"sed -n 's/^LSP: //p' '%s' | '{sys.executable}' -B '{source}/test/tools/lsp_client.py'"),
    ("%cxx", cxx),
    ("%python", f"'{sys.executable}' -B"),
    ("%build", build),
    ("%root", source),
]

# test/wine/run.sh runs the tests with ecc.exe.
under_wine = "windows" in lit_config.params
# The rest of the test needs links, devices, permissions or names that Windows does not have.
config.substitutions.append(("%only_posix_from_here", "exit 0" if under_wine else "true"))
# Wine itself needs more.
config.substitutions.append(("%limit_memory", "true" if under_wine else "ulimit -s 1024 && ulimit -v 1048576"))
# For a test that moves the program.
config.substitutions += [
    ("%program", f"{build}/package/bin/ecc.exe" if under_wine else f"{build}/bin/ecc"),
    ("%start", "wine" if under_wine else ""),
    ("%exe", ".exe" if under_wine else ""),
]
if under_wine:
    config.available_features.add("wine")
    # ecc.exe cannot run the programs of Linux.
    config.available_features -= {"dot", "clangd"}
    del config.environment["CXX"]
    headers = f"'{build}/package/include'"
    config.substitutions += [
        ("%windows", lit_config.params["windows"]),
        ("%linux", lit_config.params["linux"]),
        ("%mingw", f"x86_64-w64-mingw32-g++-posix -std=c++20 -static -I{headers} -I{headers}/es/prologue"),
    ]
