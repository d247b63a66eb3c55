"""OpenVDB files as other programs write them, made and read here with OpenVDB's own bindings."""

import gzip
import json
import os
import resource
import struct
import subprocess
import time

import numpy
import pyopenvdb as vdb

from gas import GasTest, volume
from support import PROGRAM, not_under

PUFF = {"shape": {"type": "sphere", "radius": 0.3}, "position": [-1.2, 0, 0], "smoke": 1,
        "duration": 0.001}


def block(name, low, high, value=1.0, voxel=0.125, kind=vdb.FloatGrid, background=0.0):
    grid = kind(background)
    grid.name = name
    grid.transform = vdb.createLinearTransform(voxel)
    grid.fill(low, high, value)
    return grid


def cube(name, value=1.0, **more):
    return block(name, (-4, -4, -4), (3, 3, 3), value, **more)


def extent(image):
    """The width and height of what is at least half covered."""
    rows, columns = numpy.nonzero(image[..., 3] > 0.5)
    return columns.ptp() + 1, rows.ptp() + 1


def middle(image):
    weights = -numpy.log(1 - numpy.minimum(image[..., 3], 0.999))
    return [(weights * at).sum() / weights.sum() for at in numpy.indices(weights.shape)][::-1]


class VdbTest(GasTest):
    def save(self, name, *grids, **metadata):
        (self.dir / name).parent.mkdir(exist_ok=True, parents=True)
        vdb.write(str(self.dir / name), list(grids), metadata)

    def play(self, *grids, file=None, frame=0, **fields):
        if grids:
            self.save("a.vdb", *grids)
        self.scene({"file": file or "a.vdb", **fields})
        return self.light(frame)


class OtherTools(VdbTest):
    def test_fire_is_found_under_each_program_s_name_and_in_kelvins(self):
        fire = self.play(cube("flame"))
        self.assertGreater(fire[32, 32, 0], 0.9)
        for grid in [cube("flames"), cube("Temperature"), cube("heat"),
                     cube("temperature", 1900.0), cube("temperature", 1900.0, background=293.0)]:
            self.assertLess(abs(self.play(grid) - fire).max(), 0.01, grid.name)

    def test_an_empty_grid_gives_way_to_one_that_holds_the_fire(self):
        empty = vdb.FloatGrid()
        empty.name = "flame"
        self.assertGreater(self.play(empty, cube("temperature", 1900.0))[32, 32, 0], 0.9)

    def test_kelvins_are_told_from_the_whole_sequence(self):
        for number, kelvins in enumerate([90.0, 1900.0]):  # the first is cold, not white-hot
            self.save(f"k_{number}.vdb", cube("temperature", kelvins))
        self.assertEqual(self.play(file="k_#.vdb").max(), 0)

    def test_houdini_s_files_stand_upright_unless_the_scene_says_otherwise(self):
        self.save("a.vdb", block("density", (-2, -8, -2), (1, 7, 1)), creator="Houdini 20.0/GEO")
        numpy.testing.assert_allclose(extent(self.play()), (8, 32), atol=2)
        numpy.testing.assert_allclose(extent(self.play(file={"path": "a.vdb", "up": "z"})), 8,
                                      atol=2)

    def test_size_fits_all_of_a_sequence_that_has_no_box(self):
        for number, high in enumerate([49, 99]):
            self.save(f"s_{number}.vdb", block("density", (0, 0, 0), (high, 24, 24), voxel=1.0))
        first, last = (self.play(file="s_#.vdb", size=3, frame=frame) for frame in (0, 1))
        # Its voxels are half a pixel wide, and are merged, which widens it by one on each side.
        numpy.testing.assert_allclose([extent(first), extent(last)], [(24, 12), (48, 12)], atol=2)
        numpy.testing.assert_allclose([middle(first), middle(last)], [(19.5, 31.5), (31.5, 31.5)],
                                      atol=0.25)

    def test_a_level_set_is_solid_inside_and_clear_outside(self):
        ball = vdb.createLevelSetSphere(1.0, voxelSize=0.1)
        ball.name = "surface"
        self.play(ball, density=1)
        self.assertAlmostEqual(self.amounts(0)["smoke"], 4 / 3 * numpy.pi, delta=0.04)
        self.assertAlmostEqual(self.light()[32, 32, 3], 1 - numpy.exp(-2), delta=0.01)
        self.assertEqual(self.light()[14, 14, 3], 0)

    def test_a_grid_that_only_some_files_have_is_empty_in_the_others(self):
        for number, grids in enumerate([[], [cube("soot")], [cube("flame")], []]):
            self.save(f"s_{number}.vdb", *grids)
        self.scene({"file": {"path": "s_#.vdb", "smoke": "soot"}}, fps=4)
        self.assertEqual([(round(s["volumes"][0]["smoke"], 3), round(s["volumes"][0]["heat"], 3))
                          for s in self.states()], [(0, 0), (1, 0), (0, 1), (0, 0)])
        said = self.pfx("check", "s.yaml", "--set", "volumes.0.file.smoke=ash", code=2).stderr
        self.assertIn("named 'ash'; give the file's 'smoke' or 'heat' one of: flame, soot", said)

    def blender_frame(self, number, corner, size):
        """The same cube in a domain of 32 cells and 4 units, of which a part is stored."""
        low = tuple(12 - c for c in corner)
        grid = block("density", low, tuple(c + 7 for c in low), voxel=4 / max(size))
        grid["file_base_resolution"] = size
        self.save(f"cache/data/fluid_data_{number:04}.vdb", grid)
        config = struct.pack("<i3i33f3i3i", 0, *size, *[0] * 33, 32, 32, 32, *corner)
        self.write(f"cache/config/config_{number:04}.uni", gzip.compress(config))

    def test_blender_s_adaptive_domain_stays_put_or_is_refused(self):
        for number, part in enumerate([((0, 0, 0), (32, 32, 32)), ((10, 8, 6), (12, 16, 20))]):
            self.blender_frame(number, *part)
        whole, part = (self.play(file="cache/data/fluid_data_####.vdb", frame=n) for n in (0, 1))
        numpy.testing.assert_allclose(extent(whole), 16, atol=2)
        self.assertLess(abs(whole - part).max(), 0.01)
        (self.dir / "cache/config").rename(self.dir / "elsewhere")
        self.assertIn("Adaptive Domain", self.pfx("check", "s.yaml", code=2).stderr)

    def test_a_file_that_is_cut_anywhere_is_said_to_be(self):
        self.save("whole.vdb", cube("density"), cube("temperature"))
        whole = (self.dir / "whole.vdb").read_bytes()
        self.scene({"file": "a.vdb"})
        for size in 30, 70, 200, len(whole) // 3, len(whole) // 2 + 9, len(whole) - 1:
            self.write("a.vdb", whole[:size])
            self.assertIn("a.vdb: error: the file is damaged or cut short",
                          self.pfx("check", "s.yaml", code=2).stderr)


