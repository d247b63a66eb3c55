"""What must hold where features meet, tried on random scenes. PFX_SCENES picks the seeds."""

import json
import re

import numpy

from random_scene import write_scenes
from sheets import SheetTest, extent, outside
from test_properties import SEEDS, with_shutter

PASSES = "color,motion,normal,six_way,emissive,depth"
LIGHT = ["--alpha", "premultiplied"]
NOT_MOTION = """blur distortion light blend jitter branches scroll color tint color_by_speed
    dissolve flipbook intensity dissipation bursts"""


def things(scene):
    return scene["emitters"] + scene.get("beams", []) + scene.get("volumes", [])


def without_steps(scene):
    """Drops what turns the least difference in a pixel into a large one."""
    scene["post"].pop("outline", None)
    for thing in things(scene):
        thing.pop("cutoff", None)
        thing.pop("filter", None)


def from_above(scene):
    """Looks along the axis of the turn, and makes what does not turn alike from each side."""
    without_steps(scene)
    is_flat = scene.get("dimensions") == 2
    axis = [0, 0, 1] if is_flat else [0, 1, 0]
    scene.update(size=[40, 40], camera={"height": 4, "position": [9 * a for a in axis],
                                        "target": [0, 0, 0]})
    for field in "overlays", "tile":
        scene.pop(field, None)
    scene["lights"] = [
        {"type": "directional", "direction": [-a for a in axis], "intensity": 0.7},
        *(light for light in scene["lights"] if "parent" in light and light["type"] != "ambient")]
    for emitter in scene["emitters"]:
        emitter.pop("distortion", None)  # it shifts along the screen's axes
        if "liquid" in emitter:  # the sky that it mirrors stays where it is
            emitter["liquid"]["gloss"] = 0
        if "gravity" in emitter:
            emitter["gravity"] = [-2 * a for a in axis]
        if "mesh" not in emitter and emitter.get("billboard") in (None, "upright"):
            emitter["billboard"] = "plane" if is_flat else "horizontal"
    for volume in scene.get("volumes", []) if is_flat else []:
        volume["buoyancy"] = 0


def tiled(shift):
    def change(scene):
        without_steps(scene)
        scene.update(tile="xy", size=[40, 32], camera={"height": 3.2, "target": [*shift, 0]})
        scene.pop("overlays", None)
        # Surfaces and lamps stay in their one place.
        scene["lights"] = [{"type": "ambient"}]
        for solid in scene["objects"]:
            solid["visible"] = False
    return change


def only_moving(scene):
    """Drops what changes a picture without moving with it, and ends births and deaths early."""
    without_steps(scene)
    scene.update(size=[80, 64], background="transparent", lights=[{"type": "ambient"}], loop=False,
                 post={"supersample": 3}, passes={"motion_scale": 0.125})
    for field in "overlays", "effects":
        scene.pop(field, None)
    for solid in scene["objects"]:
        solid["visible"] = False
    for thing in things(scene):
        for field in NOT_MOTION.split():
            thing.pop(field, None)
            thing.get("trail", {}).pop(field, None)
        for source in thing.get("sources", []):
            source["duration"] = 0.15
    for emitter in scene["emitters"]:
        emitter.update(life=3, size=0.3, texture="builtin:soft")
        if "rate" in emitter or "spawn_interval" in emitter:
            emitter.update(start=0, duration=0.25)


def for_zoom(scene):
    """Drops what belongs to the frame, and what no fit looks at."""
    with_shutter(scene)
    for field in "overlays", "background", "tile":
        scene.pop(field, None)
    for solid in scene["objects"]:
        solid["visible"] = False
    scene.update(size=[64, 48], alpha="premultiplied", pivot=[0.2, -0.3, 0],
                 sheet={"fit": "each_frame", "corners": 4 + scene["seed"] % 9,
                        "pack": scene["seed"] % 2 == 0})


