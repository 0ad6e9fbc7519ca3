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
