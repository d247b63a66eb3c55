// Godot scenes, against the equations of its process shaders.
#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "importers/fixtures.hpp"

namespace pfx {
namespace {

constexpr const char* kResources = R"(
[ext_resource type="Texture2D" path="dot.png" id="dot"]
[sub_resource type="Curve" id="rise"]
_data = [Vector2(0, 0), 0.0, 1.0, 0, 0, Vector2(1, 1), 1.0, 0.0, 0, 0]
[sub_resource type="Curve" id="ease"]
_data = [Vector2(0, 0), 0.0, 0.0, 0, 0, Vector2(1, 1), 0.0, 0.0, 0, 0]
[sub_resource type="Gradient" id="fade"]
colors = PackedColorArray(1, 0, 0, 1, 0, 0, 1, 0)
[sub_resource type="CanvasItemMaterial" id="book"]
blend_mode = 2
particles_animation = true
particles_anim_h_frames = 2
particles_anim_v_frames = 2
)";
constexpr const char* kOnce = "amount = 1\nlifetime = 2.0\none_shot = true\nemitting = false\n";

std::string godot_scene(const std::string& rest, int format = 3) {
  return fmt::format("[gd_scene format={}]\n{}{}\n", format, kResources, rest);
}

/// One still particle that lives for 2 s, but for the lines.
std::string cpu_node(const std::string& lines, const std::string& heading = "name=\"Fx\"") {
  return fmt::format(
      "[node {} type=\"CPUParticles2D\"]\n{}texture = ExtResource(\"dot\")\nspread = 0.0\n{}{}\n",
      heading, kOnce, lines.find("gravity") == std::string::npos ? "gravity = Vector2(0, 0)\n" : "",
      lines);
}

/// The same in three dimensions, as a quad.
std::string gpu_scene(const std::string& process, const std::string& material = "",
                      const std::string& more = "") {
  return godot_scene(fmt::format(R"([sub_resource type="ParticleProcessMaterial" id="p"]
spread = 0.0
{}
[sub_resource type="StandardMaterial3D" id="m"]
transparency = 1
{}
[sub_resource type="QuadMesh" id="q"]
size = Vector2(0.5, 2)
material = SubResource("m")
[node name="Fx" type="GPUParticles3D"]
{}process_material = SubResource("p")
draw_pass_1 = SubResource("q")
{})",
                                 process, material, kOnce, more));
}

std::string both(const std::string& name, double value) {
  return fmt::format("{0}_min = {1}\n{0}_max = {1}\n", name, value);
}

TEST_CASE("Godot 4: each motion follows its equation, with +Y turned up") {
  const std::string launch = both("initial_velocity", 100);
  const auto [lines, x, y] = GENERATE_COPY(table<std::string, double, double>({
      {launch + "direction = Vector2(3, 4)", 60, -80},
      {"gravity = Vector2(20, 100)", 10, -50},
      {launch + both("linear_accel", 40), 120, 0},
      {launch + both("radial_accel", -40), 80, 0},
      {launch + both("damping", 200), 25, 0},
      // The curve multiplies, so the acceleration is 30 t.
      {launch + both("linear_accel", 60) + "linear_accel_curve = SubResource(\"rise\")", 105, 0},
      {"gravity = Vector2(0, 100)\nspeed_scale = 0.5", 0, -12.5},
      {launch + "preprocess = 0.5", 150, 0},
      {launch + "rotation = 1.5707963\nscale = Vector2(2, 2)\nposition = Vector2(7, 7)", 0, -200},
      {both("orbit_velocity", 0.25) +
           "emission_shape = 4\nemission_points = PackedVector2Array(10, 0)",
       0, 10},
  }));
  CAPTURE(lines);
  check_position(Played(godot_scene(cpu_node(lines))).at(1), x, y, 0.2);
}

TEST_CASE("Godot: an omitted gravity is that of the node's version") {
  const std::string node = fmt::format("[node name=\"A\" type=\"CPUParticles2D\"]\n{}", kOnce);
  check_position(Played(godot_scene(node, 3)).at(1), 0, -490);
  check_position(Played(godot_scene(node, 2)).at(1), 0, -49);
  check_position(Played(gpu_scene("")).at(1), 0, -4.9, 1e-3);
}