def steady(value):
    """The same, with only the first of any keyframes."""
    if isinstance(value, dict):
        return (next(iter(value["keys"].values())) if "keys" in value
                else {key: steady(item) for key, item in value.items()})
    return [steady(item) for item in value] if isinstance(value, list) else value


def in_sections(scene):
    """Two seconds are longer than any life, with those of its children."""
    without_steps(scene)
    scene.update(steady(scene), loop=False, duration=4, prewarm=0, alpha="premultiplied", sections=[
        {"name": "cast"}, {"name": "hold", "start": 2.5, "loop": True},
        {"name": "end", "start": 3.25}])


def fetched(image, right, down):
    """The image at each pixel's place plus a step, interpolated."""
    rows, columns = numpy.indices(image.shape[:2])
    y = numpy.clip(rows + down, 0, image.shape[0] - 1.001)
    x = numpy.clip(columns + right, 0, image.shape[1] - 1.001)
    top, left = y.astype(int), x.astype(int)
    return sum(image[top + j, left + i] * ((1 - abs(y - top - j)) * (1 - abs(x - left - i)))[
        ..., None] for j in (0, 1) for i in (0, 1))


class Laws(SheetTest):
    maxDiff = None

    def assertAlike(self, pairs):
        """But for pixels on an edge, which a rasteriser may give to either side."""
        self.assertGreater(sum(a.std() > 1 for a, _ in pairs.values()), 0.7 * len(pairs))
        shares = {name: (abs(a - b).max(axis=2) > 12).mean() for name, (a, b) in pairs.items()}
        self.assertEqual({name: round(share, 3) for name, share in shares.items() if share > 0.01},
                         {})

    def test_a_direction_is_a_rotation(self):
        write_scenes(self.dir / "scenes", SEEDS, change=from_above)
        self.pfx("scenes", "-o", "out/", "--frames", 4, "--directions", 4, *LIGHT)
        self.assertAlike({
            (seed, turn): (numpy.rot90(self.pixels(f"out/s{seed}_d0_0004.png"), turn),
                           self.pixels(f"out/s{seed}_d{turn}_0004.png"))
            for seed in SEEDS for turn in (1, 2)})

    def test_a_tile_is_a_shift(self):
        for name, shift in ("here", [0, 0]), ("there", [1.6, -0.8]):
            write_scenes(self.dir / name, SEEDS, change=tiled(shift))
            self.pfx(name, "-o", f"{name}/", "--frames", 4, *LIGHT)
        self.assertAlike({
            seed: (numpy.roll(self.pixels(f"here/s{seed}_0004.png"), (-8, -16), (0, 1)),
                   self.pixels(f"there/s{seed}_0004.png")) for seed in SEEDS})

    def test_motion_vectors_predict_the_next_frame(self):
        write_scenes(self.dir / "scenes", SEEDS, change=only_moving)
        self.pfx("scenes", "-o", "out/", "--fps", 48, "--frames", "17,18", "--pass", "color,motion",
                 *LIGHT)
        errors = {}
        for seed in SEEDS:
            now, later = (self.pixels(f"out/s{seed}_00{frame}.png") for frame in (17, 18))
            step = (self.pixels(f"out/s{seed}_motion_0017.png")[..., :2] - 128) * [10, -8] / 127.5
            errors[seed] = [abs(fetched(later, *(way * step).transpose(2, 0, 1)) - now).sum()
                            for way in (1, 0, -1)]
        # Births, deaths, overlaps and a flame that stands in a flow are no motion. They mislead in
        # about one scene of a hundred.
        misled = [seed for seed, (along, _, against) in errors.items()
                  if along > 1.1 * against + 2000]
        self.assertLessEqual(len(misled), len(SEEDS) // 40, misled)
        gains = [along / still for along, still, _ in errors.values() if still > 5000]
        self.assertLess(numpy.median(gains), 0.8)

    def test_both_drawing_paths_agree_in_every_pass(self):
        write_scenes(self.dir / "scenes", SEEDS,
                     change=lambda s: (without_steps(s), with_shutter(s)))
        for device in "software", "software-gl":
            self.pfx("scenes", "-o", f"{device}/", "--frames", 4, "--device", device, *LIGHT,
                     "--pass", PASSES, "--set",
                     "passes={motion_scale: 0.5, emissive_scale: 4, depth_range: [0, 12]}")
        gaps = {}
        for name in self.files("software"):
            if name.endswith(".png"):
                native, shaded = (self.pixels(f"{d}/{name}") for d in ("software", "software-gl"))
                gap = abs(native - shaded).max(axis=2)
                if "six_way" in name:  # its light is divided by its coverage
                    gap = gap * self.pixels(f"software/{name.replace('negative', 'positive')}")[
                        ..., 3] // 255
                gaps[name] = gap.max()
        self.assertEqual({name: gap for name, gap in gaps.items() if gap > 2}, {})

    def test_a_zoom_cuts_nothing_off_an_outline_holds_all_and_a_subset_agrees(self):
        write_scenes(self.dir / "scenes", SEEDS, change=for_zoom)
        self.pfx("sheet", "scenes", "-o", "out/")
        self.pfx("sheet", "scenes", "-o", "part/", "--frames", "2,4", "-j", 1)
        fills = []
        for seed in SEEDS:
            cells = self.cells(self.metadata(f"out/s{seed}.png"), f"s{seed}")
            part = self.cells(self.metadata(f"part/s{seed}.png"), f"s{seed}", folder="part")
            for (cell, entry), (own, own_entry) in zip(cells[2::2], part):
                numpy.testing.assert_array_equal(cell, own, str(seed))
                self.assertEqual(entry["scale"], own_entry["scale"])
            for cell, entry in cells:
                self.assertEqual(outside(cell, entry["vertices"]), 0, seed)
                border = max(cell[[0, -1]].max(), cell[:, [0, -1]].max())
                self.assertLess(border, 5 if entry["scale"] < 1 else 256, seed)
                if cell[..., 3].any():
                    left, top, right, bottom = extent(cell)
                    fills.append(max((right - left) / 64, (bottom - top) / 48))
        self.assertGreater(numpy.median(fills), 0.75)

    def test_a_looping_section_joins_or_a_warning_says_that_it_will_not(self):
        write_scenes(self.dir / "scenes", SEEDS, change=in_sections)
        warned = {problem["file"] for problem in self.json("check", "scenes")["problems"]
                  if "will jump" in problem["message"]}
        joined = [seed for seed in SEEDS if f"scenes/s{seed}.yaml" not in warned]
        orderly = [seed for seed in SEEDS if not re.search(
            "liquid:|each_other:", (self.dir / f"scenes/s{seed}.yaml").read_text())]
        self.assertGreater(len(set(joined) & set(orderly)), 0.8 * len(orderly))
        self.pfx("scenes", "-o", "out/", "--fps", 240, "--frames", "599,779")  # before each start
        self.assertAlike({seed: [self.pixels(f"out/s{seed}_0{frame}.png") for frame in (599, 779)]
                          for seed in joined})

    def test_a_cached_run_says_and_writes_what_a_fresh_one_does(self):
        write_scenes(self.dir / "scenes", SEEDS, change=with_shutter)

        def run(folder, frames, *options):
            result = self.pfx("scenes", "-o", f"{folder}/", "--frames", frames, "--json", *options)
            told = json.loads(result.stdout)
            return (told["problems"], [take["peak_particles"] for take in told["scenes"]],
                    self.files(folder)), sum(take["cached"] for take in told["scenes"])

        run("first", "1-4", "--cache", "cache")
        warm, cached = run("warm", "3-5", "--cache", "cache")
        fresh, _ = run("fresh", "3-5")
        self.assertEqual(cached, 2 * len(SEEDS))
        self.assertEqual(warm[:2], fresh[:2])
        self.assertEqual([name for name in fresh[2] if warm[2][name] != fresh[2][name]], [])
