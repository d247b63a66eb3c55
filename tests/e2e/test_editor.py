"""The editor's server, asked as its page asks, and as others might. tests/engines has the page."""

import base64
import http.client
import io
import json
import os
import random
import signal
import subprocess
import urllib.parse

import numpy
from random_scene import write_scenes
from support import INTERRUPTED, PATIENCE, PROGRAM, ROOT, ProgramTest, not_under, pixels

SCENE = """size: [16, 16]
dimensions: 2
duration: 0.2
emitters: [{rate: 40, life: 1, size: 6, speed: 30, spread: 180, color: orange}]  # caf\u00e9
"""


class EditorTest(ProgramTest):
    def start(self, target="open"):
        (self.dir / "open").mkdir(exist_ok=True)
        self.server = subprocess.Popen([PROGRAM, "edit", target, "--no-open"], cwd=self.dir,
                                       stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(self.server.communicate)
        # Wine 8 spins for ever on the open sockets of a program that is killed.
        self.addCleanup(self.server.send_signal, signal.SIGINT)
        self.address = urllib.parse.urlsplit(self.server.stdout.readline().strip())

    def request(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        try:
            connection.request("GET" if body is None else "POST", path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def ask(self, name, status=200, **body):
        found, reply = self.request(self.address.path + name, json.dumps(body))
        self.assertEqual(found, status, reply)
        return json.loads(reply)

    def refusal(self, name, **body):
        return self.ask(name, 400, **body)[0]["message"]

    def news(self, feed):
        """All of it, by its kind."""
        found = {}
        while "end" not in found:
            for kind, value in self.ask("news", feed=feed):
                found.setdefault(kind, []).append(value)
        return found

    def show(self, file, text, **more):
        return self.news(self.ask("show", page="p", file=file, text=text, **more))


class Guards(EditorTest):
    def test_every_request_needs_the_token_our_host_and_our_origin(self):
        self.write("open/a.yaml", SCENE)
        self.start()
        root, body = self.address.path, json.dumps({"file": "a.yaml"})
        self.assertEqual(self.address.hostname, "127.0.0.1")
        self.assertRegex(root, "^/[0-9a-f]{32}/$")
        self.assertEqual(self.request(root)[0], 200)
        ours = {"Origin": f"http://{self.address.netloc}"}
        self.assertEqual(self.request(root + "open", body, ours)[0], 200)
        for wrong in ["/", root[:-2] + "/", "/" + "0" * 32 + "/"]:
            self.assertEqual(self.request(wrong + "main.js")[0], 403)
            self.assertEqual(self.request(wrong + "open", body)[0], 403)
        for header in [{"Host": f"example.test:{self.address.port}"}, {"Origin": "null"},
                       {"Origin": "http://example.test"}, {"Origin": "http://127.0.0.1:1"}]:
            self.assertEqual(self.request(root + "open", body, header)[0], 403, header)
        self.start()
        self.assertNotEqual(self.address.path, root)

    def test_an_oversized_request_is_refused_before_it_is_sent(self):
        self.start()
        for header, status in [({"Content-Length": "4000000000"}, 413),
                               ({"Transfer-Encoding": "chunked"}, 411),
                               ({"Content-Encoding": "gzip"}, 411)]:
            self.assertEqual(self.request(self.address.path + "save", "", header)[0], status)

    def test_nonsense_is_refused_and_the_server_goes_on(self):
        self.write("open/a.yaml", SCENE)
        self.start()
        for body in ["", "{", "[]", "[" * 100000, '{"file": 3}', b"\xff"]:
            self.assertEqual(self.request(self.address.path + "open", body)[0], 400)
        for feed in [-1e300, 1.5, -1, 2**64]:
            self.assertIn("makes no sense", self.refusal("news", feed=feed))
        draw = random.Random(1)
        values = [None, 1, -1e300, "", "a.yaml", "..", "a\0.yaml", [], {}, [[1]], True, "x" * 5000,
                  {"$yaml": "["}, SCENE]
        keys = "file text stamp document page time pass variant hidden template output feed size"
        for _ in range(600):
            name = draw.choice("open stamp describe rewrite show command news none".split())
            body = {key: draw.choice(values) for key in keys.split() if draw.random() < 0.3}
            body = {"file": "a.yaml", "text": SCENE, "page": "p", **body}
            status, reply = self.request(self.address.path + name, json.dumps(body))
            self.assertIn(status, [200, 400], (name, body))
            json.loads(reply)
        self.assertEqual(len(self.show("a.yaml", SCENE)["frame"]), 6)

    def test_no_file_outside_the_folder_is_read_or_written(self):
        self.write("outside.yaml", "secret: 1\n")
        self.write("open/a.yaml", SCENE)
        self.start()
        before = self.files()
        for name in ["../outside.yaml", str(self.dir / "outside.yaml"), "x/../../new.yaml"]:
            for request in ["open", "save", "create"]:
                self.assertIn("not a file in the folder",
                              self.refusal(request, file=name, text="", stamp=""))
        self.assertIn("not a file", self.refusal("bake", file="a.yaml", output="../a.png"))
        self.assertIn("not a YAML", self.refusal("save", file="a.sh", text="", stamp=""))
        self.assertEqual(self.request(self.address.path + "swatch/..%2Foutside.yaml")[0], 400)
        self.assertEqual(self.files(), before)

        # Nor by way of a scene that the page writes, saves and opens.
        text = "include: ../outside.yaml\n"
        self.ask("create", file="b.yaml", text=text)
        self.ask("open", file="b.yaml")
        said = json.dumps([self.ask("describe", file="b.yaml", text=text),
                           self.show("b.yaml", text),
                           self.news(self.ask("bake", file="b.yaml", output="b.png"))])
        self.assertIn("outside the folder", said)
        self.assertNotIn("secret", said)

    @not_under("wine", because="links need Linux")
    def test_nor_by_a_link(self):
        self.write("outside.yaml", "secret: 1\n")
        self.start()
        os.symlink(self.dir, self.dir / "open/up")
        self.assertIn("not a file", self.refusal("open", file="up/outside.yaml"))
        self.assertIn("not a file", self.refusal("create", file="up/new.yaml", text=""))

    def test_what_the_users_own_scene_names_outside_is_read(self):
        self.write("base.yaml", SCENE)
        self.write("open/a.yaml", "include: ../base.yaml\n")
        self.start("open/a.yaml")
        self.assertEqual(len(self.show("a.yaml", "include: ../base.yaml\nfps: 10\n")["frame"]), 2)

    def test_a_port_that_is_taken_a_missing_scene_and_ctrl_c(self):
        self.start()
        self.assertIn("--port", self.pfx("edit", "--port", self.address.port, code=4).stderr)
        self.assertIn("none.yaml", self.pfx("edit", "none.yaml", "--no-open", code=2).stderr)
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(30), INTERRUPTED)


class Saving(EditorTest):
    def test_a_file_keeps_its_encoding_and_its_line_ends(self):
        self.start()
        for encoding in ["utf-8", "utf-8-sig", "utf-16"]:
            text = SCENE.replace("\n", "\r\n")
            path = self.write("open/a.yaml", text.encode(encoding))
            opened = self.ask("open", file="a.yaml")
            document = self.ask("describe", file="a.yaml", text=opened["text"])["own"]
            document["emitters"][0]["rate"] = 5.5
            changed = self.ask("rewrite", file="a.yaml", text=opened["text"], document=document)
            self.ask("save", file="a.yaml", text=changed["text"], stamp=opened["stamp"])
            self.assertEqual(path.read_bytes(), text.replace("40", "5.5").encode(encoding))
        self.assertEqual(list(self.files("open")), ["a.yaml"])

    def test_nothing_is_saved_over_what_the_page_has_not_seen(self):
        path = self.write("open/a.yaml", SCENE)
        self.start()
        stamp = self.ask("open", file="a.yaml")["stamp"]
        self.write("open/a.yaml", "fps: 3\n")
        self.assertIsNone(self.ask("save", file="a.yaml", text=SCENE, stamp=stamp)["stamp"])
        self.assertIn("exists", self.refusal("create", file="a.yaml", template="fire"))
        self.assertEqual(path.read_text(), "fps: 3\n")

        path.write_bytes(SCENE.encode("latin-1"))
        opened = self.ask("open", file="a.yaml")
        self.assertIn("encoding", self.refusal("save", file="a.yaml", **opened))
        self.assertEqual(path.read_bytes(), SCENE.encode("latin-1"))

    def test_an_anchor_that_is_in_the_way_is_written_out_and_the_others_stay(self):
        self.start()
        head = "x-tint: &tint red\nemitters:\n"
        last = "  - {name: c, color: *tint}\n"
        text = f"{head}  - &a {{name: a, rate: 3}}\n  - <<: *a\n    name: b  # mine\n{last}"
        document = self.ask("describe", file="a.yaml", text=text)["own"]
        del document["emitters"][0]
        self.assertEqual(self.ask("rewrite", file="a.yaml", text=text, document=document)["text"],
                         f"{head}  - name: b  # mine\n    rate: 3\n{last}")

    def test_random_edits_of_real_scenes_say_what_was_asked_and_keep_every_other_line(self):
        write_scenes(self.dir / "open", range(20))
        self.start()
        draw = random.Random(2)
        values = [0.25, -3, "a: b", "#fff", "", "null", True, [1, 2], {"min": 1, "max": [2, "x y"]}]
        for path in [*sorted(ROOT.glob("scenes/*.yaml")), *sorted(self.dir.glob("open/s*.yaml"))]:
            text = path.read_text("utf-8")
            for _ in range(8):
                document = self.ask("describe", file="a.yaml", text=text)["own"]
                holder, key = draw.choice(list(places(document)))
                is_scalar = not isinstance(holder[key], (dict, list))
                kind = draw.choice(["set", "set", "add", "remove"])
                if kind == "remove":
                    del holder[key]
                elif kind == "add" and isinstance(holder, list):
                    holder.insert(key, draw.choice(values))
                else:
                    holder[key if kind == "set" else "new"] = draw.choice(values)
                after = self.ask("rewrite", file="a.yaml", text=text, document=document)
                if "&" not in text:  # or the value changes wherever its anchor is used
                    self.assertEqual(after["own"], document, path)
                if kind == "set" and is_scalar:
                    lost = set(text.splitlines()) - set(after["text"].splitlines())
                    self.assertLessEqual(len(lost), 1, (path, lost))
                if kind == "add" or is_scalar and kind == "set":
                    self.assertEqual(after["text"].count("# "), text.count("# "), path)
                text = after["text"]


def places(value):
    """Each value below this one, as what holds it and its key."""
    for key in range(len(value)) if isinstance(value, list) else value:
        yield value, key
        if isinstance(value[key], (dict, list)):
            yield from places(value[key])


class Showing(EditorTest):
    def test_the_frames_are_those_that_render_writes(self):
        write_scenes(self.dir / "open", range(12))
        self.start()
        for path in sorted(self.dir.glob("open/s*.yaml")):
            with self.subTest(path.name):
                news = self.show(path.name, self.ask("open", file=path.name)["text"], time=0.1)
                self.pfx("render", path, "-o", "out/f_%d.png", "--force", "--target-space=srgb")
                shown = {frame["index"]: frame for frame in news["frame"]}
                self.assertEqual(sorted(shown), news["clip"][-1]["frames"])
                for index, frame in shown.items():
                    self.assertFalse(frame["draft"])
                    found = pixels(io.BytesIO(base64.b64decode(frame["images"][0])))
                    numpy.testing.assert_array_equal(found, self.pixels(f"out/f_{index}.png"))

    def test_the_shown_frame_comes_first_and_a_new_wish_ends_the_old(self):
        self.start()
        slow = SCENE.replace("0.2", "90").replace("rate: 40", "rate: 90000")
        old = self.ask("show", page="p", file="a.yaml", text=slow)
        frames = self.show("a.yaml", SCENE, time=0.1)["frame"]
        self.assertEqual(frames[0]["index"], 3)
        self.assertLess(len(self.news(old).get("frame", [])), 2700)