class MovingGas(VdbTest):
    def files_of_a_cube(self, with_velocity=True):
        """It goes 12 pixels to the right from one file to the next, 15 times a second."""
        for number in range(3):
            low, high = (6 * number - 8, -2, -2), (6 * number - 5, 1, 1)
            velocity = block("vel", low, high, (11.25, 0, 0), kind=vdb.Vec3SGrid,
                             background=(0,) * 3)
            self.save(f"m_{number}.vdb", block("density", low, high), *[velocity] * with_velocity)
        self.scene({"file": {"path": "m_#.vdb", "fps": 15}, "density": 1}, duration=0.2,
                   passes={"motion_scale": 0.25})

    def test_it_moves_between_files_as_its_vectors_say_and_then_is_held(self):
        self.files_of_a_cube()
        self.pfx("s.yaml", "-o", "out/", "--pass", "color,motion")
        for frame, (place, step) in enumerate([(0, 6), (6, 6), (12, 6), (18, 6), (24, 0), (24, 0)]):
            picture = self.pixels(f"out/s_{frame:04}.png") / 255
            x, y = middle(picture)
            self.assertAlmostEqual(x, 18.5 + place, delta=0.15)
            self.assertAlmostEqual(picture[32, round(x), 3], 1 - numpy.exp(-0.5), delta=0.02)
            red = self.pixels(f"out/s_motion_{frame:04}.png")[picture[..., 3] > 0.2, 0].mean()
            self.assertAlmostEqual((red / 127.5 - 1) * 16, step, delta=0.2)

    def test_a_velocity_may_come_in_three_grids_by_any_name_and_in_any_unit(self):
        self.files_of_a_cube()
        whole = self.light(1, "--fps", 30)
        for number in range(3):
            low, high = (6 * number - 8, -2, -2), (6 * number - 5, 1, 1)
            self.save(f"m_{number}.vdb", block("density", low, high),
                      *(block(f"flow.{axis}", low, high, 90.0 * (axis == "x")) for axis in "xyz"))
        named = ["--set", "volumes.0.file.velocity=flow"]
        split = self.light(1, *named, "--set", "volumes.0.file.velocity_scale=0.125")
        self.assertLess(abs(split - whole).max(), 0.01)
        self.assertIn("no grid of vectors named 'wind'; give the file's 'velocity' one of: flow",
                      self.pfx("check", "s.yaml", "--set", "volumes.0.file.velocity=wind",
                               code=2).stderr)

    def test_our_own_files_keep_their_speed_at_any_fps(self):
        self.scene(volume(sources=[{**PUFF, "duration": 1}]), fps=10, duration=0.5)
        self.pfx("s.yaml", "-o", "own_#.vdb")
        made = [state["volumes"][0]["smoke"] for state in self.states()]
        self.scene({"file": "own_#.vdb"}, fps=30, duration=0.5)
        played = [state["volumes"][0]["smoke"] for state in self.states()]
        numpy.testing.assert_allclose(played[::3], made, rtol=0.002, atol=1e-6)

    def test_a_shutter_smears_it_about_the_frame_s_time(self):
        def spread(image):
            row = image[..., 3].sum(axis=0)
            return numpy.cov(numpy.arange(64), aweights=row, ddof=0)

        self.files_of_a_cube()
        for frame in 0, 2, 4:
            sharp = self.light(frame, "--fps", 30)
            blurred = self.light(frame, "--set", "motion_blur={shutter: 360, samples: 16}")
            self.assertAlmostEqual(middle(blurred)[0], middle(sharp)[0], delta=0.15)
            # A box 6 pixels long adds 6^2 / 12, and reading between cells a little more.
            self.assertAlmostEqual(spread(blurred) - spread(sharp), 3.5, delta=0.8)

    def test_with_no_velocity_it_steps_and_leaves_no_ghost(self):
        self.files_of_a_cube(with_velocity=False)
        for frame in 2, 3:
            blurred = self.light(frame, "--set", "motion_blur.shutter=180")
            self.assertLess(abs(blurred - self.light(2)).max(), 0.01)