TEST_CASE("Godot 3 adds a curve, where Godot 4 multiplies by it") {
  const Played old(
      godot_scene(cpu_node("initial_velocity = 1.0\nlinear_accel = 2.0\nlinear_accel_curve = "
                           "SubResource(\"rise\")"),
                  2));
  check_position(old.at(1), 1 + 1 + 1.0 / 12, 0, 0.01);
}

TEST_CASE("Godot: a cycle's births are spread over what explosiveness leaves, and repeat") {
  const auto [lines, time, count] = GENERATE(table<std::string, double, size_t>({
      {"one_shot = true", 0.95, 10},
      {"one_shot = true\nexplosiveness = 0.5", 0.475, 10},
      {"one_shot = true\nexplosiveness = 1.0", 0.01, 20},
      {"one_shot = true\nexplosiveness = 1.0", 2.01, 0},
      {"explosiveness = 1.0", 2.01, 20},
      {"", 0.55, 20},
  }));
  CAPTURE(lines, time);
  const Played played(godot_scene(
      "[node name=\"A\" type=\"CPUParticles2D\"]\namount = 20\nlifetime = 2.0\n" + lines));
  CHECK(played.at(time).count() == count);
}

TEST_CASE("Godot: size, angle, colour and frame follow the age") {
  const Played played(godot_scene(
      cpu_node(both("scale_amount", 8) + both("angle", 10) + both("angular_velocity", 40) +
               both("anim_speed", 1) +
               "scale_amount_curve = SubResource(\"ease\")\ncolor_ramp = SubResource(\"fade\")\n"
               "self_modulate = Color(1, 1, 0.5, 1)\nmaterial = SubResource(\"book\")")));
  const Particles p = played.at(1.5);
  CHECK(p.size[0].x == Near(2 * 8 * 0.84375, 0.3));  // a cell's 2 pixels, and 3 x^2 - 2 x^3
  CHECK(p.rotation[0] == Near(70, 0.01));
  CHECK(glm::distance(p.color[0], glm::vec4(0.25, 0, 0.375, 0.25)) < 0.01);
  CHECK(played.at(1.6).frame[0] == 3);
  CHECK(played.emitter().blend == Blend::subtract);
  CHECK(played.warnings.empty());
}

TEST_CASE("Godot 4: a billboard takes scale and colour only if its material asks") {
  const std::string process = both("scale", 3) + "color = Color(0.5, 0, 0, 1)";
  const Particles plain = Played(gpu_scene(process, "billboard_mode = 3")).at(0);
  CHECK(plain.size[0] == glm::vec2(0.5, 2));
  CHECK(plain.color[0] == glm::vec4(1));
  const Particles asked = Played(gpu_scene(process,
                                           "billboard_mode = 3\nbillboard_keep_scale = true\n"
                                           "vertex_color_use_as_albedo = true"))
                              .at(0);
  CHECK(asked.size[0] == glm::vec2(1.5, 6));
  CHECK(asked.color[0].r == Near(0.5, 0.003));  // made linear, and then shown as sRGB
}

TEST_CASE("Godot 4: radial velocity, boxes and rings have their sizes") {
  const std::string weightless = "gravity = Vector3(0, 0, 0)\n";
  CHECK(glm::length(Played(gpu_scene(weightless + both("radial_velocity", 3))).at(1).position[0]) ==
        Near(3, 0.01));
  const Played box(gpu_scene("emission_shape = 3\nemission_box_extents = Vector3(1, 2, 3)"));
  CHECK(box.emitter().shape.size.first().value == Vec3(2, 4, 6));
  const glm::vec3 on_ring =
      Played(gpu_scene("emission_shape = 6\nemission_ring_axis = Vector3(0, 1, 0)\n"
                       "emission_ring_height = 0.0\nemission_ring_radius = 2.0\n"
                       "emission_ring_inner_radius = 2.0"))
          .at(0)
          .position[0];
  CHECK(std::hypot(on_ring.x, on_ring.z) == Near(2, 1e-4));
  CHECK(on_ring.y == Near(0, 1e-4));
}

