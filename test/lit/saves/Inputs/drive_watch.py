"""Edits a script under `ecc run --watch`. Each step waits for a line of output, never for a length of time."""

import re
import signal
import subprocess
from pathlib import Path


def write(word, wait="autowait(0.05f);"):
    body = f'for (INDEX i = 0; ; i++) {{ CPrintF("{word} %d\\n", i); {wait} }}'
    Path("next").write_text(f"1\nclass CCounter : CRationalEntity {{ procedures: Main() {{ {body} }} }};\n")
    Path("next").replace("counter.es")


def expect(text):
    for line in ecc.stdout:
        lines.append(line)
        if text in line:
            return
    raise SystemExit(f"the output ended before '{text}':\n{''.join(lines)}")


# Only so that a hang fails the test instead of stalling the suite.
signal.signal(signal.SIGALRM, lambda *_: ecc.kill())
signal.alarm(600)
lines = []
write("first")
command = ["ecc", "run", "--watch", "--stamp", "--save", "last.sav", "counter.es"]
ecc = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
try:
    expect("first 2")
    write("broken", wait="autowait(;")
    expect("the build failed; the old code goes on")
    expect("] first")
    write("refused", wait="waitevent() EBegin;")
    expect("cannot reload, so the old code goes on")
    assert "CCounter #1 cannot resume" in lines[-1], lines[-1]
    expect("] first")
    write("unlinked", wait="void Absent(); Absent(); autowait(0.05f);")
    expect("cannot reload, so the old code goes on: undefined symbol")
    write("second")
    expect("] second")
    expect("] second")
finally:
    ecc.terminate()
lines += ecc.stdout.readlines()
assert ecc.wait() == 0 and Path("last.sav").exists(), "an interruption must end the run in order"
assert not list(Path().glob("ecc-run*")), "temporary folders were left"

counts = [(int(tick), int(count)) for tick, count in re.findall(r"\[(\d+)\] \w+ (\d+)", "".join(lines))]
assert counts == [(n, n) for n in range(len(counts))], "a tick was lost or repeated:\n" + "".join(lines)
