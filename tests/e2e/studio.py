"""Small lit scenes, for the tests of shadows and passes."""

import json

import numpy

from support import ProgramTest

# One unit is 16 pixels, and the camera looks along -Z at the origin.
VIEW = {"size": [64, 64], "color_space": "linear", "duration": 1,
        "camera": {"height": 4, "position": [0, 0, 10]}}
PLACES = (numpy.arange(64) - 31.5) / 16
WALL = {"type": "plane", "size": 40, "orientation": [90, 0, 0]}


def to_linear(levels):
    share = levels / 255
    return numpy.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def sprite(name, position, size=1, **fields):
    return {"name": name, "position": position, "bursts": [{"count": 1}], "life": 9, "speed": 0,
            "size": size, "texture": "builtin:square", **fields}


def cloud(**fields):
    return sprite("cloud", [0, 0, 0], 0.7, bursts=[{"count": 300}], lit=True, self_shadow=1,
                  shape={"type": "sphere", "radius": 1.1}, texture="builtin:soft") | fields


def slab(size, position=(0, 0, 0), **fields):
    """Still gas, with an optical depth of `density` for each unit."""
    source = {"shape": {"type": "box", "size": size}, "position": position, "smoke": 1}
    return {"name": "gas", "size": 6, "resolution": 48, "sources": [source], "obstacles": [],
            "color": "white", "bounce": 0, "rim": 0, **fields}


def sun(*direction, **fields):
    return {"type": "directional", "direction": direction, "shadows": True, **fields}


def at(image, x, y):
    return image[int(32 - 16 * y), int(32 + 16 * x)]


class StudioTest(ProgramTest):
    def scene(self, **fields):
        self.write("s.yaml", json.dumps({**VIEW, **fields}))

    def light(self, *options, frame=0):
        """A frame's linear light on black, in its red channel."""
        self.pfx("s.yaml", "-o", "f.png", "--frames", frame, "--background", "black", *options)
        return to_linear(self.pixels("f.png")[..., 0])

    def film(self, *options):
        self.pfx("s.yaml", "-o", "film/", "--background", "black", *options)
        return numpy.array([to_linear(self.pixels(f"film/{name}")[..., 0])
                            for name in self.files("film")])