TEST_CASE("Godot 4: a sub-emitter plays where its parent's particles end, and not by itself") {
  const Played played(gpu_scene("sub_emitter_mode = 2\nsub_emitter_amount_at_end = 5", "",
                                R"(sub_emitter = NodePath("Child")
[node name="Child" type="GPUParticles3D" parent="."]
amount = 50
process_material = SubResource("p")
draw_pass_1 = SubResource("q"))"));
  CHECK(played.at(1.9, 1).count() == 0);
  CHECK(played.at(2.01, 1).count() == 5);
  check_position(played.at(2.01, 1), 0, -19.6);
}

TEST_CASE("Godot 4: a trail lasts for its lifetime") {
  const Played played(
      godot_scene(fmt::format(R"([sub_resource type="ParticleProcessMaterial" id="p"]
particle_flag_disable_z = true
gravity = Vector3(0, 0, 0)
spread = 0.0
{}
[node name="Fx" type="GPUParticles2D"]
{}process_material = SubResource("p")
trail_enabled = true
trail_lifetime = 0.25)",
                              both("initial_velocity", 100), kOnce)));
  const Particles p = played.at(1);
  REQUIRE(p.ribbons.size() == 1);
  CHECK(p.trail_points.front().position.x == Near(100, 0.1));
  CHECK(p.trail_points.back().position.x == Near(75, 0.1));
}

TEST_CASE("Godot: a gradient texture is painted") {
  const Played played(godot_scene(R"([sub_resource type="GradientTexture2D" id="g"]
gradient = SubResource("fade")
width = 5
height = 5
fill = 1
fill_from = Vector2(0.5, 0.5)
fill_to = Vector2(1, 0.5)
[node name="A" type="CPUParticles2D"]
texture = SubResource("g"))"));
  CHECK(played.texture().at(2, 2) == Rgba8{255, 0, 0, 255});
  CHECK(played.texture().at(2, 3) == Rgba8{128, 0, 128, 128});
  CHECK(played.texture().at(0, 0).a == 0);
}

TEST_CASE("Godot: a placed scene is carried by its node, and overridden by the outer file") {
  const Settings files{
      {"project.godot", ""},
      {"fx/ramp.tres",
       "[gd_resource type=\"Gradient\" format=3]\n[resource]\n"
       "colors = PackedColorArray(0, 1, 0, 1, 0, 1, 0, 1)\n"},
      {"inner.tscn", godot_scene("[node name=\"In\" type=\"Node2D\"]\n" +
                                 cpu_node("position = Vector2(5, 0)", R"(name="Fx" parent=".")"))}};
  const Played played(R"([gd_scene format=3]
[ext_resource type="PackedScene" path="res://inner.tscn" id="1"]
[ext_resource type="Gradient" path="res://fx/ramp.tres" id="2"]
[node name="Out" type="Node2D"]
[node name="In" parent="." instance=ExtResource("1")]
position = Vector2(10, 20)
[node name="Fx" parent="In"]
color_ramp = ExtResource("2"))",
                      files);
  check_position(played.at(1), 15, -20);
  CHECK(played.at(1).color[0] == glm::vec4(0, 1, 0, 1));
  CHECK(played.warnings.empty());
}

TEST_CASE("Godot: the autoplay clip is played, or the one that is named") {
  const auto clip = [](const char* id, double start, int x) {
    return fmt::format(R"([sub_resource type="Animation" id="{}"]
length = 2.0
tracks/0/type = "value"
tracks/0/path = NodePath("Fx:emitting")
tracks/0/keys = {{"times": PackedFloat32Array({}), "update": 1, "values": [true]}}
tracks/1/type = "value"
tracks/1/path = NodePath("Fx:position")
tracks/1/keys = {{"times": PackedFloat32Array(0, 2), "values": [Vector2(0, 0), Vector2({}, 0)]}}
)",
                       id, start, x);
  };
  const std::string text = godot_scene(clip("a", 0.5, 100) + clip("b", 1, -100) +
                                       R"([sub_resource type="AnimationLibrary" id="l"]
_data = {&"a": SubResource("a"), &"b": SubResource("b")}
[node name="Root" type="Node2D"]
[node name="Player" type="AnimationPlayer" parent="."]
libraries = {"": SubResource("l")}
autoplay = "a"
)" + cpu_node("", R"(name="Fx" parent=".")"));
  CHECK(Played(text).at(0.4).count() == 0);
  check_position(Played(text).at(1.5), 25, 0);
  check_position(Played(text, {}, {.clip = "b"}).at(1.5), -50, 0);
  std::string hasty = text;
  hasty.insert(hasty.find("autoplay"), "speed_scale = 2.0\n");
  CHECK(Played(hasty).at(0.3).count() == 1);
  CHECK_THROWS_WITH(Played(text, {}, {.clip = "c"}), Has("there are: a, b"));
}

