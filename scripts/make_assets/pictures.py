"""The images: a game's display, a logo and a flipbook."""

import math

import numpy as np

from .canvas import Canvas, Field, Point, gradient, rgb

# Each letter is strokes in a box 2 wide and 4 high.
LETTERS: dict[str, list[list[Point]]] = {
    "A": [[(0, 4), (0, 0.7), (0.7, 0), (1.3, 0), (2, 0.7), (2, 4)], [(0, 2.4), (2, 2.4)]],
    "E": [[(2, 0), (0, 0), (0, 4), (2, 4)], [(0, 2), (1.5, 2)]],
    "F": [[(2, 0), (0, 0), (0, 4)], [(0, 2), (1.5, 2)]],
    "G": [[(2, 0), (0.6, 0), (0, 0.6), (0, 3.4), (0.6, 4), (2, 4), (2, 2), (1.2, 2)]],
    "P": [[(0, 4), (0, 0), (1.4, 0), (2, 0.6), (2, 1.7), (1.4, 2.3), (0, 2.3)]],
    "R": [[(0, 4), (0, 0), (1.4, 0), (2, 0.6), (2, 1.6), (1.4, 2.2), (0, 2.2)], [(1, 2.2), (2, 4)]],
    "T": [[(0, 0), (2, 0)], [(1, 0), (1, 4)]],
    "X": [[(0, 0), (2, 4)], [(2, 0), (0, 4)]],
}


def lettering(canvas: Canvas, text: str, corner: Point, unit: Point, weight: float,
              slant: float = 0) -> Field:
    strokes = [
        canvas.line([(corner[0] + (3.3 * i + x + slant * (4 - y)) * unit[0],
                      corner[1] + y * unit[1]) for x, y in stroke], weight)
        for i, letter in enumerate(text) for stroke in LETTERS[letter]]
    shape: Field = np.min(strokes, axis=0)
    return shape


def hud() -> bytes:
    """A gunsight and gauges for a frame of 640 by 360."""
    canvas = Canvas(640, 360)
    shapes = [lettering(canvas, "TARGET", (25, 22), (3.5, 3), 2)]
    for side in (-1, 1):
        for up in (-1, 1):
            x, y = 384 + 62 * side, 196 + 62 * up
            shapes.append(canvas.line([(x - 16 * side, y), (x, y), (x, y - 16 * up)], 2))
        shapes.append(canvas.line([(384 + 54 * side, 196), (384 + 72 * side, 196)], 2))
    shapes += [canvas.line([(25 + 8 * i, 53), (29 + 8 * i, 43)], 3) for i in range(9)]
    shapes += [canvas.line([(560 + 11 * i, 322), (560 + 11 * i, 336)], 6) for i in range(6)]
    shape = np.min(shapes, axis=0)
    canvas.paint(shape - 1, rgb("04161c"), 0.6)
    canvas.paint(shape, rgb("8ff4e0"))
    return canvas.png()


def logo() -> bytes:
    canvas = Canvas(384, 192)
    letters = lettering(canvas, "PFX", (40, 40), (32.5, 28), 30, slant=0.18)
    canvas.paint(letters - 7, rgb("2a1250"))
    canvas.paint(letters, gradient("38d8ff", "b040ff", (canvas.y - 30) / 130))
    canvas.paint(np.maximum(letters + 3, canvas.y - 84 + 0.04 * canvas.x), rgb("ffffff"), 0.22)
    return canvas.png()


def coin() -> bytes:
    """Half a turn of a coin, in 4 by 3 cells of 64 pixels. Its two faces are alike."""
    canvas = Canvas(256, 192)
    for frame in range(12):
        angle = math.pi * (frame + 0.5) / 12
        width = abs(math.cos(angle))
        lean = math.copysign(3.5 * math.sin(angle), math.cos(angle))
        x, y = canvas.x - 64 * (frame % 4) - 32, canvas.y - 64 * (frame // 4) - 32

        def oval(across: Field, radius: float) -> Field:
            reach = np.hypot(across / width, y) + 1e-9
            slope = np.hypot(across / width**2, y) / reach + 1e-9
            distance: Field = (reach - radius) / slope
            return distance

        edge = oval(np.maximum(np.abs(x) - abs(lean), 1e-3), 28)
        canvas.paint(edge - 1.5, rgb("6b3a05"))
        canvas.paint(edge, gradient("e09a18", "a85e08", y / 56 + 0.5))
        x = x - lean
        light = (x / width + y) / 80 + 0.5
        canvas.paint(oval(x, 28), gradient("fff3a8", "eda418", light))
        canvas.paint(oval(x, 21), gradient("d98c10", "ffd648", light))
        diamond = (np.abs(x) / width + 0.7 * np.abs(y) - 11) * width
        canvas.paint(diamond - width, rgb("b87008"))
        canvas.paint(diamond, gradient("ffffe0", "ffc830", 2 * light - 0.5))
    return canvas.png()
