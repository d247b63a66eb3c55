"""Settings of Godot 4 and Unity, beside figures that Godot 4.6 gave or that their shaders imply."""

import base64
import json
import struct

import numpy
import yaml
from PIL import Image

from support import ProgramTest

ONCE = "amount = 1\nlifetime = 2.0\none_shot = true\nexplosiveness = 1.0\n"
STILL = "gravity = Vector3(0, 0, 0)\nspread = 0.0\n"
FLOOR = """[node name="Floor" type="GPUParticlesCollisionBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -3, 0)
size = Vector3(60, 2, 60)
"""


def both(name, value):
    return f"{name}_min = {value}\n{name}_max = {value}\n"


def curve(*points):
    data = ", ".join(f"Vector2({x}, {y}), 0.0, 0.0, 0, 0" for x, y in points)
    return (f'[sub_resource type="Curve" id="k"]\n_data = [{data}]\n'
            '[sub_resource type="CurveTexture" id="curve"]\ncurve = SubResource("k")\n')


def ramp(colors, more=""):
    return (f'[sub_resource type="Gradient" id="g"]\ncolors = PackedColorArray({colors})\n{more}'
            '[sub_resource type="GradientTexture1D" id="ramp"]\ngradient = SubResource("g")\n')


class SettingsTest(ProgramTest):
    def particle(self, seconds):
        said = self.pfx("inspect", self.file, "--particles", "--fps=100", "--set=duration=3",
                        "--set=loop=false", "--frames", round(100 * seconds)).stdout
        return next(iter(json.loads(said)["emitters"][0]["particles"]), None)

    def middle(self, seconds=0.1, image=""):
        self.said = self.pfx(self.file, "-o", "f.png", "--fps=10", "--frames", round(10 * seconds),
                             "--size=16x16", "--background=black", "--pass=color,emissive").stderr
        return list(self.pixels(f"f{image}.png")[8, 8, :3])

    def assertNear(self, found, expected, margin=1):
        numpy.testing.assert_allclose(found, expected, atol=margin)


