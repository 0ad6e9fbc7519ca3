"""Runs a language server under Wine for an editor outside it, which knows the files without their drive."""

import subprocess
import sys

server = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
while header := server.stdout.readline():
    server.stdout.readline()
    body = server.stdout.read(int(header.split(b":")[1])).replace(b"file:///Z:/", b"file:///")
    sys.stdout.buffer.write(b"Content-Length: %d\r\n\r\n" % len(body) + body)
    sys.stdout.buffer.flush()
sys.exit(server.wait())
