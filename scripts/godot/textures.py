"""The sprites of the scenes that check-godot writes. They are faint, so that they add up."""

from typing import Any

import numpy


def places(side: int) -> Any:
    """Y and X, from -1 to 1."""
    return numpy.mgrid[:side, :side] * 2 / (side - 1) - 1


def white(alpha: Any) -> Any:
    pixels = numpy.full((*alpha.shape, 4), 255, numpy.uint8)
    pixels[..., 3] = alpha
    return pixels


def in_four_colours(pixels: Any) -> Any:
    half = len(pixels) // 2
    pixels[:half, :half, 1:3] = pixels[:half, half:, 0] = pixels[half:, :half, 1] = 60
    return pixels


def bar(side: int, half_height: float) -> Any:
    """Its top right has most light."""
    y, x = places(side)
    return in_four_colours(
        white(numpy.where(abs(y) < half_height, 24 + 14 * x - 14 * y, 0) * (abs(x) < 0.9)))


def for_godot3() -> dict[str, Any]:
    return {"dot": white(16 * numpy.clip(1.4 * (0.9 - numpy.hypot(*places(32))), 0, 1)),
            "cells": bar(32, 0.4)}


def for_godot4() -> dict[str, Any]:
    """Godot 4 darkens some colours, and in 2D it rounds each sprite to 8 bits. So these are smaller
    and less faint. They are drawn at a texel a pixel, since engines differ in their mip levels."""
    dot = 64 * numpy.clip(5 * (0.35 - numpy.hypot(*places(16))), 0, 1)
    return {"dot": white(dot), "bar": bar(16, 0.15),
            "cells": in_four_colours(white(numpy.tile(dot, (2, 2))))}
