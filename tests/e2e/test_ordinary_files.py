"""Scenes and textures as people really type and save them."""

import io
import struct
import unicodedata

import numpy
from PIL import Image, ImageOps, PngImagePlugin

from support import HOST, ProgramTest

SHOWN = """
    size: [{}, {}]
    dimensions: 2
    filter: nearest
    emitters: [{{bursts: [{{count: 1}}], speed: 0, size: {}, texture: "{}"}}]
"""


def picture():
    """16x8, with four quarters of different colours."""
    quarters = numpy.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (64, 128, 192)]], "uint8")
    return Image.fromarray(quarters.repeat(4, 0).repeat(8, 1))


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def psd(image):
    header = b"8BPS" + struct.pack(">H6xHIIHH", 1, 3, image.height, image.width, 8, 3)
    return header + bytes(14) + b"".join(band.tobytes() for band in image.split())


class Typing(ProgramTest):
    def said(self, fields, code=0):
        self.write("a.yaml", f"emitters:\n- rate: 9\n  {fields}\n")
        return self.pfx("check", "a.yaml", code=code).stderr

    def test_a_decimal_comma(self):
        self.assertIn("a.yaml:3:16: warning: '-9,8'", self.said("gravity: [0, -9,8]"))
        self.assertIn("write 0.5", self.said("size_over_life: [1, 0,5]"))
        self.assertIn("write 0.5", self.said("trail: {duration: 0,5}", code=2))
        self.assertIn("write 0.5", self.said("life: 0,5", code=2))
        self.assertEqual(self.said("gravity: [0,-9,0]") + self.said("life: [1, 2]"), "")

    def test_thousands(self):
        self.assertIn("write 1000", self.said("size: 1,000", code=2))
        self.assertIn("write 12500000", self.said("size: 12,500,000", code=2))
        self.assertIn("write 0.125", self.said("size: 0,125", code=2))

    def test_alpha_up_to_255(self):
        self.assertIn("divide by 255", self.said("alpha_over_life: [255, 0]"))
        self.assertIn("divide by 255", self.said("color: [1, 0, 0, 255]", code=2))
        self.assertEqual(self.said("alpha_over_life: [2, 0]"), "")

    def test_a_name_in_another_case_or_form(self):
        name = unicodedata.normalize("NFD", "Art/Étoile.png")
        self.write(name, saved(picture(), "PNG"))
        for written in ("Art/étoile.PNG" if HOST == "wine" else "art/étoile.PNG",
                        unicodedata.normalize("NFC", name)):
            self.assertIn(f"did you mean '{name}'", self.said(f"texture: {written}", code=2))
        self.assertNotIn("did you mean", self.said("texture: Art/Etoile.png", code=2))


