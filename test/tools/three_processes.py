"""Runs a host and two peers over ENet on loopback, the second joining halfway, and compares their worlds."""

import subprocess
import sys
from contextlib import ExitStack

program, ticks = sys.argv[1:]
with ExitStack() as stack:

    def start(*arguments):
        process = subprocess.Popen([program, *arguments], stdout=subprocess.PIPE, text=True)
        stack.callback(process.kill)
        return process

    host = start("host", ticks)
    address, port = host.stdout.readline().split()
    assert address == "127.0.0.1", address
    early = start("join", port, "early")
    assert host.stdout.readline() == "halfway\n"
    late = start("join", port, "late")
    results = [process.stdout.read() for process in (host, early, late)]
    print(*results, sep="", end="")
    assert [process.wait() for process in (host, early, late)] == [0, 0, 0]
    assert results[0].startswith(f"tick {ticks}, 3 players") and len(set(results)) == 1