class Written(VdbTest):
    def test_gas_and_its_velocity_lie_where_the_picture_has_them(self):
        wind = [{"type": "wind", "direction": [2, 0, 0], "drag": 60}]
        for fields, options, name, place, way in [
                ({"orientation": 90}, [], "g_s", (0, 0, -1.15), (1, 0, 0)),
                ({"parent": "arm"}, [], "g_s", (0, -1.15, 0), (1, 0, 0)),
                ({}, ["--directions", 4], "g_s_d1", (0, -1.1, 0), (0, 1, 0))]:
            self.scene(volume(PUFF, resolution=24, forces=wind, **fields), objects=[
                {"name": "arm", "orientation": [0, 90, 0], "size": 0, "visible": False}])
            self.pfx("s.yaml", "-o", "g_{name}.vdb", "--frames", 2, *options)
            smoke, velocity = (vdb.read(str(self.dir / f"{name}.vdb"), grid)
                               for grid in ("density", "velocity"))
            voxels = [(item.min, item.value) for item in smoke.citerOnValues()]
            centre = numpy.average([smoke.transform.indexToWorld(at) for at, _ in voxels], axis=0,
                                   weights=[value for _, value in voxels])
            numpy.testing.assert_allclose(centre, place, atol=0.15)
            flow = numpy.mean([item.value for item in velocity.citerOnValues()], axis=0)
            numpy.testing.assert_allclose(flow / numpy.linalg.norm(flow), way, atol=0.05)

    def test_a_turned_volume_plays_back_as_the_same_picture(self):
        self.scene(volume(PUFF, resolution=24, size=[4, 2, 2], orientation=[20, 30, 50]))
        self.pfx("s.yaml", "-o", "a.vdb", "--frames", 2)
        solved = self.light(2)
        self.assertGreater(solved[..., 3].max(), 0.9)
        self.assertLess(abs(self.play() - solved).max(), 0.01)

    @not_under("wine", because="Windows has no limit on a file's size")
    def test_a_file_is_whole_or_absent_and_resume_makes_a_damaged_one_again(self):
        self.scene(volume(PUFF, resolution=24), duration=0.1)
        self.pfx("s.yaml", "-o", "out/g_#.vdb")
        whole = self.files("out")
        room = len(whole["g_1.vdb"]) - 30
        self.pfx("s.yaml", "-o", "full/g_#.vdb", "--frames", 1, code=4,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual(self.files("full"), {})
        self.write("out/g_1.vdb", whole["g_1.vdb"][:2000] + b"U" * 900 + whole["g_1.vdb"][2900:])
        told = self.json("s.yaml", "-o", "out/g_#.vdb", "--resume", env={"TMPDIR": "/none"})
        self.assertEqual(told["scenes"][0]["rendered"], 1)
        self.assertEqual(self.files("out"), whole)


class Replaced(VdbTest):
    def test_files_that_are_replaced_during_a_run_stop_it_and_never_reach_the_cache(self):
        for number in range(40):
            self.save(f"v_{number:02}.vdb", cube("density", 0.02))
        kept = self.files()
        self.scene({"file": "v_##.vdb"}, fps=40)
        self.save("thick.vdb", cube("density"))
        with subprocess.Popen([PROGRAM, "s.yaml", "-o", "first/", "--cache", "cache", "--json"],
                              cwd=self.dir, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL) as run:
            while run.poll() is None and not (self.dir / "first/s_0000.png").exists():
                time.sleep(0.002)
            os.replace(self.dir / "thick.vdb", self.dir / "v_39.vdb")
            problems = json.loads(run.stdout.read())["problems"]
        self.assertEqual(run.returncode, 2)
        self.assertIn("changed after the run began", problems[-1]["message"])
        self.write("v_39.vdb", kept["v_39.vdb"])
        self.pfx("s.yaml", "-o", "again/", "--cache", "cache", "--frames", "0,39")
        self.assertTrue((self.pixels("again/s_0039.png") == self.pixels("again/s_0000.png")).all())
