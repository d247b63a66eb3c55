"""What a volume looks like, against closed forms."""

import json
import math

import numpy

from gas import BALL, PLUME, GasTest, slab, volume

WHITE = {"color": "white", "bounce": 0}
AMBIENT = [{"type": "ambient", "intensity": 0}]


def dot(position, **fields):
    return {"bursts": [{"count": 1}], "life": 9, "speed": 0, "size": 0.5, "position": position,
            "texture": "builtin:square", **fields}


def bilinear(image, x, y):
    x, y = (numpy.clip(along, 0, len(image) - 1.001) for along in (x, y))
    i, j = x.astype(int), y.astype(int)
    u, v = (x - i)[..., None], (y - j)[..., None]
    return ((image[j, i] * (1 - u) + image[j, i + 1] * u) * (1 - v)
            + (image[j + 1, i] * (1 - u) + image[j + 1, i + 1] * u) * v)


class Coverage(GasTest):
    def test_a_slab_covers_by_beer_and_lambert_at_any_resolution(self):
        for resolution, density, depth in (40, 1, 1), (23, 2, 0.77), (64, 0.2, 2.5), (40, 9, 0.25):
            with self.subTest(resolution=resolution, density=density):
                self.scene(volume(slab([2, 2, depth]), density=density, resolution=resolution))
                picture = self.light(20)
                expected = 1 - math.exp(-density * depth)
                self.assertAlmostEqual(picture[32, 32, 3], expected, delta=0.012)
                self.assertEqual(picture[32, 4, 3], 0)

    def test_a_ball_shows_no_slices_or_cells_in_perspective(self):
        self.scene(volume({"shape": {"type": "sphere", "radius": 1.2}, "smoke": 1}, density=0.8),
                   camera={"position": [3, 0, 4], "target": [0, 0, 0], "fov": 40})
        across = (numpy.arange(64) - 31.5) / 32 * math.tan(math.radians(20))
        slope = across[None] ** 2 + across[:, None] ** 2
        chord = 2 * numpy.sqrt(numpy.maximum(1.44 - 25 * slope / (1 + slope), 0))
        error = self.light()[..., 3] - (1 - numpy.exp(-0.8 * chord))
        self.assertLess(numpy.abs(error[chord > 1]).max(), 0.02)

    def test_a_plane_is_as_deep_as_its_size_says(self):
        self.scene(volume(slab([2, 2]), dimensions=2, size=[4, 4, 0.5], density=2))
        self.assertAlmostEqual(self.light()[32, 32, 3], 1 - math.exp(-1), delta=0.005)
        self.assertEqual(self.amounts(0)["cells"], [40, 40, 1])
        self.assertAlmostEqual(self.amounts(0)["smoke"], 2, delta=0.001)

    def test_two_volumes_lie_in_the_order_of_their_depth(self):
        near = volume(slab([2, 2, 0.5], [0, 0, 1]), name="near", density=40, color="red")
        far = volume(slab([2, 2, 0.5], [0, 0, -1]), name="far", density=40, color="blue")
        for pair in (near, far), (far, near):
            self.scene(*pair)
            red, _, blue, _ = self.light()[32, 32]
            self.assertGreater(red, 0.2)
            self.assertEqual(blue, 0)

    def test_gas_fades_before_an_open_side_and_a_warning_says_so(self):
        self.scene(volume(slab([2, 9, 1]), size=3, density=3, floor=True))
        warned = self.pfx("s.yaml", "-o", "f.png", "--frames", 0).stderr
        self.assertRegex(warned, r"s.yaml:1:\d+: warning: .*'gas' reaches the top side")
        column = self.light()[:, 32, 3]
        self.assertLess(column[8], 0.05)
        self.assertGreater(column[54], 0.9)
        self.assertIn("top side", self.pfx("check", "s.yaml").stderr)
        meant = self.pfx("check", "s.yaml", "--set", "volumes.gas.edge_fade=0.1")
        self.assertEqual(meant.stderr, "")


