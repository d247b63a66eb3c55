"""DDS and KTX2 files, as Pillow decodes their blocks."""

import io
import struct

import numpy
from PIL import Image

from sheets import SheetTest
from studio import to_linear

PUFFS = {"size": [64, 64], "fps": 8, "duration": 0.5, "camera": {"height": 5}, "prewarm": 0.3,
         "emitters": [{"rate": 30, "life": 0.5, "speed": 2, "size": 1, "lit": True,
                       "color": {"min": "orange", "max": "#4080ff"}}],
         "lights": [{"type": "directional", "direction": [-1, -1, -1], "intensity": 2}]}
PASSES = ["--pass", "color,motion,normal,six_way,depth"]
# Of a block, the decoder's name for it, and its mode.
BLOCKS = {"bc7": (16, 7, "RGBA"), "bc5": (16, 5, "RGB"), "bc4": (8, 4, "L")}


def decode(blocks, form, width, height):
    if form == "plain":
        return numpy.frombuffer(blocks, numpy.uint8).reshape(height, width, 4).astype(int)
    _, number, mode = BLOCKS[form]
    image = Image.frombytes(mode, (width, height), blocks, "bcn", (number, form.upper()))
    return numpy.asarray(image.convert("RGBA")).astype(int)


def dds_levels(data, form):
    height, width, _, _, count = struct.unpack_from("<5I", data, 12)
    at, levels = 148 if data[84:88] == b"DX10" else 128, []
    for level in range(count):
        w, h = max(width >> level, 1), max(height >> level, 1)
        size = 4 * w * h if form == "plain" else -(-w // 4) * -(-h // 4) * BLOCKS[form][0]
        levels.append(decode(data[at:at + size], form, w, h))
        at += size
    return levels


def psnr(a, b):
    return 10 * numpy.log10(255 ** 2 / ((a - b) ** 2).mean())


class Textures(SheetTest):
    def read(self, name):
        return (self.dir / name).read_bytes()

    def test_each_pass_has_a_format_that_suits_it_and_is_near_its_png(self):
        self.sheet(PUFFS, *PASSES, out="png/fx.png")
        meta = self.sheet(PUFFS, *PASSES, out="out/fx.dds")["meta"]
        self.assertEqual(meta["texture_formats"], {
            "color": "bc7", "motion": "bc5", "normal": "bc5", "six_way_positive": "bc7",
            "six_way_negative": "bc7", "depth": "bc4"})
        shows = self.pixels("png/fx.png")[..., 3] > 8
        for image, form in meta["texture_formats"].items():
            name = meta["images"][image]
            with Image.open(io.BytesIO(self.read(f"out/{name}"))) as file:
                got = numpy.asarray(file.convert("RGBA")).astype(int)
            exact = self.pixels(f"png/{name[:-4]}.png")
            channels = {"bc7": 4, "bc5": 2, "bc4": 1}[form]
            with self.subTest(image):
                self.assertGreater(psnr(got[shows, :channels], exact[shows, :channels]), 30)

    def test_clear_stays_clear_and_opaque_stays_opaque(self):
        scene = {**PUFFS, "emitters": [{**PUFFS["emitters"][0], "texture": "builtin:star"}]}
        self.sheet(scene, out="png/fx.png")
        self.sheet(scene, out="out/fx.dds")
        exact = self.pixels("png/fx.png")[..., 3]
        got = dds_levels(self.read("out/fx.dds"), "bc7")[0][..., 3]
        for level in 0, 255:
            self.assertEqual(set(got[exact == level]), {level})

    def test_every_flat_colour_is_exact(self):
        ramp = numpy.arange(256, dtype=numpy.uint8).reshape(16, 16).repeat(4, 0).repeat(4, 1)
        picture = numpy.dstack([ramp, 255 - ramp, ramp.T, numpy.full_like(ramp, 255)])
        Image.fromarray(picture).save(self.dir / "ramp.png")
        self.write("s.yaml", "{size: [64, 64], filter: nearest, background: {image: ramp.png}}")
        self.pfx("s.yaml", "-o", "f.dds", "--frames", 0)
        levels = dds_levels(self.read("f.dds"), "bc7")
        numpy.testing.assert_array_equal(levels[0], picture)
        self.assertEqual([len(level) for level in levels], [64, 32, 16, 8, 4, 2, 1])

    def test_a_mip_is_the_mean_of_the_light_by_its_alpha(self):
        for alpha in "straight", "premultiplied":
            self.sheet(PUFFS, "--texture-format", "plain", "--alpha", alpha, out="out/fx.dds")
            levels = dds_levels(self.read("out/fx.dds"), "plain")
            self.assertEqual([len(level) for level in levels], [128, 64, 32, 16, 8])

            def light(level):
                cover = level[..., 3:] / 255
                shown = to_linear(level[..., :3]) * (cover if alpha == "straight" else 1)
                return numpy.dstack([shown, cover])
            for number, level in enumerate(levels):
                side = 1 << number
                mean = light(levels[0]).reshape(128 // side, side, -1, side, 4).mean(axis=(1, 3))
                numpy.testing.assert_allclose(light(level), mean, atol=1.5 / 255)

    def test_no_level_carries_one_frame_into_another(self):
        colours = {"keys": {0: "red", 0.125: "lime", 0.25: "red", 0.375: "lime"},
                   "interpolation": "step"}
        scene = {**PUFFS, "prewarm": 0, "camera": {"height": 1}, "emitters": [
            {"bursts": [{"count": 1}], "life": 9, "speed": 0, "size": 0.7, "tint": colours,
             "size_over_life": [1, 4], "texture": "builtin:square"}]}
        for options in ["--size=24x24"], ["--size=30x30"], ["--pack"], ["--padding=3"]:
            data = self.sheet(scene, "--texture-format", "plain", *options, out="out/fx.dds")
            levels = dds_levels(self.read("out/fx.dds"), "plain")
            self.assertEqual(len(levels), data["meta"]["mip_levels"])
            self.assertGreater(len(levels), 1, options)
            self.assertEqual([side % 4 for side in levels[0].shape[:2]], [0, 0])
            for number, level in enumerate(levels):
                for frame, entry in enumerate(data["frames"].values()):
                    x, y, w, h = (entry["frame"][key] for key in "xywh")
                    own = level[y >> number:((y + h - 1) >> number) + 1,
                                x >> number:((x + w - 1) >> number) + 1]
                    self.assertFalse((own[..., 1 - frame % 2] * own[..., 3]).any(), options)

    def test_ktx2_holds_the_same_blocks(self):
        self.sheet(PUFFS, out="out/fx.dds")
        self.sheet(PUFFS, out="out/fx.ktx2")
        data = self.read("out/fx.ktx2")
        for number, level in enumerate(dds_levels(self.read("out/fx.dds"), "bc7")):
            at, size = struct.unpack_from("<2Q", data, 80 + 24 * number)
            numpy.testing.assert_array_equal(decode(data[at:at + size], "bc7", *level.shape[:2]),
                                             level)

    def test_the_bytes_do_not_depend_on_the_threads(self):
        for form in "bc7", "astc":
            for jobs in 1, 3:
                self.sheet(PUFFS, "--texture-format", form, "-j", jobs, out=f"{jobs}/fx.ktx2")
            self.assertEqual(self.files("1"), self.files("3"))

    def test_only_our_own_are_replaced_and_resumed(self):
        for name in "f.dds", "f.ktx2":
            self.sheet(PUFFS)
            self.pfx("fx.yaml", "-o", f"#{name}")
            self.write(f"1{name}", self.read(f"1{name}")[:-3])
            again = ["fx.yaml", "-o", f"#{name}", "--resume"]
            self.assertEqual(self.json(*again)["scenes"][0]["rendered"], 1)
            self.assertEqual(self.json(*again, "--texture-format=plain")["scenes"][0]["rendered"],
                             4)
            self.write(f"out/fx_depth{name[1:]}", b"DDS of the game's")
            self.assertIn("--force", self.refusal(PUFFS, *PASSES, out=f"out/fx{name[1:]}"))

    def test_a_format_that_does_not_fit_is_refused(self):
        for out, choice, words in [("fx.dds", "astc", "write a .ktx2 file"),
                                   ("fx.png", "bc7", "only to .dds, .ktx2"),
                                   ("fx.dds", "bc4", "--texture-format color=bc4"),
                                   ("fx.dds", "motion=bc5", "this bake has only color"),
                                   ("fx.dds", "bc9", "did you mean")]:
            self.assertIn(words, self.refusal(PUFFS, "--texture-format", choice, out=out))
