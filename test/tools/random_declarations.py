"""Random procedures that declare and use names in the forms that a reader of tokens could mistake."""

import re
from dataclasses import dataclass

from random_programs import FlowProgram, braced

SUPPORT = """
#include <cstddef>
#include <type_traits>
#define LIVE 1
#define TRIPLE 1, 2, 3
#define WORD "abcde"
#define INTEGER INDEX
#define SHARED static
#define DECLARE(name, value) INDEX name = value
#define TWICE(value) ((value) * 2)
#define NOTHING(value)
namespace {
namespace tones { enum Tone { LOW, HIGH = 127 }; }
typedef INDEX Pair[2];
struct Point { INDEX x, y; };
template <int N> struct Box { static const int value = N; };
template <int N> const int Box<N>::value;
[[maybe_unused]] INDEX g_a = 11, g_b = 12, g_turn = 0;
[[maybe_unused]] INDEX Next() { return ++g_turn % 50; }
[[maybe_unused]] INDEX Same(INDEX i) { return i; }
[[maybe_unused]] void Put(INDEX *pi, INDEX i) { *pi = i; }
}
"""


@dataclass(frozen=True)
class Form:
    """`@` is the name, `$` a value known only at run time, `?` a small constant and `~` a fresh suffix.

    A use in parentheses cannot be assigned to.
    """

    text: str
    use: str = "@"
    needs_frame: bool = True


FORMS = [
    Form("INDEX @ = $;"),
    Form("INDEX @($);"),
    Form("INDEX @{$};"),
    Form("INDEX (@) = $;"),
    Form("INDEX @; @ = $;"),
    Form("INDEX @; Put(&@, $);"),
    Form("INDEX t~ = $, @ = t~ + 1;"),
    Form("INDEX *p~ = &g_turn, @ = *p~ % 7;"),
    Form("auto @ = $;"),
    Form("unsigned char @ = $;"),
    Form("long long @ = $;", "((INDEX)@)"),
    Form("alignas(64) INDEX @ = $;", "(@ + (INDEX)((size_t)&@ % 64))"),
    Form("const INDEX @ = $;", "(@)"),
    Form("const INDEX @ = ?;", "(Box<@>::value)"),
    Form("const INDEX @ = ?;", "((INDEX)sizeof(char[@]))"),
    Form("const INDEX t~ = ?; INDEX @[t~] = {$};", "(@[0] + (INDEX)sizeof(@))"),
    Form("INDEX @[] = {TRIPLE, $};", "@[sizeof(@) / sizeof(@[0]) - 1]"),
    Form("INDEX @[] = {1,\n#if LIVE\n2, 3,\n#else\n4,\n#endif\n$};", "(@[1] + (INDEX)sizeof(@))"),
    Form("INDEX @[][2] = {1, 2, 3, $};", "@[sizeof(@) / sizeof(@[0]) - 1][1]"),
    Form("char @[] = WORD;", "(@[1] + (INDEX)sizeof(@))"),
    Form("Pair @ = {$, 2};", "@[0]"),
    Form("tones::Tone @ = (tones::Tone)($);", "((INDEX)@)"),
    Form("INTEGER @ = $;"),
    Form("DECLARE(@, $);"),
    Form("NOTHING(1) INDEX @ = $;"),
    Form("INDEX t~ = $; decltype(t~) @ = t~; t~++;", "(@ + t~)"),
    Form("short @ = $;", "(@ + (INDEX)sizeof(decltype(@)) + std::is_reference_v<decltype(@)>)"),
    Form("\n#if LIVE\nINDEX @ = $;\n#else\nchar @ = 1;\n#endif\n", "(@ + (INDEX)sizeof(@))"),
    Form("\n#ifndef LIVE\nconst INDEX @ = 2;\n#else\nconst INDEX @ = ?;\n#endif\n", "(@)"),
    Form("typedef short T~; T~ @ = $;", "(@ + (INDEX)sizeof(T~))"),
    Form("enum E~ { A~ = ?, B~ = 100 }; E~ @ = A~;", "(@ + B~)"),
    Form("INDEX @ = $;", "([&] { return @; }())"),
    Form("INDEX @ = $;", "([=] { return @ + 1; }())"),
    Form("static INDEX @ = $;", needs_frame=False),
    Form("static INDEX @ = Next();", needs_frame=False),
    Form("static INDEX @($);", needs_frame=False),
    Form("static auto @ = $;", needs_frame=False),
    Form("static INDEX t~ = Next(), @ = t~ + $;", needs_frame=False),
    Form("static Point @ = {$, Next()};", "@.x", needs_frame=False),
    Form("SHARED INDEX @ = $;", needs_frame=False),
    Form("constexpr INDEX @ = ?;", "(Box<@>::value)", needs_frame=False),
    Form("enum { @ = ? };", "(@)", needs_frame=False),
    Form("using @ = char[?];", "((INDEX)sizeof(@))", needs_frame=False),
    Form("struct @ { static INDEX Turn() { static INDEX i = ?; return i++ % 9; } };", "(Same(@::Turn()) * 0)", False),
]