class Light(GasTest):
    def test_a_slab_shadows_itself_exponentially(self):
        for direction, slant in ([-1, 0, 0], 1), ([-2, -1, 0], math.sqrt(5) / 2):
            self.scene(volume(slab([2, 3.2, 1]), density=1, resolution=80, **WHITE),
                       lights=[{"type": "directional", "direction": direction}])
            row = self.light()[40]
            for x in 44, 32, 20:
                travelled = (1 - (x - 31.5) / 16) * slant
                self.assertAlmostEqual(row[x, 0] / row[x, 3], math.exp(-travelled), delta=0.025)

    def test_a_point_light_falls_off_with_the_square_of_the_distance(self):
        self.scene(volume(slab([3, 3, 0.2]), density=0.5, **WHITE),
                   lights=[{"position": [0, 0, 1.5], "intensity": 20}])
        row = self.light()[32]
        for x in 32, 50:
            arriving = 20 / (2.25 + ((x - 31.5) / 16) ** 2)
            expected = arriving * (1 - math.exp(-0.1)) * math.exp(-0.055)
            self.assertAlmostEqual(row[x, 0] / expected, 1, delta=0.05)

    def test_a_clean_flame_adds_its_gradients_light_and_covers_by_its_opacity(self):
        fire = {"gradient": ["#00ff00", "#00ff00"], "density": 2}
        self.scene(volume(slab([2, 2, 1], smoke=0, heat=1), fire=fire))
        red, green, _, coverage = self.light()[32, 32]
        self.assertEqual((red, coverage), (0, 0))
        self.assertAlmostEqual(green, 1 - math.exp(-2), delta=0.04)
        covered = self.light(0, "--set", "volumes.gas.fire.opacity=0.5")[32, 32, 3]
        self.assertAlmostEqual(covered, 1 - math.exp(-1), delta=0.05)

    def test_a_black_body_has_its_published_colour(self):
        # Mitchell Charity's table for the 2 degree observer, as linear ratios to red.
        for kelvin, green, blue in (3000, 0.485, 0.153), (5000, 0.792, 0.629):
            fire = {"temperature": kelvin, "intensity": 0.4, "density": 1, "peak": 0}
            self.scene(volume(slab([2, 2, 3], smoke=0, heat=1), fire=fire))
            color = self.light()[32, 32]
            self.assertAlmostEqual(color[1] / color[0], green, delta=0.03)
            self.assertAlmostEqual(color[2] / color[0], blue, delta=0.03)

    def test_fire_lights_its_smoke_and_the_objects_near_it(self):
        wall = {"type": "box", "position": [0, 0, -2.5], "size": [9, 9, 0.1]}
        self.scene(volume({"shape": BALL, "heat": 1}, slab([0.2, 1, 1], [0.6, 0, 0]),
                          color="white"), objects=[wall], lights=AMBIENT)
        lit = self.light()
        dark = self.light(0, "--set", "volumes.gas.fire={light: 0, glow: 0}")
        for y, x in (8, 8), (32, 41):
            self.assertGreater(lit[y, x, 0], 0.002)
            self.assertEqual(dark[y, x, 0], 0)

    def test_a_light_behind_thin_smoke_counts_by_the_rim(self):
        self.scene(volume(slab([2, 2, 1]), density=0.2, rim=1.5, **WHITE),
                   lights=[{"type": "directional", "direction": [0, 0, 1], "intensity": 0.5}])
        self.assertAlmostEqual(self.light()[32, 32, 0], 4 * 0.5 * 0.2 * math.exp(-0.2), delta=0.015)

    def test_volumes_shadow_each_other_with_no_light_asked_to(self):
        roof = volume(slab([3, 0.5, 3], [0, 1, 0]), name="roof", density=2)
        under = volume(slab([1, 0.4, 1], [0, -1, 0]), density=0.3, **WHITE)
        seen = []
        for volumes in [under], [under, roof], [under, {**roof, "cast_shadows": False}]:
            self.scene(*volumes, lights=[{"type": "directional", "direction": [0, -1, 0]}])
            seen.append(self.light()[48, 32, 0])
        self.assertAlmostEqual(seen[1] / seen[0], math.exp(-1), delta=0.05)
        self.assertEqual(seen[2], seen[0])

    def test_shadows_deepen_the_hue(self):
        self.scene(volume(slab([3, 2, 1]), density=3, color="#ffc080", bounce=1),
                   lights=[{"type": "directional", "direction": [-1, 0, 0]}])
        row = self.light()[32]
        self.assertLess(row[12, 2] / row[12, 0], 0.5 * row[55, 2] / row[55, 0])

    def test_white_smoke_does_not_clip_in_the_default_light(self):
        for density in 2, 40:
            self.scene(volume({"shape": {"type": "sphere", "radius": 1.4}, "smoke": 1},
                              color="white", density=density, detail=1))
            self.pfx("s.yaml", "-o", "f.png", "--frames", 0)
            pixels = self.pixels("f.png")
            self.assertTrue(215 < pixels[pixels[..., 3] > 64][:, :3].max() < 255)


