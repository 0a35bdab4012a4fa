"""EDIDs, the descriptions that screens give of themselves, for the kernel's drm.edid_firmware."""

import struct
from typing import Sequence

# CTA-861's codes for video formats.
VIC_640X480 = 1
VIC_720P60 = 4
VIC_1080I60 = 5
VIC_1080P60 = 16

HDMI_BLOCK = b"\x65\x03\x0c\x00\x10\x00"


def _sealed(block: bytes) -> bytes:
    block = block.ljust(127, b"\0")
    return block + bytes([-sum(block) % 256])


def edid(width: int, height: int, hertz: int = 60, *, analog: bool = False, vga: bool = False,
         formats: Sequence[int] = ()) -> bytes:
    """With this preferred mode. `vga` adds 640x480, and `formats` an HDMI extension with them."""
    blank_x, blank_y = 160, 30
    clock = (width + blank_x) * (height + blank_y) * hertz // 10_000
    timing = struct.pack("<H10B5xB", clock, width & 255, blank_x, width >> 8 << 4,
                         height & 255, blank_y, height >> 8 << 4, 48, 32, 0x34, 0, 0x1e)
    header = (b"\0" + b"\xff" * 6 + b"\0" + bytes(10)
              + bytes([1, 3, 0x0e if analog else 0x80, 0, 0, 0, 0x02]))
    established = bytes([0x20 if vga else 0, 0, 0])
    base = header.ljust(35, b"\0") + established + b"\x01" * 16 + timing
    if not formats:
        return _sealed(base)
    blocks = bytes([0x40 | len(formats), *formats]) + HDMI_BLOCK
    return (_sealed(base.ljust(126, b"\0") + b"\x01")
            + _sealed(bytes([0x02, 3, 4 + len(blocks), 0]) + blocks))


def television(width: int, height: int, hertz: int = 60) -> bytes:
    return edid(width, height, hertz, vga=True,
                formats=[VIC_1080P60, VIC_1080I60, VIC_720P60, VIC_640X480])
