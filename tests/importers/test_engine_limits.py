"""Limits on engines' files: the last value imports, and the next is told."""

import io

from PIL import Image

from edges import EdgeTest
from support import ROOT

IMPORT = ["import", "-o", "out/fx.yaml", "--force"]
UNITY = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
CPU = '[node name="Fx" type="CPUParticles2D"]\n'
GUID = "1" * 32


def tscn(*sections):
    return {"a.tscn": "[gd_scene format=3]\n" + "".join(sections)}


def listed(count, item):
    return ", ".join(item.format(i=i, share=i / count) for i in range(count))


def png(side):
    file = io.BytesIO()
    Image.new("RGBA", (side, side), "white").save(file, "PNG")
    return file.getvalue()


def prefab(modules, parents=0):
    """One system, below a chain of empty objects."""
    chain = "".join(
        f"--- !u!1 &{i}0\nGameObject: {{m_Name: A}}\n--- !u!4 &{i}1\nTransform:\n"
        f"  m_GameObject: {{fileID: {i}0}}\n  m_Father: {{fileID: {i * 10 + 11}}}\n"
        for i in range(1, parents + 2))
    return {"Assets/a.prefab": (
        f"{UNITY}{chain}--- !u!198 &2\nParticleSystem:\n  m_GameObject: {{fileID: 10}}\n"
        "  InitialModule: {maxNumParticles: 9}\n"
        f"  {modules}\n--- !u!199 &3\nParticleSystemRenderer:\n  m_GameObject: {{fileID: 10}}\n"
        "  m_Materials: [{fileID: 10301, guid: 0000000000000000f000000000000000}]\n")}


class Godot(EdgeTest):
    def test_nodes(self):
        self.edge(100_000, lambda count: tscn(CPU, *(
            f'[node name="N{i}" type="Node" parent="."]\n' for i in range(count - 1))),
            "limit of 100000 nodes", *IMPORT)

    def test_keys(self):
        def using(field, kind, text):
            return tscn(f'[sub_resource type="{kind}" id="a"]\n{text}\n', CPU,
                        f'{field} = SubResource("a")\n')

        self.edge(1024, lambda count: using(
            "scale_amount_curve", "Curve",
            f"_data = [{listed(count, 'Vector2({share}, 1), 0, 0, 0, 0')}]"), "1024 keys", *IMPORT)
        self.edge(1024, lambda count: using(
            "color_ramp", "Gradient", f"offsets = PackedFloat32Array({listed(count, '{share}')})\n"
            f"colors = PackedColorArray({listed(count, '1, {share}, 0, 1')})"),
            "1024 keys", *IMPORT)

    def test_emission_points(self):
        self.edge(1024, lambda count: tscn(
            CPU, "emission_shape = 4\n",
            f"emission_points = PackedVector2Array({listed(count, '{i}, 0')})"),
            "emission points are kept", *IMPORT, code=0)

    def test_edges_of_an_occluder_that_is_the_last_node(self):
        self.edge(2048, lambda count: tscn(
            '[sub_resource type="ParticleProcessMaterial" id="p"]\ncollision_mode = 1\n',
            '[sub_resource type="OccluderPolygon2D" id="o"]\n',
            f"polygon = PackedVector2Array({listed(count, '{i}, 50')})\n",
            '[node name="Fx" type="GPUParticles2D"]\nprocess_material = SubResource("p")\n',
            '[node name="Wall" type="LightOccluder2D" parent="."]\noccluder = SubResource("o")\n'),
            "limit of 2048", *IMPORT)

    def test_columns_of_a_flipbook(self):
        self.write("t.png", png(300))
        self.edge(256, lambda count: tscn(
            '[ext_resource type="Texture2D" path="t.png" id="t"]\n',
            '[sub_resource type="CanvasItemMaterial" id="m"]\nparticles_animation = true\n',
            f"particles_anim_h_frames = {count}\n", CPU,
            'texture = ExtResource("t")\nmaterial = SubResource("m")\n'), "256 cells", *IMPORT)

    def test_keys_and_cycles_of_a_clip(self):
        def switched(times, values, fields):
            return tscn(
                f'[sub_resource type="Animation" id="a"]\nlength = {times[-1] + 1}\n',
                'tracks/0/type = "value"\ntracks/0/path = NodePath(".:emitting")\n',
                f'tracks/0/keys = {{"times": PackedFloat32Array({str(times)[1:-1]}), "update": 1, ',
                f'"values": {str(values).lower()}}}\n',
                '[sub_resource type="AnimationLibrary" id="l"]\n_data = {"a": SubResource("a")}\n',
                CPU, fields, '\n[node name="P" type="AnimationPlayer" parent="."]\n',
                'libraries = {"": SubResource("l")}\nautoplay = "a"\n')

        self.edge(256, lambda count: switched([i / 8 for i in range(count)],
                                              [i % 2 == 0 for i in range(count)], ""),
                  "first 256 keys", *IMPORT, code=0)
        self.edge(256, lambda count: switched([0, count / 8], [True, False],
                                              "lifetime = 0.125\nexplosiveness = 1.0"),
                  "first 256 cycles", *IMPORT, code=0)


class Unity(EdgeTest):
    def test_levels(self):
        self.edge(128, lambda count: prefab("looping: 1", count - 1), "limit of 128", *IMPORT)

    def test_keys(self):
        self.edge(1024, lambda count: prefab(
            "SizeModule: {enabled: 1, curve: {minMaxState: 1, maxCurve: {m_Curve: [%s]}}}"
            % listed(count, "{{time: {share}, value: 1}}")), "1024 keys", *IMPORT)

    def test_bursts(self):
        self.edge(256, lambda count: prefab(
            "EmissionModule: {enabled: 1, m_Bursts: [%s]}"
            % listed(count, "{{time: {share}, minCount: 1, maxCount: 1}}")), "256 bursts", *IMPORT)

    def test_sprites(self):
        self.write("Assets/t.png", png(2))
        self.write("Assets/t.png.meta", f"guid: {GUID}\nTextureImporter: {{spriteMode: 1}}\n")
        self.edge(1024, lambda count: prefab(
            "UVModule: {enabled: 1, mode: 1, sprites: [%s]}"
            % listed(count, "{{sprite: {{fileID: 21300000, guid: %s}}}}" % GUID)),
            "1024 frames", *IMPORT)


class Atlas(EdgeTest):
    def test_bytes_of_its_text(self):
        effect = (ROOT / "tests/importers/effects/spray.p").read_text()
        regions = b"page.png\nsize:2,2\nember\nbounds:0,0,2,2\n"
        self.write("page.png", png(2))
        self.edge(4 << 20, lambda count: {"a.atlas": regions.ljust(count),
                                          "a.p": effect.replace("dot.png", "ember.png")},
                  "the limit is 4194304", *IMPORT, code=0)