class Fire(GasTest):
    def flame(self, heat, **fire):
        self.scene(volume(slab([2, 2, 2], smoke=0, heat=heat), fire=fire), lights=AMBIENT)
        return self.light()[32, 32]

    def test_hot_fire_pales_and_does_not_clip(self):
        warm, hot = self.flame(1), self.flame(1.6)
        self.assertTrue(warm[1] < hot[1] < 0.98 and warm[2] < hot[2] < 0.5, (warm, hot))
        self.assertEqual(list(self.flame(1.6, peak=0)[:2]), [1, 1])

    def test_a_default_flame_hides_a_light_sky(self):
        red, _, blue, coverage = self.flame(1)
        self.assertGreater(coverage, 0.9)
        self.assertLess(blue, 0.1 * red)

    def test_a_sheet_of_flame_is_brighter_edge_on_than_its_core(self):
        shells = [{"shape": {"type": "sphere", "radius": radius}, "heat": heat}
                  for radius, heat in [(1.5, 0.6), (1.3, 3)]]
        fire = {"gradient": {0.3: "#ffffff00", 0.5: "white"}, "density": 0.2}
        for sheets, is_darker in (1, True), (0, False):
            self.scene(volume(*shells, fire={**fire, "sheets": sheets}), lights=AMBIENT)
            row = self.light()[32, :, 0]
            self.assertEqual(row[32] < row[53], is_darker)

    def test_only_fresh_fuel_is_blue(self):
        self.scene(volume(slab([1, 1, 1], [-1, 0, 0], smoke=0, heat=1, fuel=1),
                          slab([1, 1, 1], [1, 0, 0], smoke=0, heat=1), fire={"blue": 0.3},
                          burn={"smoke": 0}))
        row = self.light()[32]
        self.assertGreater(row[16, 2], 5 * row[16, 0])
        self.assertLess(row[48, 2], 0.1 * row[48, 0])

    def test_a_fold_in_soot_glows_more_than_a_billows_top(self):
        balls = [{"shape": {"type": "sphere", "radius": 0.5}, "position": [x, 0, 0], "smoke": 1,
                  "heat": 0.55} for x in (-0.4, 0.4)]
        for soot, least, most in (1, 3, math.inf), (0, 0.5, 1.6):
            self.scene(volume(*balls, resolution=64, fire={"soot": soot}), lights=AMBIENT)
            row = self.light()[32, :, 0]
            self.assertTrue(least < row[32] / row[40] < most, (soot, row[32], row[40]))

    def test_smoke_does_not_pop_when_its_fire_is_faded_out(self):
        self.scene(volume(slab([2, 2, 2], heat=0.4), buoyancy=0, turbulence=0, cooling=0,
                          fire={"intensity": {"keys": {"0": 1, "0.5": 0}}}))
        greens = [self.light(frame)[32, 32, 1] for frame in (13, 14, 15)]
        self.assertAlmostEqual(greens[2] - greens[1], greens[1] - greens[0], delta=0.1 * greens[2])

    def test_fire_in_pale_smoke_is_orange_and_not_pink(self):
        self.scene(volume({"shape": BALL, "duration": 0.1, "smoke": 1, "heat": 1.2, "fuel": 0.3},
                          color="#d0d0d0", cooling=3, buoyancy=1, resolution=64))
        for frame in 4, 10:
            self.pfx("s.yaml", "-o", "f.png", "--frames", frame)
            pixels = self.pixels("f.png").astype(float)
            red, green, blue, _ = pixels[pixels[..., 3] > 250].T
            glows = red > 1.3 * blue
            hues = 60 * (green - blue)[glows] / (red - blue)[glows]
            self.assertGreater(numpy.percentile(hues, 5), 20)  # salmon has 6 to 15