class Godot4(SettingsTest):
    file = "fx.tscn"

    def flat(self, process, resources="", node=ONCE):
        self.write(self.file, f'[gd_scene format=3]\n{resources}'
                   '[sub_resource type="ParticleProcessMaterial" id="p"]\n'
                   f'particle_flag_disable_z = true\n{STILL}{process}\n'
                   f'[node name="Fx" type="GPUParticles2D"]\n{node}'
                   'process_material = SubResource("p")\n')

    def deep(self, process="", material="", resources="", more="",
             mesh='type="QuadMesh" id="q"]\n'):
        self.write(self.file, f'[gd_scene format=3]\n{resources}'
                   f'[sub_resource type="ParticleProcessMaterial" id="p"]\n{process or STILL}\n'
                   f'[sub_resource type="StandardMaterial3D" id="m"]\n{material}\n'
                   f'[sub_resource {mesh}[node name="Fx" type="GPUParticles3D"]\n{ONCE}'
                   'material_override = SubResource("m")\nprocess_material = SubResource("p")\n'
                   f'draw_pass_1 = SubResource("q")\n{more}')

    def test_the_colour_is_the_projects_renderers(self):
        colour = "color = Color(1, 0.5, 0.25, 1)\n"
        for method, in_2d in ("forward_plus", [255, 55, 13]), ("gl_compatibility", [255, 128, 64]):
            self.write("project.godot", f'[rendering]\nrenderer/rendering_method="{method}"\n')
            self.flat(both("scale", 32) + colour)
            self.assertNear(self.middle(), in_2d)
            self.deep(STILL + colour, "shading_mode = 0\nvertex_color_use_as_albedo = true")
            self.assertNear(self.middle(), [255, 128, 64])

    def test_a_ramp_is_clipped_without_hdr_and_mixed_in_its_own_space(self):
        for colors, more, expected in [
                ("4, 2, 0.5, 0.25, 4, 2, 0.5, 0.25", "", [64, 64, 32]),
                ("1, 0, 0, 1, 0, 1, 0, 1", "interpolation_color_space = 1\n", [188, 188, 0]),
                # Halfway in Oklab is an eighth of the light.
                ("0, 0, 0, 1, 1, 1, 1, 1", "interpolation_color_space = 2\n", [99, 99, 99])]:
            self.flat(both("scale", 32) + 'color_ramp = SubResource("ramp")', ramp(colors, more))
            self.assertNear(self.middle(1), expected, 6)

    def test_a_velocity_limit_holds_back_and_takes_no_speed(self):
        self.flat(both("initial_velocity", 100) + 'velocity_limit_curve = SubResource("curve")',
                  curve((0, 10), (0.49, 10), (0.51, 200), (1, 200)))
        self.assertNear(self.particle(0.5)["position"][0], 5, 0.1)
        self.assertNear(self.particle(1.5)["position"][0], 60, 1)

    def test_a_maximum_below_the_minimum_pulls_it_down(self):
        self.flat("scale_max = 0.25")
        self.assertEqual(self.particle(1)["size"], 0.25)

    def test_scale_over_velocity_is_read_at_the_speed_over_the_ranges_width(self):
        self.flat(both("initial_velocity", 50) + "scale_over_velocity_min = 100.0\n"
                  'scale_over_velocity_max = 200.0\n'
                  'scale_over_velocity_curve = SubResource("curve")',
                  curve((0, 0), (1, 1)))
        self.assertNear(self.particle(1)["size"], 0.5, 0.01)

    def test_preprocess_is_not_sped_up(self):
        self.flat(both("initial_velocity", 100),
                  node=ONCE + "preprocess = 0.5\nspeed_scale = 2.0\n")
        self.assertNear(self.particle(0)["position"][0], 50)

    def test_the_curve_of_a_flipbooks_offset_is_added(self):
        Image.new("RGBA", (64, 8), "white").save(self.dir / "strip.png")
        self.flat('anim_offset_curve = SubResource("curve")',
                  '[ext_resource type="Texture2D" path="strip.png" id="t"]\n'
                  '[sub_resource type="CanvasItemMaterial" id="m"]\nparticles_animation = true\n'
                  "particles_anim_h_frames = 8\n" + curve((0, 0.3), (1, 0.8)),
                  ONCE + 'material = SubResource("m")\ntexture = ExtResource("t")\n')
        self.assertEqual([self.particle(time)["frame"] for time in (0.1, 1, 1.9)], [2, 4, 6])

    def test_a_particle_rests_at_its_size_and_loses_its_friction_in_each_step(self):
        self.deep("spread = 0.0\ncollision_mode = 1\ncollision_friction = 0.2\n"
                  + both("initial_velocity", 8), more="collision_base_size = 0.5\n" + FLOOR)
        # It lands at 8 * sqrt(3 / 9.8), and slides 8 / 30 * (0.8 + 0.8^2 + ...).
        self.assertNear(self.particle(1.9)["position"], [4.43 + 1.07, -1.5, 0], 0.15)

    def test_emission_is_a_colour_and_a_texture_and_counts_as_light(self):
        glowing = "albedo_color = Color(0, 0, 0, 1)\nemission_enabled = true\n"
        textured = 'emission_texture = SubResource("ramp")\nemission = Color(0, 1, 1, 1)\n'
        for settings, expected in [("emission = Color(1, 0.5, 0, 1)", [255, 128, 0]),
                                   (textured + "emission_operator = 1", [0, 128, 0]),
                                   (textured.replace("0, 1, 1", "0, 0, 1"), [255, 128, 255])]:
            self.deep(material=glowing + settings, resources=ramp("1, 0.5, 0, 1, 1, 0.5, 0, 1"))
            self.assertNear(self.middle(), expected)
            self.assertNear(self.middle(image="_emissive"), expected)

    def test_an_array_mesh_is_drawn_plain_or_compressed_and_a_damaged_one_is_told_of(self):
        def array(data):
            return f'PackedByteArray("{base64.b64encode(data).decode()}")'

        plain = struct.pack("<9f", 0, 0, 0, 0, 1, 0, 2, 0, 0)
        packed = struct.pack("<12H", 0, 0, 0, 0, 0, 65535, 0, 0, 65535, 0, 0, 0)
        for flags, data, last in (0, plain, 2), (1 << 29, packed, 2), (0, plain, 3):
            self.deep(material="shading_mode = 0", mesh=f"""type="ArrayMesh" id="q"]
_surfaces = [{{"aabb": AABB(0, 0, 0, 2, 1, 0), "format": {1 | 1 << 12 | 1 << 35 | flags},
"index_data": {array(struct.pack("<3H", 0, 1, last))}, "primitive": 3, "vertex_count": 3,
"vertex_data": {array(data)}}}]
""")
            said = self.pfx(self.file, "-o", "f.png", "--frames=1", "--size=64x64", "--set",
                            "camera={height: 4, position: [0, 0, 5], target: [0, 0, 0]}").stderr
            self.assertEqual("is not read" in said, last == 3)
            if last == 2:
                rows, columns = numpy.nonzero(self.pixels("f.png")[..., 3] > 127)
                self.assertNear([len(rows), columns.mean(), rows.mean()],
                                [256, 31.5 + 32 / 3, 31.5 - 16 / 3], 2)

    def test_a_curve_has_few_keys_and_keeps_its_shape(self):
        self.flat('scale_curve = SubResource("curve")', curve((0, 0.2), (0.4, 1), (1, 0.5)))
        self.pfx("import", self.file, "-o", "fx.yaml")
        keys = yaml.safe_load((self.dir / "fx.yaml").read_bytes())["emitters"][0]["size_over_life"]
        self.assertLessEqual(len(keys.get("keys", keys)), 7)
        for age in numpy.arange(0.05, 1, 0.1):
            s, low, high = (age / 0.4, 0.2, 1) if age < 0.4 else ((age - 0.4) / 0.6, 1, 0.5)
            self.assertNear(self.particle(2 * age)["size"],
                            low + (high - low) * s * s * (3 - 2 * s), 0.026)

    def test_what_has_shrunk_to_nothing_is_neither_framed_nor_waited_for(self):
        self.flat(both("scale", 20) + both("initial_velocity", 200)
                  + 'scale_curve = SubResource("curve")', curve((0, 1), (0.25, 0.02)))
        self.pfx("sheet", self.file, "-o", "s.png", "--size=128x128")
        animation, = json.loads((self.dir / "s.json").read_bytes())["meta"]["animations"].values()
        self.assertNear(len(animation["frames"]), 15, 1)
        self.assertNear(128 / animation["pixels_per_unit"], 110, 12)

    def test_a_cpu_node_starts_a_short_lived_particle_again_at_once(self):
        for randomness in 0.4, 0.9:
            self.write(self.file, '[gd_scene format=3]\n[node name="Fx" type="CPUParticles2D"]\n'
                                  f"amount = 4000\nlifetime_randomness = {randomness}\n")
            said = self.pfx("inspect", self.file, "--frames=0").stdout
            self.assertNear(sum(e["alive"] for e in json.loads(said)["emitters"]), 4000, 160)

    def test_a_dark_texture_does_not_dim_the_emission(self):
        self.deep(material='albedo_texture = SubResource("ramp")\nemission_enabled = true\n'
                  "emission = Color(0, 0.5, 0, 1)\nvertex_color_use_as_albedo = true",
                  resources=ramp("0.5, 0, 0, 1, 0.5, 0, 0, 1"))
        self.assertNear(self.middle(), [128, 128, 0])
        self.assertNear(self.middle(image="_emissive"), [0, 128, 0])

    def clipped(self, track, values, player, node=""):
        self.write(self.file, f"""[gd_scene format=3]
[sub_resource type="Animation" id="a"]
length = 0.5
tracks/0/type = "value"
tracks/0/path = NodePath(".:{track}")
tracks/0/keys = {{"times": PackedFloat32Array(0, 0.3), "values": [{values}]}}
[sub_resource type="AnimationLibrary" id="l"]
_data = {{"go": SubResource("a")}}
[node name="Fx" type="CPUParticles2D"]
{node}
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {{"": SubResource("l")}}
{player}
""")
        self.pfx("import", self.file, "-o", "fx.yaml", "--force")
        return (self.dir / "fx.yaml").read_text()

    def test_a_clip_that_only_fades_an_endless_effect_in_gives_its_loop(self):
        clear, solid = "Color(1, 1, 1, 0)", "Color(1, 1, 1, 1)"
        self.assertIn("loop: true",
                      self.clipped("modulate", f"{clear}, {solid}", 'autoplay = "go"'))
        self.assertNotIn("loop", self.clipped("modulate", f"{solid}, {clear}", 'autoplay = "go"'))

    def test_the_one_clip_that_shows_particles_is_played(self):
        self.assertIn("start: 0.3", self.clipped("emitting", "false, true", "",
                                                 "emitting = false\none_shot = true"))


