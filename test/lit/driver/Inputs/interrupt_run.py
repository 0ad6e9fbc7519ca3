"""Every process below ecc holds the pipe of its output, so the end of that shows that all of them are gone."""

import os
import signal
import subprocess
from pathlib import Path

Path("hang.es").write_text("""1
%{
#include <unistd.h>
%}
class CHang : CEntity { procedures: Main() { CPrintF("started\\n"); sleep(100); sleep(100); return; } };
""")
Path("tmp").mkdir()


def compiler(name, text):
    Path(name).write_text("#!/bin/sh\n" + text)
    Path(name).chmod(0o755)
    return f"./{name}"


def interrupt(signals, *options, cxx=os.environ["CXX"], launcher=()):
    environment = {**os.environ, "CXX": cxx, "TMPDIR": str(Path("tmp").resolve())}
    ecc = subprocess.Popen([*launcher, "ecc", "run", *options, "hang.es"], stdout=subprocess.PIPE, env=environment)
    assert ecc.stdout.readline() == b"started\n"
    for number in signals:
        ecc.send_signal(number)
    ecc.communicate(timeout=60)
    assert ecc.returncode == -signals[-1], (signals, options, ecc.returncode)
    assert not list(Path("tmp").iterdir()), "temporary files were left"


# Whoever runs the tests may be ignoring it.
signal.signal(signal.SIGHUP, signal.SIG_DFL)
# As g++ does, these leave the work to a process of their own.
slow = compiler("slow", "sleep 100 &\necho started\nwait\n")
stubborn = compiler("stubborn", "trap '' TERM\nsleep 100 &\necho started\nwait\n")
for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
    interrupt([number], cxx=slow)
interrupt([signal.SIGTERM], cxx=stubborn)
interrupt([signal.SIGHUP], "--watch", cxx=slow)
interrupt([signal.SIGHUP, signal.SIGTERM], cxx=slow, launcher=["nohup"])
interrupt([signal.SIGTERM])
interrupt([signal.SIGHUP], "--watch")