class Textures(ProgramTest):
    def shows(self, data, expected, margin=1):
        self.write("t.img", data)
        self.write("a.yaml", SHOWN.format(*expected.size, expected.width, "t.img"))
        self.pfx("a.yaml", "-o", "a.png", "--frames", 0)
        error = abs(self.pixels("a.png") - numpy.asarray(expected.convert("RGBA")))
        self.assertLessEqual(error.max(), margin)

    def test_one_frame_is_no_animation_however_it_is_stored(self):
        self.shows(saved(picture(), "GIF", loop=0), picture())
        self.pfx("a.yaml", "-o", "one.webp", "--frames", 0)
        self.shows(self.files()["one.webp"], picture())
        for kind in "GIF", "WEBP":
            self.write("t.img", saved(picture(), kind, loop=0, save_all=True,
                                      append_images=[ImageOps.flip(picture())]))
            self.assertIn("it is an animation", self.pfx("check", "a.yaml", code=2).stderr)

    def test_a_psd_s_alpha_channel_leaves_its_colour_alone(self):
        expected = picture().convert("RGBA")
        expected.putalpha(128)
        header = b"8BPS" + struct.pack(">H6xHIIHH", 1, 4, 8, 16, 8, 3) + bytes(12)
        planes = b"".join(band.tobytes() for band in expected.split())
        rows = b"".join(b"\x0f" + planes[at:at + 16] for at in range(0, len(planes), 16))
        self.shows(header + b"\0\0" + planes, expected)
        self.shows(header + b"\0\1" + b"\0\x11" * 32 + rows, expected)
        # With transparent layers, which a negative count of them says, it lies over white.
        matted = Image.alpha_composite(Image.new("RGBA", (16, 8), "white"), expected)
        matted.putalpha(128)
        self.shows(header[:-4] + struct.pack(">IIh", 6, 2, -1) + b"\0\0"
                   + b"".join(band.tobytes() for band in matted.split()), expected, margin=3)

    def test_a_psd_s_dark_edge_stays_dark_where_its_white_was_rounded_down(self):
        expected = Image.new("RGBA", (16, 8), (0, 0, 0, 64))
        layers = struct.pack(">8xIIh", 6, 2, -1)
        for bits, packing, table, row in [(8, 0, b"", lambda level: bytes([level]) * 16),
                                          (16, 0, b"", lambda level: bytes([level]) * 32),
                                          (8, 1, b"\0\2" * 40, lambda level: bytes([241, level]))]:
            # Black at this alpha is 191 over white. The fifth channel is a saved selection.
            planes = b"".join(row(level) * 8 for level in (190, 191, 189, 64, 7))
            self.shows(b"8BPS" + struct.pack(">H6xHIIHH", 1, 5, 8, 16, bits, 3) + layers
                       + struct.pack(">H", packing) + table + planes, expected)

    def test_an_exr_is_its_display_window(self):
        self.shows(saved(picture(), "PNG"), picture())
        self.pfx("a.yaml", "-o", "a.exr", "--frames", 0)
        data = self.files()["a.exr"]
        at = data.index(b"displayWindow\0box2i\0") + 24
        for left, top, right, bottom in (-4, -2, 19, 9), (6, 2, 21, 5):
            self.shows(data[:at] + struct.pack("<4i", left, top, right, bottom) + data[at + 16:],
                       picture().convert("RGBA").crop((left, top, right + 1, bottom + 1)))

    def test_each_format_whole_and_cut_short(self):
        self.shows(saved(picture(), "PNG"), picture())
        self.pfx("a.yaml", "-o", "a.exr", "--frames", 0)
        files = {kind: saved(picture(), kind, lossless=True) for kind in ("WEBP", "BMP", "GIF")}
        files.update(TIFF=saved(picture(), "TIFF"), PSD=psd(picture()), EXR=self.files()["a.exr"])
        for kind, data in files.items():
            with self.subTest(kind):
                self.shows(data, picture())
                self.write("t.img", data[:-12])
                self.assertIn("cannot read", self.pfx("check", "a.yaml", code=2).stderr)

    def test_each_orientation(self):
        for kind, options in {"JPEG": {"quality": 100, "subsampling": 0}, "PNG": {},
                              "WEBP": {"lossless": True}, "TIFF": {}}.items():
            for orientation in range(1, 9) if kind == "PNG" else [6, 7]:
                with self.subTest(kind=kind, orientation=orientation):
                    exif = Image.Exif()
                    exif[0x112] = orientation
                    seen = ImageOps.exif_transpose(
                        Image.open(io.BytesIO(saved(picture(), "PNG", exif=exif))))
                    self.shows(saved(picture(), kind, exif=exif, **options), seen, margin=4)

    def test_gamma(self):
        # sRGB has 0.502 of linear light at level 188; 1 / 2.2 is how writers say sRGB.
        for gamma, level in {100000: 188, 45455: 128}.items():
            chunks = PngImagePlugin.PngInfo()
            chunks.add(b"gAMA", struct.pack(">I", gamma))
            self.shows(saved(Image.new("L", (4, 4), 128), "PNG", pnginfo=chunks),
                       Image.new("L", (4, 4), level))

    def test_a_jpeg_with_more_after_its_end(self):
        jpeg = saved(picture(), "JPEG", quality=100, subsampling=0)
        self.shows(jpeg + b"video \xff\xda data", picture(), margin=4)
