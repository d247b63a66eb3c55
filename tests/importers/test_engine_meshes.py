"""Particles' own meshes, and Godot's binary resources.

Godot 4.6 saved the files in saved_by_godot/. The egg is a SphereMesh with a radius of 0.5 and a
height of 2, as an ArrayMesh: as text, and with both its vertices and its file compressed.
"""

import base64
import json
import struct
from pathlib import Path

import numpy
import yaml

from support import ProgramTest

SAVED = Path(__file__).parent / "saved_by_godot"
# A right-angled triangle, whose legs are 2 along X and 1 along Y.
CORNERS = [[0, 0, 0], [2, 0, 0], [0, 1, 0]]
OBJ = "# a shard\r\nv 0 0 0\r\nv 2 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n"
GLTF = json.dumps({
    "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
    "nodes": [{"mesh": 0, "translation": [9, 9, 9]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": "shard.bin"}]})
PREFAB = f"""%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!4 &2
Transform: {{m_GameObject: {{fileID: 1}}}}
--- !u!198 &3
ParticleSystem:
  m_GameObject: {{fileID: 1}}
  InitialModule: {{startSize: 1}}
  EmissionModule: {{enabled: 1, rateOverTime: 10}}
--- !u!199 &4
ParticleSystemRenderer:
  m_GameObject: {{fileID: 1}}
  m_Materials: [{{fileID: 10301, guid: {"0" * 16}f{"0" * 15}}}]
  m_RenderMode: 4
  m_Mesh: {{fileID: 4300000, guid: {"a" * 32}}}
"""


class Meshes(ProgramTest):
    def setUp(self):
        super().setUp()
        for file in SAVED.iterdir():
            self.write(file.name, file.read_bytes())
        self.write("Assets/shard.obj", OBJ.encode())
        self.write("Assets/shard.gltf", GLTF)
        self.write("Assets/shard.bin", struct.pack("<9f", *numpy.ravel(CORNERS)))

    def godot(self, mesh, process="fall.tres"):
        self.write("fx.tscn", f"""
            [gd_scene format=3]
            [ext_resource type="ArrayMesh" path="{mesh}" id="m"]
            [ext_resource type="Material" path="{process}" id="p"]
            [node name="Fx" type="GPUParticles3D"]
            process_material = ExtResource("p")
            draw_pass_1 = ExtResource("m")
            """)
        return "fx.tscn"

    def imported(self, effect):
        """The emitter, and its triangles' positions and normals."""
        self.assertEqual(self.pfx("import", effect, "-o", "out/fx.yaml", "--force").stderr, "")
        emitter, = yaml.safe_load((self.dir / "out/fx.yaml").read_bytes())["emitters"]
        model = json.loads((self.dir / "out" / emitter["mesh"]).read_bytes())
        data = base64.b64decode(model["buffers"][0]["uri"].split(",")[1])
        vertices, indices = model["bufferViews"]
        rows = numpy.frombuffer(data[:vertices["byteLength"]], "<f4").reshape(
            -1, vertices["byteStride"] // 4)[numpy.frombuffer(data[indices["byteOffset"]:], "<u4")]
        return emitter, rows[:, :3], rows[:, 3:6]

    def test_a_binary_mesh_is_the_egg_that_its_text_is(self):
        _, places, normals = self.imported(self.godot("egg.tres"))
        numpy.testing.assert_allclose(numpy.linalg.norm(places * [2, 1, 2], axis=1), 1, atol=1e-4)
        a, b, c = places.reshape(-1, 3, 3).transpose(1, 0, 2)
        self.assertTrue(((numpy.cross(b - a, c - a) * a).sum(1) >= -1e-6).all())  # face outward
        self.assertTrue(((normals * places).sum(1) > 0.4).all())
        emitter, *packed = self.imported(self.godot("egg.res"))
        numpy.testing.assert_allclose(packed[0], places, atol=1e-4)
        # Godot's own packing spoils a few.
        self.assertGreater((abs(packed[1] - normals).max(1) < 2e-3).mean(), 0.9)
        self.assertEqual((emitter["mesh"], emitter["color"]), ("fx_egg.gltf", "#ff8000"))

    def test_a_binary_material_is_what_its_text_is(self):
        text = self.imported(self.godot("egg.res", "fall.tres"))[0]
        self.assertEqual(text["gravity"], [0, -2])
        self.assertEqual(self.imported(self.godot("egg.res", "fall.material"))[0], text)

    def test_a_damaged_file_is_named(self):
        for name, whole in [(name, (self.dir / name).read_bytes())
                            for name in ("egg.res", "fall.material")]:
            for tenths in range(10):
                self.write("cut.res", whole[:len(whole) * tenths // 10])
                said = self.pfx("check", self.godot("cut.res"), code=2).stderr
                self.assertRegex(said, "cut.res: error: .*binary resource", name)
        for text in "v 0 0 0\nf 1 2 3\n", "v 0 0 0\nv 1 0 0\nv 1e30 1 0\nf 1 2 3\n", "words":
            self.write("bad.obj", text)
            self.assertRegex(self.pfx("check", self.godot("bad.obj"), code=2).stderr,
                             r"^fx.tscn:6:\d+: error: 'bad.obj': ")
        self.assertIn("'gone.obj' is missing", self.pfx("check", self.godot("gone.obj")).stderr)

    def test_an_obj_may_have_decimal_commas_and_its_materials_are_told_of(self):
        self.write("a.obj", OBJ.replace("v 2 0 0", "v 2,5 0 0").encode())
        self.assertEqual(self.imported(self.godot("a.obj"))[1][1, 0], 2.5)
        self.write("a.obj", OBJ.replace("f 1", "usemtl red\nf 1").encode())
        self.assertIn(".mtl", self.pfx("check", "fx.tscn").stderr)

    def test_godot_takes_a_model_as_it_is_or_as_its_settings_say(self):
        for name in "Assets/shard.obj", "Assets/shard.gltf":
            self.assertEqual(self.imported(self.godot(name))[1].tolist(), CORNERS)
        self.write("Assets/shard.obj.import",
                   "[params]\nscale_mesh=Vector3(2, 3, 1)\noffset_mesh=Vector3(0, 0, 1)\n")
        self.assertEqual(self.imported(self.godot("Assets/shard.obj"))[1].tolist(),
                         [[0, 0, 1], [4, 0, 1], [0, 3, 1]])

    def test_unity_turns_a_model_round_and_scales_it(self):
        self.write("Assets/fx.prefab", PREFAB)
        for name, settings, scale in [("shard.obj", "ModelImporter: {meshes: {globalScale: 3}}", 3),
                                      ("shard.gltf", "", 1)]:
            meta = self.write(f"Assets/{name}.meta", f"guid: {'a' * 32}\n{settings}\n")
            self.assertEqual(self.imported("Assets/fx.prefab")[1].tolist(),
                             (numpy.array(CORNERS) * [-scale, scale, -scale]).tolist())
            meta.unlink()

    def test_a_mesh_of_godot_3_is_read_in_full_or_half_floats(self):
        for flag, kind in (0, "<3f2f"), (1 << 9 | 1 << 13, "<3e2x2e"):
            data = b"".join(struct.pack(kind, *corner, 0, 0) for corner in reversed(CORNERS))
            self.write("old.tres", f"""
                [gd_resource type="ArrayMesh" format=2]
                [resource]
                surfaces/0 = {{"array_data": PoolByteArray( {", ".join(map(str, data))} ),
                "format": {1 | 1 << 4 | flag}, "primitive": 4, "vertex_count": 3}}
                """)
            self.assertEqual(self.imported(self.godot("old.tres"))[1].tolist(), CORNERS)
