"""Writes inputs that are at or past ecc's limits into a folder."""

import sys
from pathlib import Path


def entity(procedures, functions="", block=""):
    return (
        f"1\n%{{\n{block}%}}\nclass CLarge : CRationalEntity {{\nproperties:\n  1 INDEX m_i = 0,\n"
        f"functions:\n{functions}procedures:\n{procedures}}};\n"
    )


def main(body):
    return f"Main() {{\n{body}return;\n}}\n"


def numbered(pattern, count):
    return "".join(pattern.format(n) for n in range(count))


LONG = "x" * 10_000
STEP = "  m_i = m_i * 3 + {};\n"
FINE = {
    "many_lines": entity(
        numbered("P{}() {{\n" + "  m_i = m_i * 3 + 1;\n" * 95 + "  autowait(0.1f);\n  m_i++;\n  return;\n}}\n", 7000) + main("")
    ),
    "long_function": entity(main(""), functions=f"void Long(void) {{\n{numbered(STEP, 70_000)}}}\n"),
    "long_procedure": entity(main(numbered(STEP, 70_000))),
    "long_block": entity(main(""), block=numbered("static int i{} = 0;\n", 70_000)),
    "many_waits": entity(main(numbered("  INDEX i{0} = m_i; m_i += i{0}; if (m_i) {{ autowait(0.1f); }}\n", 20_000))),
    "one_line": entity(main(numbered("if (m_i == {}) return; autowait(0.1f); ", 20_000))),
    "else_chain": entity(main(numbered("  if (m_i == {}) {{ autowait(0.1f); }} else\n", 1000) + "  { m_i++; }\n")),
    "long_names": entity(
        f"P{LONG}() {{ INDEX i{LONG} = 0; m_i = i{LONG}; autowait(0.1f); return; }}\n" + main(f"jump P{LONG}();\n")
    ),
    "deep": entity(main("while (m_i) " * 125 + "if (m_i) " * 125 + "autowait(0.1f);\n")),
}
TOO_MUCH = {
    "deep_braces": entity(main("{" * 100_000 + "}" * 100_000)),
    "deep_parentheses": entity(main("m_i = " + "(" * 100_000 + "1" + ")" * 100_000 + ";")),
    "deep_statements": entity(main("if (m_i) " * 100_000 + "m_i++;")),
    "deep_conditionals": entity(main("#if 1\n" * 100_000 + "#endif\n" * 100_000)),
}

for kind, inputs in (("fine", FINE), ("too_much", TOO_MUCH)):
    folder = Path(sys.argv[1], kind)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in inputs.items():
        (folder / f"{name}.es").write_text(text)

chain = Path(sys.argv[1], "chain")
chain.mkdir(exist_ok=True)
for n in range(3000):
    (chain / f"C{n}.es").write_text(f'{n}\nuses "C{(n + 1) % 3000}";\nclass C{n} : C{(n + 1) % 3000} {{}};\n')

line = Path(sys.argv[1], "line")
line.mkdir(exist_ok=True)
for n in range(2000):
    uses = f'uses "L{n + 1}";' if n < 1999 else ""
    awaited = "EFrom1999" if n > 0 else "EFrom1999x"
    procedures = f"procedures: Main() {{ waitevent() {awaited}; return; }}"
    (line / f"L{n}.es").write_text(f"{n + 10}\n{uses}\nevent EFrom{n} {{}};\nclass CL{n} : CRationalEntity {{ {procedures} }};\n")

# Each of these is written at two sizes, so that a test can see how the output grows.
for count in (200, 800):
    folder = Path(sys.argv[1], f"growth{count}")
    folder.mkdir(exist_ok=True)
    chained = "".join(f"const INDEX c{n + 1} = c{n}; INDEX a{n}[c{n + 1}] = {{1}};\n" for n in range(count))
    uses = numbered("m_i += a{}[0];\n", count)
    macros = "#define M0 1\n" + "".join(f"#define M{n + 1} (M{n} + 1)\n" for n in range(count))
    strings = numbered('CTString a{0} = "x"; autowait(0.05f); if (a{0} == "y") break;\n', count)
    shapes = {
        "constants": entity(main(f"const INDEX c0 = 1;\n{chained}autowait(0.05f);\n{uses}")),
        "macros": entity(main(numbered("m_i += M{}; autowait(0.05f);\n", count)), block=macros),
        "releases": entity(main(f"while (TRUE) {{\n{strings}}}\n")),
    }
    for name, text in shapes.items():
        (folder / f"{name}.es").write_text(text)

events = numbered("event ENumber{} {{}};\n", 6000)
Path(sys.argv[1], "many_events.es").write_text(entity(main("waitevent() ENumbr5999;\n")) + events)
