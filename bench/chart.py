"""Draws the chart of docs/performance.md from the ratios with which runtime_bench ends, read from standard input."""

import re
import sys

from matplotlib.figure import Figure

# The benchmark, its peer, and what the chart calls the pair.
BARS = [
    ("crowd/ecc/10000", "crowd/coroutines_on_wheel/10000", "Wake-up, mixed crowd of 10,000"),
    ("crowd/ecc/50000", "crowd/coroutines_on_wheel/50000", "Wake-up, mixed crowd of 50,000"),
    ("timers/ecc/10000", "timers/coroutines_on_wheel/10000", "Wake-up, 10,000 with fixed periods"),
    ("timers/ecc/50000", "timers/coroutines_on_wheel/50000", "Wake-up, 50,000 with fixed periods"),
    ("traits/fresh/100000", "traits/vector/100000", "Trait pass, 100,000 as made"),
    ("traits/churned/100000", "traits/vector/100000", "Trait pass, 100,000 after churn"),
]


def main() -> None:
    found = re.findall(r"(?m)^(\S+) takes ([\d.]+) times as long as (\S+)$", sys.stdin.read())
    ratios = {(subject, peer): float(ratio) for subject, ratio, peer in found}
    if missing := [subject for subject, peer, _ in BARS if (subject, peer) not in ratios]:
        raise SystemExit(f"the input has no ratio for {', '.join(missing)}")
    figure = Figure(figsize=(7.5, 3), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh([title for _, _, title in BARS], [ratios[subject, peer] for subject, peer, _ in BARS], color="#4a7fb5")
    axes.bar_label(bars, fmt="%.2f", label_type="center", color="white")
    axes.axvline(1, color="black", linewidth=1)
    axes.invert_yaxis()
    axes.set_xlabel("ecc's time, where 1 is coroutines on a wheel, or a loop over a vector")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(sys.argv[1], dpi=110)


if __name__ == "__main__":
    main()
