"""A screenshot: its pixels, and the text that stands on the font's grid."""

import functools
import struct
import zlib
from dataclasses import dataclass
from pathlib import Path

FONT = Path(__file__).parents[3] / "src/gfx/font.txt"
GLYPH_WIDTH = 10
GLYPH_HEIGHT = 20
CANVAS_WIDTH = 640
CANVAS_HEIGHT = 480

Colour = tuple[int, ...]


@functools.cache
def _glyphs() -> dict[str, str]:
    """Maps each printable character's dots, as 0s and 1s in reading order, to the character."""
    glyphs = {}
    for band in FONT.read_text(encoding="utf-8").split("\n\n")[1:]:
        for label, *rows in zip(*(line.split() for line in band.splitlines())):
            character = chr(int(label[:2], 16))
            if character > " ":
                glyphs["".join(rows).replace(".", "0").replace("#", "1")] = character
    return glyphs


@functools.lru_cache(maxsize=4096)
def _read_cell(rgb: bytes) -> str:
    pixels = [rgb[at:at + 3] for at in range(0, len(rgb), 3)]
    for ink in set(pixels):
        character = _glyphs().get("".join("01"[pixel == ink] for pixel in pixels))
        if character:
            return character
    return " "


@dataclass(frozen=True, repr=False)
class Picture:
    """Pictures with the same pixels are equal."""

    width: int
    height: int
    rgb: bytes

    @staticmethod
    def from_ppm(ppm: bytes) -> "Picture":
        _, size, _, rgb = ppm.split(b"\n", 3)
        width, height = map(int, size.split())
        return Picture(width, height, rgb)

    def pixel(self, x: int, y: int) -> Colour:
        return tuple(self._span(x, y, 1))

    def colours(self) -> set[Colour]:
        return set(zip(self.rgb[0::3], self.rgb[1::3], self.rgb[2::3]))

    def crop(self, x: int, y: int, width: int, height: int) -> "Picture":
        rows = (self._span(x, row, width) for row in range(y, y + height))
        return Picture(width, height, b"".join(rows))

    def canvas(self) -> "Picture":
        """The game's 640x480, out of a screen that shows it centred at a whole multiple."""
        scale = min(self.width // CANVAS_WIDTH, self.height // CANVAS_HEIGHT)
        if scale == 0:
            return self
        width, height = CANVAS_WIDTH * scale, CANVAS_HEIGHT * scale
        left, top = (self.width - width) // 2, (self.height - height) // 2
        large = b"".join(self._span(left, y, width) for y in range(top, top + height, scale))
        small = bytearray(len(large) // scale)
        for channel in range(3):
            small[channel::3] = large[channel::3 * scale]
        return Picture(CANVAS_WIDTH, CANVAS_HEIGHT, bytes(small))

    def text(self) -> str:
        """The canvas as 24 lines. What is enlarged, or off the 10x20 grid, reads as blanks."""
        canvas = self.canvas()
        return "\n".join(
            "".join(
                _read_cell(canvas.crop(x, y, GLYPH_WIDTH, GLYPH_HEIGHT).rgb)
                for x in range(0, canvas.width - GLYPH_WIDTH + 1, GLYPH_WIDTH)
            ).rstrip()
            for y in range(0, canvas.height - GLYPH_HEIGHT + 1, GLYPH_HEIGHT)
        )

    def save(self, path: Path) -> None:
        """Writes a PNG file."""
        def chunk(body: bytes) -> bytes:
            return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

        rows = b"".join(b"\0" + self._span(0, y, self.width) for y in range(self.height))
        path.write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR" + struct.pack(">II5B", self.width, self.height, 8, 2, 0, 0, 0))
            + chunk(b"IDAT" + zlib.compress(rows))
            + chunk(b"IEND")
        )

    def _span(self, x: int, y: int, count: int) -> bytes:
        start = (y * self.width + x) * 3
        return self.rgb[start:start + count * 3]
