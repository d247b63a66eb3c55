"""A small painter. A shape is its signed distance in pixels, negative inside."""

import struct
import zlib
from typing import Sequence

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float64]
Point = tuple[float, float]


def rgb(code: str) -> Field:
    return np.array([channel / 255 for channel in bytes.fromhex(code)])


def gradient(start: str, end: str, share: Field) -> Field:
    return rgb(start) + (rgb(end) - rgb(start)) * np.clip(share, 0, 1)[..., None]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.x: Field = np.tile(np.arange(width) + 0.5, (height, 1))
        self.y: Field = np.tile(np.arange(height)[:, None] + 0.5, (1, width))
        self.premultiplied: Field = np.zeros((height, width, 4))

    def circle(self, centre: Point, radius: float) -> Field:
        distance: Field = np.hypot(self.x - centre[0], self.y - centre[1]) - radius
        return distance

    def line(self, points: Sequence[Point], width: float) -> Field:
        distance: Field = np.full_like(self.x, np.inf)
        for (ax, ay), (bx, by) in zip(points, points[1:]):
            x, y, dx, dy = self.x - ax, self.y - ay, bx - ax, by - ay
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            distance = np.minimum(distance, np.hypot(x - along * dx, y - along * dy))
        return distance - width / 2

    def paint(self, shape: Field, color: Field, opacity: float = 1) -> None:
        alpha = opacity * np.clip(0.5 - shape, 0, 1)[..., None]
        self.premultiplied *= 1 - alpha
        self.premultiplied[..., :3] += alpha * color
        self.premultiplied[..., 3:] += alpha

    def png(self) -> bytes:
        def chunk(kind: bytes, data: bytes) -> bytes:
            checksum = zlib.crc32(kind + data)
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

        straight = self.premultiplied.copy()
        straight[..., :3] /= np.maximum(straight[..., 3:], 1e-9)
        pixels = np.rint(np.clip(straight, 0, 1) * 255).astype(np.uint8)
        height, width = self.x.shape
        rows = b"".join(b"\0" + row.tobytes() for row in pixels)
        return (b"\x89PNG\r\n\x1a\n"
                + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
                + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))
