"""Writes the sprites in scenes/ that all the programs draw."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

SIDE = 64


def save(name: str, grey: NDArray[np.float64], alpha: NDArray[np.float64]) -> None:
    pixels = np.rint(255 * np.dstack([grey, grey, grey, alpha])).astype(np.uint8)
    Image.fromarray(pixels).save(Path(__file__).parent / "scenes" / name, optimize=True)


def main() -> None:
    y, x = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE * 2 - 1
    inside = np.clip(1 - x ** 2 - y ** 2, 0, 1)
    save("dot.png", np.ones_like(x), inside ** 2)
    # Lumps of light and shade, which no formula of the radius describes.
    lumps = 0.5 + (np.sin(7 * x + 3 * np.sin(5 * y)) + np.sin(9 * y + 2 * np.cos(8 * x))) / 4
    save("puff.png", 0.75 + 0.25 * lumps.T, inside ** 1.5 * (0.4 + 0.6 * lumps))


if __name__ == "__main__":
    main()