class Unity(SettingsTest):
    file = "Assets/fx.prefab"

    def prefab(self, initial="", modules="", renderer="", material=None):
        guid = "a" * 32
        self.write("Assets/m.mat.meta", f"fileFormatVersion: 2\nguid: {guid}\n")
        self.write("Assets/m.mat", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
                   "--- !u!21 &2100000\nMaterial:\n  m_Name: m\n"
                   "  m_Shader: {fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46}\n"
                   + (material or ""))
        self.write(self.file, f"""%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!1 &1
GameObject: {{m_Name: Fx}}
--- !u!4 &2
Transform: {{m_GameObject: {{fileID: 1}}}}
--- !u!198 &3
ParticleSystem:
  m_GameObject: {{fileID: 1}}
  InitialModule: {{startLifetime: {{scalar: 2}}, {initial or "startSpeed: {scalar: 0}"}}}
  EmissionModule: {{enabled: 1, m_Bursts: [{{time: 0, countCurve: {{scalar: 1}}}}]}}
  {modules}
--- !u!199 &4
ParticleSystemRenderer:
  m_GameObject: {{fileID: 1}}
  m_Materials: [{{fileID: 2100000, guid: {guid}}}]
  {renderer}
--- !u!1 &5
GameObject: {{m_Name: Floor}}
--- !u!4 &6
Transform: {{m_GameObject: {{fileID: 5}}, m_LocalPosition: {{y: -1}}, m_Father: {{fileID: 2}}}}
""")

    def hitting(self, settings):
        """At 0.5 s, with a speed of 2 across the floor and 2 into it."""
        self.prefab("startSpeed: {scalar: 2.828427}",
                    "ShapeModule: {enabled: 1, type: 4, angle: 0, radius: {value: 0},"
                    " m_Rotation: {x: 45, y: 90, z: 0}}\n  CollisionModule: {enabled: 1, type: 0,"
                    f" m_Planes: [{{fileID: 6}}], radiusScale: 0, {settings}}}")

    def test_dampen_takes_its_share_of_all_the_speed(self):
        self.hitting("m_Dampen: {scalar: 0.75}")
        self.assertNear(self.particle(1)["velocity"], [0.5, 0.5, 0], 0.01)

    def test_a_hit_shortens_the_life_or_ends_it(self):
        self.hitting("m_EnergyLossOnCollision: {scalar: 0.4}")
        self.assertEqual([self.particle(time) is None for time in (1.15, 1.25)], [False, True])
        self.hitting("maxKillSpeed: 2")
        self.assertEqual([self.particle(time) is None for time in (0.45, 0.55)], [False, True])

    def test_spin_by_speed_adds_to_spin_over_life(self):
        self.prefab(modules="RotationModule: {enabled: 1, curve: {scalar: 0.5}}\n"
                            "  RotationBySpeedModule: {enabled: 1, curve: {scalar: 1}}")
        self.assertNear(self.particle(1)["rotation"], -numpy.degrees(1.5), 0.01)

    def test_emission_is_added_and_counts_as_light(self):
        self.prefab(material="  m_ValidKeywords: [_EMISSION]\n  m_SavedProperties: {m_Colors: ["
                    "_BaseColor: {r: 0, g: 0, b: 0, a: 1}, _EmissionColor: {r: 1, g: 0, b: 0}]}\n")
        self.assertNear([self.middle(), self.middle(image="_emissive")], [[255, 0, 0]] * 2)

    def test_a_premultiplied_glow_keeps_its_light(self):
        Image.new("RGBA", (4, 4), (200, 100, 0, 0)).save(self.write("Assets/t.png", b""))
        self.write("Assets/t.png.meta", f"fileFormatVersion: 2\nguid: {'b' * 32}\n")
        self.prefab(material="  m_SavedProperties: {m_Floats: [_Surface: 1, _Blend: 1], m_TexEnvs:"
                    f" [_BaseMap: {{m_Texture: {{fileID: 2800000, guid: {'b' * 32}}}}}]}}\n")
        self.assertNear(self.middle(), [200, 100, 0])

    def test_colours_that_skip_the_colour_space_are_linear(self):
        self.write("ProjectSettings/ProjectSettings.asset", "  m_ActiveColorSpace: 1\n")
        self.prefab("startSpeed: {scalar: 0}, "
                    "startColor: {maxColor: {r: 0.5, g: 0.5, b: 0.5, a: 1}}",
                    renderer="m_ApplyActiveColorSpace: 0")
        self.assertNear(self.middle(), [188] * 3)

    def test_what_is_left_out_is_named(self):
        self.prefab(renderer="m_RenderMode: 1\n  m_FreeformStretching: 1",
                    material="  m_ValidKeywords: [_COLORADDSUBDIFF_ON]\n")
        self.assertRegex(self.pfx("check", self.file).stderr, "(?s)Color Mode.*Freeform")