class Depth(GasTest):
    def test_an_object_in_the_gas_hides_what_is_behind_it(self):
        wall = {"type": "box", "position": [1, 0, -0.5], "size": [2, 9, 2], "emissive": "white"}
        self.scene(volume(slab([3, 3, 2]), density=1, obstacles=[]), objects=[wall], lights=AMBIENT)
        picture = self.light()
        self.assertAlmostEqual(picture[32, 44, 0], math.exp(-0.5), delta=0.01)
        self.assertAlmostEqual(picture[32, 20, 3], 1 - math.exp(-2), delta=0.01)

    def test_particles_are_dimmed_by_the_gas_before_them(self):
        depths = {16: 1.5, 26: 0.5, 37: -0.5, 47: -1.5}
        for kind in {}, {"blend": "additive"}, {"blur": True}, {"mesh": "builtin:box", "size": 0.1}:
            emitters = [dot([(x - 31.5) / 16, 0.03, z], name=str(x), **kind)
                        for x, z in depths.items()]
            self.scene(volume(slab([3, 3, 2]), density=1), emitters=emitters, lights=AMBIENT)
            row = self.light(1)[31]
            for x, z in depths.items():
                with self.subTest(kind=kind, z=z):
                    front = z + (0.05 if "mesh" in kind else 0)
                    before = min(max(1 - front, 0), 2)
                    self.assertAlmostEqual(row[x, 0], math.exp(-before), delta=0.03)

    def test_a_particle_between_two_clouds_has_only_the_first_before_it(self):
        haze = slab([3, 3, 0.6], [0, 0, 1.4], smoke=0.01, color="red")
        cloud = slab([3, 3, 1], [0, 0, -1.2], color="blue")
        lights = [{"type": "directional", "direction": [0, 0, -1], "intensity": 0.8}]
        self.scene(volume(haze), emitters=[dot([0, 0, 0], color="lime")], lights=lights)
        alone = self.light()[32, 32]
        self.assertAlmostEqual(alone[1], math.exp(-24 * 0.01 * 0.6), delta=0.01)
        for volumes in [volume(haze, cloud)], [volume(haze), volume(cloud, name="other")]:
            for z in 0.7, 0, -0.3:
                self.scene(*volumes, emitters=[dot([0, 0, z], color="lime")], lights=lights)
                numpy.testing.assert_allclose(self.light()[32, 32], alone, atol=0.01)

    def test_supersampling_keeps_an_objects_edge_in_the_gas(self):
        wall = {"type": "box", "position": [1 + 1 / 32, 0, 1.5], "size": [2, 9, 0.2]}
        fire = {"gradient": ["white", "white"], "density": 9}
        self.scene(volume(slab([3, 3, 2], smoke=0, heat=1), fire={**fire, "light": 0}),
                   objects=[wall], lights=AMBIENT, post={"supersample": 2})
        numpy.testing.assert_allclose(self.light()[32, 31:34, 0], [1, 0.5, 0], atol=0.02)

    def test_a_particle_hides_only_the_light_behind_it(self):
        fire = {"gradient": ["white", "white"], "density": 0.5}
        self.scene(volume(slab([3, 3, 2], smoke=0, heat=1), fire=fire),
                   emitters=[dot([0, 0, 0], color="black")])
        self.assertAlmostEqual(self.light()[32, 32, 0], 1 - math.exp(-0.5), delta=0.04)