# Statements that look like declarations of `@`, or hide a use of it.
USES = [
    'CPrintF("%d\\n", g_turn >= 0 ? g_b * @ : 0);',
    'CPrintF("%d\\n", TWICE(@));',
    'CPrintF("%d\\n", g_b & @);',
    'CPrintF("%d\\n", g_b < @ && @ > g_turn);',
    'CPrintF("%d\\n", (INDEX)offsetof(Point, y) + @);',
    'CPrintF("%d\\n", [](INDEX a, INDEX b) { INDEX d = a + b; return d; }(@, 1));',
    'CPrintF("%d\\n", Point{.x = 1, .y = @}.y);',
    "Same(@);",
    "g_turn++, Same(@);",
]


class DeclarationProgram(FlowProgram):
    """Control flow with waits, whose names shadow each other, members and globals."""

    support = SUPPORT
    NAMES = ["a", "b", "d", "x", "g_a", "m_i0", "m_i1"]

    def __init__(self, seed, keeps_locals):
        self.forms = [form for form in FORMS if keeps_locals or not form.needs_frame]
        super().__init__(seed, keeps_locals)

    def visible_names(self):
        return [*super().visible_names(), "g_a", "g_b"]

    def simple(self, names, exits):
        if self.rng.random() < 0.25:
            return [self.rng.choice(USES).replace("@", self.rng.choice(names))]
        return super().simple(names, exits)

    def declaration(self, names, own):
        self.serial += 1
        name = self.rng.choice([*self.NAMES, *[f"n{self.serial}"] * 3])
        if name in own:
            return [], names
        others = [other for other in names if not re.search(rf"(?<!\.)\b{name}\b", other)]
        form = self.rng.choice(self.forms)
        parts = {"@": name, "$": self.value(others), "?": str(self.rng.randint(1, 9)), "~": str(self.serial)}
        text, use = (re.sub("[@$?~]", lambda match: parts[match[0]], part) for part in (form.text, form.use))
        if self.keeps_locals and self.rng.random() < 0.05:
            # C++ lets only an inner block declare the condition's name again.
            head = f"for (INDEX k{self.serial} = 2; INDEX {name} = k{self.serial}--;)"
            return braced(head, braced("", self.block(3, [*others, name], ()))), names
        if self.keeps_locals and self.rng.random() < 0.05:
            cases = [f"case 0: INDEX {name};", f"{name} = 1; autowait(0.05f);", f"default: {name} = {self.value(others)};"]
            return braced(f"switch ({self.value(others)} % 2)", cases + ["autowait(0.05f);", f'CPrintF("%d\\n", {name});']), names
        own.add(name)
        return text.split("\n"), [*others, use, use]
