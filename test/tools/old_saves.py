"""Rewrites a save as version 0.1 wrote it, without the chunks that have come since."""

import struct
import sys
import zlib
from pathlib import Path


def without_later_chunks(save):
    body, at = b"", 16
    while at < len(save) - 4:
        end = at + 8 + struct.unpack_from("<I", save, at + 4)[0]
        body += b"" if save[at : at + 1].islower() else save[at:end]
        at = end
    head = save[:12] + struct.pack("<I", len(body) + 20) + body
    return head + struct.pack("<I", zlib.crc32(head))


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_bytes(without_later_chunks(path.read_bytes()))