TEST_CASE("Godot: a tangential acceleration is clockwise on screen") {
  const Played played(
      godot_scene(cpu_node(both("tangential_accel", 20) +
                           "emission_shape = 4\nemission_points = PackedVector2Array(5000, 0)")));
  check_position(played.at(1), 5000, -10, 0.1);
}

TEST_CASE("Godot: lives are cut short evenly, and a sphere's surface is hollow") {
  const Played played(
      gpu_scene("lifetime_randomness = 0.5\nemission_shape = 2\ngravity = Vector3(0, 0, 0)", "",
                R"([node name="Many" type="GPUParticles3D" parent="."]
amount = 2000
one_shot = true
explosiveness = 1.0
process_material = SubResource("p")
draw_pass_1 = SubResource("q"))"));
  const Particles p = played.at(0.75, 1);
  REQUIRE(std::ssize(p.id) == Near(1000, 70));
  CHECK(glm::length(p.position[0]) == Near(1, 1e-4));
}

TEST_CASE("Godot: modulate is inherited, and z_index orders the nodes") {
  const Played played(
      godot_scene("[node name=\"Top\" type=\"Node2D\"]\nmodulate = Color(1, 0.5, 0, 1)\n" +
                  cpu_node("z_index = 1", R"(name="Front" parent=".")") +
                  cpu_node("", R"(name="Back" parent=".")")));
  CHECK(played.emitter().name == "Back");
  CHECK(glm::distance(played.at(0).color.at(0), glm::vec4(1, 0.5, 0, 1)) < 0.003);
}

TEST_CASE("Godot 4: a particle bounces off a box") {
  const Played played(gpu_scene(
      both("initial_velocity", 2) +
          "direction = Vector3(0, -1, 0)\ngravity = Vector3(0, 0, 0)\ncollision_mode = 1\n"
          "collision_bounce = 0.5",
      "", R"([node name="Box" type="GPUParticlesCollisionBox3D" parent="."]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -2, 0))"));
  // Its radius of 0.01 meets the top at -0.99, after 0.495 s, and it leaves at 1.
  check_position(played.at(1.25), 0, -0.235, 0.005);
}

TEST_CASE("Godot: a file that has moved is found by its uid") {
  const Played played(
      R"([gd_scene format=3]
[ext_resource type="PackedScene" uid="uid://c7" path="res://old.tscn" id="1"]
[node name="In" instance=ExtResource("1")])",
      {{"project.godot", ""},
       {"fx/new.tscn",
        "[gd_scene format=3 uid=\"uid://c7\"]\n[node name=\"A\" "
        "type=\"CPUParticles2D\"]\n"}});
  CHECK(played.at(0.1).count() == 8);
}

TEST_CASE("Godot: each loss is one warning that names the node") {
  const Played played(godot_scene(R"([ext_resource type="Script" path="run.gd" id="s"]
[sub_resource type="Shader" id="code"]
code = "shader_type canvas_item; render_mode blend_add;"
[sub_resource type="ShaderMaterial" id="own"]
shader = SubResource("code")
)" + cpu_node("script = ExtResource(\"s\")\nmaterial = SubResource(\"own\")")));
  CHECK(played.warnings ==
        "node 'Fx': its shader is not run, so its texture is drawn plainly\n"
        "node 'Fx': its script is not run\n");
  CHECK(played.emitter().blend == Blend::additive);
}

}  // namespace
}  // namespace pfx
