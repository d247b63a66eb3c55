"""Where things stand: pivots under a moving camera and on a mesh, and an effect that is turned."""

import json
import re
from xml.etree import ElementTree

import numpy

from support import ProgramTest

DOT = {"name": "dot", "bursts": [{"count": 1}], "life": 9, "speed": 0, "size": 0.5}
FLAT = {"size": [64, 64], "dimensions": 2, "duration": 0.5}


def centre(image, channel=3):
    """Of the light, in pixels from the top left."""
    weights = image[..., channel] * image[..., 3]
    return [(weights * (at + 0.5)).sum() / weights.sum()
            for at in numpy.indices(weights.shape)][::-1]


class MovingCamera(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", json.dumps({
            "size": [64, 48], "fps": 4, "duration": 1, "emitters": [DOT], "camera": {
                "position": {"keys": {0: [0, 0, 5], 1: [0, 0, 4]}},
                "target": {"keys": {0: [0, 0, 0], 1: [-1.3, 1.1, 0]}}}}))
        self.pfx("a.yaml", "-o", "frames/")
        self.places = [centre(self.pixels(f"frames/a_{frame:04}.png")) for frame in range(4)]
        self.assertGreater(self.places[3][0] - self.places[0][0], 10)

    def test_each_format_has_each_frame_s_pivot(self):
        self.pfx("sheet", "a.yaml", "-o", "a.png", "--pack", "--meta", "json,sparrow,css,godot")
        text = {kind: (self.dir / f"a.{kind}").read_text()
                for kind in ("json", "xml", "css", "tres")}
        frames = json.loads(text["json"])["frames"].values()
        found = {
            "json": [(64 * f["pivot"]["x"], 48 * f["pivot"]["y"]) for f in frames],
            "sparrow": [(float(e.get("pivotX")), float(e.get("pivotY")))
                        for e in ElementTree.fromstring(text["xml"])],
            "css": numpy.array(re.findall(r"{ transform-origin: (\S+)% (\S+)%", text["css"]),
                               float) * [0.64, 0.48]}
        # Godot centres a texture with its margin, and then adds the offset.
        offset = numpy.array(re.search(r"Vector2\((\S+), (\S+)\)", text["tres"]).groups(), float)
        boxes = numpy.array(re.findall(r"Rect2\((\S+), (\S+), (\S+), (\S+)\)", text["tres"]), float)
        found["godot"] = [
            (region[2:] + margin[2:]) / 2 - offset - margin[:2]
            + [f["spriteSourceSize"]["x"], f["spriteSourceSize"]["y"]]
            for region, margin, f in zip(boxes[::2], boxes[1::2], frames)]
        for kind, pivots in found.items():
            numpy.testing.assert_allclose(pivots, self.places, atol=0.1, err_msg=kind)

    def test_assembled_frames_keep_theirs(self):
        self.pfx("sheet", "a.yaml", "-o", "direct/a.png", "--frames", "1,3")
        self.pfx("assemble", "frames", "-o", "later/a.png", "--frames", "1,3")
        self.assertEqual(self.files("later"), self.files("direct"))

    def test_the_depth_of_the_pivot_follows_too(self):
        self.pfx("sheet", "a.yaml", "-o", "a.png", "--pass", "depth", "--set",
                 "camera.target=[0, 0, 0]", "--meta", "json")
        meta = json.loads((self.dir / "a_depth.json").read_text())["meta"]
        self.assertEqual(meta["animations"]["a"]["pivot_depths"], [5, 4.75, 4.5, 4.25])


class Placing(ProgramTest):
    def test_a_mesh_stands_and_turns_on_its_pivot(self):
        for pivot, rotation, expected in [([0.5, 0.5], 0, (32, 32)), ([0.5, 1], 0, (32, 22)),
                                          ([0, 0], 0, (42, 42)), ([0.5, 1], 90, (22, 32))]:
            self.write("a.yaml", json.dumps({**FLAT, "emitters": [
                {**DOT, "size": 20, "mesh": "builtin:box", "pivot": pivot, "rotation": rotation}]}))
            self.pfx("a.yaml", "-o", "a.png", "--frames", 0)
            numpy.testing.assert_allclose(centre(self.pixels("a.png")), expected, atol=0.1)

    def test_directions_turn_every_force_but_gravity(self):
        forces = [{"type": "drift", "strength": 20}, {"type": "acceleration", "strength": 90}]
        self.write("a.yaml", json.dumps({**FLAT, "emitters": [
            {**DOT, "size": 8, "forces": forces, "gravity": [0, -180]}]}))
        self.pfx("a.yaml", "-o", "out/", "--frames", 10, "--directions", 4)
        ahead, fall = 20 / 3 + 45 / 9, 90 / 9
        for turn, (x, y) in enumerate([(1, 0), (0, 1), (-1, 0), (0, -1)]):
            numpy.testing.assert_allclose(centre(self.pixels(f"out/a_d{turn}_0010.png")),
                                          (32 + ahead * x, 32 - ahead * y + fall), atol=0.1)

    def test_a_sprite_that_faces_the_camera_stays_upright_unless_it_follows_its_launch(self):
        bar = {**DOT, "size": 24, "aspect": 0.25, "texture": "builtin:square", "speed": 1e-3,
               "direction": 0}
        for fields, size in [({}, (6, 24)), ({"billboard": "upright"}, (6, 24)),
                             ({"rotate_to_launch": True}, (24, 6))]:
            self.write("a.yaml", json.dumps({**FLAT, "emitters": [{**bar, **fields}]}))
            self.pfx("a.yaml", "-o", "out/", "--frames", 0, "--directions", 4)
            shown = numpy.nonzero(self.pixels("out/a_d1_0000.png")[..., 3] > 128)
            self.assertEqual(tuple(at.ptp() + 1 for at in shown), size)
