"""`pfxrender compare`, on images that Pillow wrote and with measures that NumPy worked out."""

import io

import numpy
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from support import ProgramTest

NO_GL = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nonexistent"}


def noise(seed=0, shape=(24, 32, 4)):
    return numpy.random.default_rng(seed).integers(0, 256, shape)


def premultiplied(image):
    return numpy.round(numpy.dstack([image[..., :3] * image[..., 3:] / 255, image[..., 3]]))


def ssim(a, b):
    """Wang et al. 2004, with whole 11x11 windows in which pixels outside weigh nothing."""
    def windows(plane):
        return sliding_window_view(numpy.pad(plane, 5), (11, 11))

    bell = numpy.exp(-numpy.arange(-5, 6) ** 2 / (2 * 1.5 ** 2))
    weights = windows(numpy.ones(a.shape[:2])) * numpy.outer(bell, bell)

    def mean(values):
        return (values * weights).sum((2, 3), keepdims=True) / weights.sum((2, 3), keepdims=True)

    scores = []
    for channel in range(4):
        x, y = windows(a[..., channel]), windows(b[..., channel])
        dx, dy = x - mean(x), y - mean(y)
        scores.append((2 * mean(x) * mean(y) + 2.55 ** 2) * (2 * mean(dx * dy) + 7.65 ** 2)
                      / (mean(x) ** 2 + mean(y) ** 2 + 2.55 ** 2)
                      / (mean(dx ** 2) + mean(dy ** 2) + 7.65 ** 2))
    return numpy.mean(scores)


class CompareTest(ProgramTest):
    def save(self, name, image):
        Image.fromarray(image.astype(numpy.uint8)).save(self.write(name, b""))

    def test_measures_agree_with_numpy_and_need_no_gl(self):
        a = noise()
        b = numpy.clip(a + noise(1) // 8 - 16, 0, 255)
        self.save("a.png", a)
        self.save("b.png", b)
        found = self.json("compare", "a.png", "b.png", code=1, env=NO_GL)["cases"][0]["images"][0]
        error = abs(premultiplied(a) - premultiplied(b))
        self.assertEqual(found["max_error"], error.max())
        self.assertEqual(found["failing_pixels"], (error.max(2) > 2).sum())
        self.assertAlmostEqual(found["mean_error"], error.mean())
        self.assertAlmostEqual(found["psnr"], 10 * numpy.log10(255 ** 2 / (error ** 2).mean()))
        self.assertAlmostEqual(found["ssim"], ssim(premultiplied(a), premultiplied(b)))

    def test_one_pixel_fails_and_the_log_and_heat_map_show_it(self):
        a = numpy.full((512, 512, 3), 60)
        b = a + 2
        self.save("a.png", a)
        self.save("near.png", b)
        b[300, 17] = (90, 60, 60)
        self.save("b.png", b)
        self.pfx("compare", "a.png", "near.png")
        self.pfx("compare", "a.png", "near.png", "--exact", code=1)
        self.pfx("compare", "a.png", "near.png", "--tolerance", 1, code=1)
        self.pfx("compare", "a.png", "b.png", "--max-pixels", 1)
        log = self.pfx("compare", "a.png", "b.png", "--diff", "d.png", code=1).stdout
        self.assertIn("1 of 262144 pixels off by more than 2", log)
        self.assertIn("x 17, y 300: expected (60, 60, 60, 255), got (90, 60, 60, 255)", log)
        self.assertEqual(numpy.argwhere(self.pixels("d.png")[..., 0] == 255).tolist(), [[300, 17]])

    def test_formats_may_differ_but_sizes_may_not(self):
        self.save("a.png", noise())
        self.save("a.tga", noise())
        self.save("turned.png", noise().reshape(32, 24, 4))
        self.pfx("compare", "a.png", "a.tga", "--exact", "--diff", "same.png")
        self.assertLess(self.pixels("same.png")[..., :3].max(), 100)
        log = self.pfx("compare", "a.png", "turned.png", "--diff", "d.png", code=1).stdout
        self.assertIn("the size is 24x32, and 32x24 was expected", log)
        self.assertEqual(self.pixels("d.png")[31, 0].tolist(), [255, 0, 255, 255])

    def test_light_without_alpha_counts_in_premultiplied_images(self):
        self.write("glow.yaml", "{size: [16, 16], emitters: [{rate: 50, blend: additive}]}")
        for seed in 1, 2:
            self.pfx("glow.yaml", "-o", f"{seed}.png", "--frames", 20, "--seed", seed,
                     "--alpha", "premultiplied")
            self.save(f"plain{seed}.png", self.pixels(f"{seed}.png"))
        self.pfx("compare", "1.png", "2.png", code=1)
        self.pfx("compare", "1.png", "plain1.png")
        self.pfx("compare", "plain1.png", "plain2.png")
        self.pfx("compare", "plain1.png", "plain2.png", "--alpha", "premultiplied", code=1)

    def test_folders_are_paired_by_path(self):
        for name, seed in [("a/same.png", 0), ("b/same.png", 0), ("a/x/f.png", 0), ("b/x/f.png", 1),
                           ("a/lost.png", 0), ("b/new.png", 0)]:
            self.save(name, noise(seed))
        self.write("a/notes.txt", "not an image")
        self.write("b/film.gif", "GIF89a")
        cases = self.json("compare", "a", "b", "--diff", "d", code=1)["cases"]
        self.assertEqual({case["name"]: case["status"] for case in cases}, {
            "lost.png": "missing", "new.png": "missing", "same.png": "passed", "x/f.png": "failed"})
        self.assertEqual(list(self.files("d")), ["x/f.png"])
        self.write("b/same.png", "damaged")
        result = self.pfx("compare", "a", "b", code=2)
        self.assertIn("failed   x/f.png", result.stdout)
        self.assertIn("b/film.gif: warning: not compared", result.stderr)

    def test_bad_input(self):
        self.save("a.png", noise())
        self.write("cut.png", (self.dir / "a.png").read_bytes()[:-40])
        self.write("lfs.png", "version https://git-lfs.github.com/spec/v1\n")
        film = io.BytesIO()
        frames = [Image.new("RGB", (4, 4), color) for color in ("red", "blue")]
        frames[0].save(film, "PNG", save_all=True, append_images=frames[1:])
        self.write("film.png", film.getvalue())
        (self.dir / "empty").mkdir()
        before = self.files()
        for arguments, message in [
                ("a.png gone.png", "gone.png: error"), ("cut.png a.png", "cut.png: error"),
                ("a.png lfs.png", "git lfs pull"), ("film.png film.png", "animation"),
                ("a.png empty", "one of each"), ("empty empty", "neither folder"),
                ("a.png a.png --diff a.png", "input"), ("a.png a.png --junit a.png", "input"),
                ("a.png a.png --diff d.jpg", ".png"), ("a.png a.png --alpha split", "--alpha"),
                ("a.png a.png --tolerance -1", "--tolerance"),
                ("a.png a.png --exact --max-pixels 1", "--exact")]:
            with self.subTest(arguments):
                self.assertIn(message, self.pfx("compare", *arguments.split(), code=2).stderr)
        self.assertEqual(self.files(), before)
        self.pfx("compare", "a.png", "a.png", "--diff", "cut.png/d.png", code=4)
