"""Writes scenes/dot.png, the sprite that both programs draw: white, with alpha (1 - r^2)^2."""

from pathlib import Path

import numpy as np
from PIL import Image

SIDE = 64


def main() -> None:
    axis = (np.arange(SIDE) + 0.5) / SIDE * 2 - 1
    falloff = np.clip(1 - axis[:, None] ** 2 - axis ** 2, 0, 1) ** 2
    pixels = np.full((SIDE, SIDE, 4), 255, np.uint8)
    pixels[..., 3] = np.rint(255 * falloff)
    Image.fromarray(pixels).save(Path(__file__).parent / "scenes" / "dot.png", optimize=True)


if __name__ == "__main__":
    main()