class Passes(GasTest):
    def test_motion_is_the_winds_and_the_boxs_and_normals_point_outward(self):
        ball = {"shape": {"type": "sphere", "radius": 1}, "smoke": 1}
        wind = [{"type": "wind", "strength": 3}]
        rising = {"keys": {"0": [0, 0, 0], "1": [0, 1.5, 0]}}
        self.scene(volume(ball, forces=wind, position=rising, density=60), duration=1 / 30)
        self.pfx("sheet", "s.yaml", "-o", "s.png", "--pass", "color,motion,normal")
        meta = json.loads((self.dir / "s.json").read_text())["meta"]
        scale = meta["motion_scale"] * 64
        motion = (self.pixels("s_motion.png")[32, 32, :2] / 127.5 - 1) * scale
        numpy.testing.assert_allclose(motion, [3 * 16 / 30, 1.5 * 16 / 30], atol=0.05)
        normals = self.pixels("s_normal.png")[..., :3] / 127.5 - 1
        for y, x in (32, 32), (32, 42), (22, 32):
            side = numpy.array([x - 31.5, 31.5 - y]) / 16
            numpy.testing.assert_allclose(normals[y, x, :2], side, atol=0.1)

    def test_temperature_is_the_heat_that_shows(self):
        self.scene(volume(slab([1, 1, 1], [-1, 0, 0], heat=0.5), slab([1, 1, 1], [1, 0, 0], heat=2),
                          density=0.5, fire={"soot": 0, "density": 0.01}), duration=1 / 30,
                   emitters=[dot([0, 1.5, 0])], passes={"temperature_scale": 2.5})
        self.pfx("sheet", "s.yaml", "-o", "s.png", "--pass", "color,temperature")
        heat = self.pixels("s_temperature.png")[..., 0] / 255 * 2.5
        numpy.testing.assert_allclose(heat[[32, 32, 8], [16, 48, 32]], [0.5, 2, 0], rtol=0.08)

    def test_a_blasts_motion_predicts_the_frames_that_follow_and_those_between(self):
        blast = {"shape": BALL, "duration": 0.15, "fuel": 1.2, "heat": 1, "noise": 0.6}
        self.scene(volume(blast, resolution=64, detail=1, buoyancy=0.5), size=[128, 128], fps=20,
                   prewarm=0.1, duration=0.6, alpha="premultiplied")
        self.pfx("s.yaml", "-o", "m/", "--pass", "color,motion", "--set=passes.motion_scale=0.05")
        self.pfx("s.yaml", "-o", "twice/", "--fps", 40)
        y, x = numpy.mgrid[:128, :128]
        errors = numpy.zeros(4)
        for i in range(11):
            now, later, between = (self.pixels(name).astype(float) for name in (
                f"m/s_{i:04}.png", f"m/s_{i + 1:04}.png", f"twice/s_{2 * i + 1:04}.png"))
            dx, dy, _, _ = (self.pixels(f"m/s_motion_{i:04}.png").T / 127.5 - 1) * 0.05 * 128

            def warped(image, share):
                return bilinear(image, x + dx.T * share, y - dy.T * share)

            errors += [abs(difference).sum() for difference in (
                now - later, now - warped(later, 1), between - (now + later) / 2,
                between - (warped(now, -0.5) + warped(later, 0.5)) / 2)]
        self.assertLess(errors[1], 0.5 * errors[0])
        self.assertLess(errors[3], 0.8 * errors[2])

    def test_a_frame_is_the_same_whatever_passes_are_baked_with_it(self):
        self.scene(volume(PLUME, detail=1), duration=0.3, motion_blur={"shutter": 180})
        self.pfx("s.yaml", "-o", "all/", "--pass", "color,six_way,motion,temperature",
                 "--set=passes.motion_scale=0.1")
        self.pfx("s.yaml", "-o", "one/", "--frames", 5)
        self.pfx("s.yaml", "-o", "one/", "--frames", 5, "--pass", "motion",
                 "--set=passes.motion_scale=0.1")
        for name in "s_0005.png", "s_motion_0005.png":
            self.assertTrue((self.pixels(f"all/{name}") == self.pixels(f"one/{name}")).all(), name)

    def test_a_small_frame_covers_as_much_as_a_large_one(self):
        self.scene(volume({"shape": {"type": "sphere", "radius": 1.2}, "smoke": 1}, density=0.8,
                          resolution=96, position=[0.3, 0.2, 0]), duration=0.1)
        large = self.light(0, "--size", "96x96")[..., 3].reshape(16, 6, 16, 6).mean((1, 3))
        small = self.light(0, "--size", "16x16")[..., 3]
        self.assertAlmostEqual(small.sum() / large.sum(), 1, delta=0.06)
        self.assertLess(abs(small - large).max(), 0.15)

    def test_wisps_tear_thin_smoke_and_leave_thick_smoke_whole(self):
        for density, least, most in (0.4, 0.1, 1), (60, 0, 0.005):
            self.scene(volume(slab([3.2, 3.2, 1]), density=density, wisps=1))
            self.assertTrue(least <= self.light()[12:52, 12:52, 3].std() <= most, density)

    def test_detail_adds_structure_that_keeps_the_coverage(self):
        self.scene(volume({"shape": {"type": "sphere", "radius": 1.2}, "smoke": 1}, resolution=20))
        plain = self.light()[..., 3]
        rough = self.light(0, "--set", "volumes.gas.detail=1")[..., 3]
        self.assertGreater(numpy.abs(rough - plain).max(), 0.3)
        self.assertAlmostEqual(rough.sum() / plain.sum(), 1, delta=0.1)

    def test_the_shutter_smears_gas_along_its_flow(self):
        self.scene(volume(slab([0.5, 2, 1], [-1, 0, 0], duration=0), density=0.5,
                          forces=[{"type": "wind", "strength": 15}]))
        sharp = self.light(2)[32, :, 3]
        blurred = self.light(2, "--set", "motion_blur.shutter=360")[32, :, 3]
        widths = [numpy.cov(numpy.arange(64), aweights=row, ddof=0) for row in (sharp, blurred)]
        self.assertAlmostEqual(widths[1] - widths[0], 8 ** 2 / 12, delta=1)

    def test_fit_frames_the_gas(self):
        self.scene(volume({"shape": BALL, "position": [1, 1, 0], "smoke": 1}), duration=0.1)
        rows, columns = numpy.nonzero(self.light(0, "--fit")[..., 3])
        for seen in rows, columns:
            self.assertTrue(0 < seen.min() < 8 and 55 < seen.max() < 63, (seen.min(), seen.max()))


class Loops(GasTest):
    def test_a_loop_closes_with_no_jump_and_no_loss_of_contrast(self):
        for fields in {}, {"dimensions": 2, "resolution": 64}, {"fire": 0, "detail": 1}:
            with self.subTest(fields=fields):
                gas = volume(PLUME, **{"size": [3, 4, 3], "resolution": 32, **fields})
                self.scene(gas, loop=True, duration=1.5, background="black")
                self.pfx("s.yaml", "-o", "out/")
                frames = numpy.array([self.pixels(f"out/s_{i:04}.png")[..., :3] for i in range(45)])
                steps = numpy.abs(frames - numpy.roll(frames, 1, 0)).mean((1, 2, 3))
                self.assertGreater(numpy.median(steps), 0.3)
                around = (numpy.roll(steps, 1) + numpy.roll(steps, -1)) / 2
                self.assertLess((steps / around).max(), 1.3)
                self.assertLess(steps[0], 1.5 * numpy.median(steps))
                edges = numpy.abs(numpy.diff(frames, axis=2)).mean((1, 2, 3))
                self.assertGreater(edges.min(), 0.8 * numpy.median(edges))
