"""Reading a sheet back, as an engine would."""

import json

import numpy

from support import ProgramTest


class SheetTest(ProgramTest):
    def scene(self, fields):
        emitters = [{"name": f"e{i}", **own} for i, own in enumerate(fields.get("emitters", []))]
        self.write("fx.yaml", json.dumps({**fields, "emitters": emitters}))

    def sheet(self, scene, *options, out="out/fx.png"):
        """Bakes a scene, and gives the JSON."""
        self.scene(scene)
        self.said = self.pfx("sheet", "fx.yaml", "-o", out, *options).stderr
        return self.metadata(out)

    def refusal(self, scene, *options, out="out/fx.png"):
        """What is said of a bake that must write nothing."""
        self.scene(scene)
        before = self.files()
        said = self.pfx("sheet", "fx.yaml", "-o", out, *options, code=2).stderr
        self.assertEqual(self.files(), before)
        return said

    def metadata(self, image):
        return json.loads((self.dir / image).with_suffix(".json").read_text())

    def cells(self, data, animation="fx", image="color", folder="out"):
        """Each of its frames, untrimmed, with its entry."""
        page = self.pixels(f"{folder}/{data['meta']['images'][image]}")
        result = []
        for name in data["animations"][animation]:
            entry = data["frames"][name]
            size, kept, area = entry["sourceSize"], entry["spriteSourceSize"], entry["frame"]
            cell = numpy.zeros((size["h"], size["w"], 4), int)
            cell[kept["y"]:, kept["x"]:][:kept["h"], :kept["w"]] = (
                page[area["y"]:, area["x"]:][:area["h"], :area["w"]])
            result.append((cell, entry))
        return result


def extent(cell):
    """Left, top, right and bottom of what shows, in pixels."""
    rows, columns = numpy.nonzero(cell[..., 3])
    return numpy.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def centre(cell):
    """Of its alpha, in pixels from the top left."""
    rows, columns = numpy.indices(cell.shape[:2]) + 0.5
    return numpy.array([(columns * cell[..., 3]).sum(), (rows * cell[..., 3]).sum()]
                       ) / cell[..., 3].sum()


def pivot_of(entry):
    size = entry["sourceSize"]
    return numpy.array([entry["pivot"]["x"] * size["w"], entry["pivot"]["y"] * size["h"]])


def outside(cell, corners):
    """How many pixels that show are not wholly within a clockwise polygon."""
    places = numpy.argwhere(cell.any(axis=2))[:, ::-1]
    points = (places[:, None] + [[0, 0], [1, 0], [0, 1], [1, 1]])[:, :, None] - numpy.array(corners)
    sides = numpy.roll(corners, -1, axis=0) - corners
    inward = numpy.cross(sides / numpy.linalg.norm(sides, axis=1, keepdims=True), points)
    return int((inward < -0.02).any(axis=(1, 2)).sum())
