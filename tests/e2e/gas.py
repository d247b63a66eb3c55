"""Small scenes with a volume, for the tests of volumes."""

import json

from support import ProgramTest

# One unit is 16 pixels and 10 cells, and a pixel's levels are those of linear light.
VIEW = {"size": [64, 64], "camera": {"height": 4}, "color_space": "linear", "duration": 1}
BALL = {"type": "sphere", "radius": 0.4}
PLUME = {"shape": BALL, "position": [0, -1.2, 0], "smoke": 1, "heat": 1, "fuel": 0.3}


def slab(size, position=(0, 0, 0), **values):
    return {"shape": {"type": "box", "size": size}, "position": position, "smoke": 1, **values}


def volume(*sources, **fields):
    return {"name": "gas", "size": 4, "resolution": 40, "sources": sources, **fields}


class GasTest(ProgramTest):
    def scene(self, *volumes, name="s.yaml", **fields):
        self.write(name, json.dumps({**VIEW, "volumes": volumes, **fields}))
        return name

    def states(self, *options):
        lines = self.pfx("inspect", "s.yaml", *options).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def amounts(self, frame, *options):
        return self.states("--frames", frame, *options)[0]["volumes"][0]

    def light(self, frame=0, *options):
        """A frame as premultiplied linear light and coverage, from 0 to 1."""
        self.pfx("s.yaml", "-o", "f.png", "--frames", frame, "--alpha", "premultiplied",
                 "--target-space", "linear", *options)
        levels = self.pixels("f.png") / 255
        color = levels[..., :3]
        color[:] = (color <= 0.04045) * color / 12.92 + (color > 0.04045) * (
            (color + 0.055) / 1.055) ** 2.4
        return levels
