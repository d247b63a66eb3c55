#include "importers/godot/clips.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>

#include "base/file.hpp"
#include "importers/engines/placing.hpp"
#include "importers/engines/tracks.hpp"

namespace pfx::importers::godot {
namespace {

constexpr double kLongestClip = 600;

struct Clip {
  double length = 0;
  bool loops = false;
  std::vector<std::pair<TreeNode*, Channel>> channels;
};

std::vector<double> numbers_of(const Value& array) {
  return array ? packed_numbers(*array.node()) : std::vector<double>();
}

/// Each key is its time, its transition and `stride` - 2 numbers, of which some are taken.
void read_packed_keys(const Value& keys, size_t stride, size_t first, int count, Channel& channel) {
  const std::vector<double> numbers = numbers_of(keys);
  for (size_t at = 0; at + stride <= numbers.size(); at += stride) {
    Channel::Key& key =
        channel.keys.emplace_back(Channel::Key{numbers[at], Color(0), numbers[at + 1]});
    std::copy_n(&numbers[at + first], count, &key.value.x);
  }
}

/// Each point is its value, then the offsets of its two handles.
void read_bezier_keys(const Value& keys, Channel& channel) {
  constexpr size_t kStride = 5;
  constexpr int kPieces = 16;
  const std::vector<double> times = numbers_of(keys["times"]);
  const std::vector<double> points = numbers_of(keys["points"]);
  const size_t count = std::min(times.size(), points.size() / kStride);
  for (size_t i = 0; i < count; ++i) {
    const double* a = &points[i * kStride];
    const Vec2 from(times[i], a[0]);
    channel.keys.push_back({from.x, Color(from.y)});
    for (int piece = 1; piece < kPieces && i + 1 < count; ++piece) {
      const double* b = a + kStride;
      const Vec2 to(times[i + 1], b[0]);
      const double s = static_cast<double>(piece) / kPieces;
      const Vec2 point = glm::mix(from, to, s * s * (3 - 2 * s)) +
                         3 * s * (1 - s) * (Vec2(a[3], a[4]) * (1 - s) + Vec2(b[1], b[2]) * s);
      channel.keys.push_back({point.x, Color(point.y)});
    }
  }
}

/// False if its values are no numbers, flags or vectors.
bool read_value_keys(const Value& keys, bool is_method, Channel& channel) {
  const std::vector<double> times = numbers_of(keys["times"]);
  const std::vector<double> eases = numbers_of(keys["transitions"]);
  const std::vector<Value> values = keys["values"].items();
  channel.steps = channel.steps || is_method || keys["update"].whole() == 1;
  for (size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
    const Value& value = values[i];
    if (is_method) {
      const std::string method = value["method"].text();
      const std::vector<Value> arguments = value["args"].items();
      if (method == "restart" || (method == "set_emitting" && !arguments.empty())) {
        channel.keys.push_back(
            {times[i], method == "restart" ? Color(1) : read_parts(arguments[0], Color(0))});
      }
      continue;
    }
    const Node* node = value.node();
    const auto is_plain = [](const Node& n) { return n.is_scalar() && !n.quoted; };
    if (node == nullptr || node->text.ends_with("Resource") ||
        !(is_plain(*node) || (node->is_list() && node->items.size() <= 4 &&
                              std::ranges::all_of(node->items, is_plain)))) {
      return false;
    }
    channel.steps = channel.steps || node->is("true") || node->is("false");
    channel.keys.push_back(
        {times[i], read_parts(value, Color(0)), i < eases.size() ? eases[i] : 1});
  }
  return true;
}

/// Splits off a last part such as ":x" or ":a".
void set_property(Channel& channel, std::string property) {
  if (property.size() > 2 && property[property.size() - 2] == ':') {
    if (const size_t at = std::string_view("xyzwrgba").find(property.back());
        at != std::string::npos) {
      channel.part = static_cast<int>(at % 4);
      property.resize(property.size() - 2);
    }
  }
  channel.property = std::move(property);
}

std::vector<Channel> read_track(const Value& clip, const std::string& prefix,
                                const std::string& property) {
  const std::string type = clip[prefix + "type"].text();
  const Value keys = clip[prefix + "keys"];
  Channel channel;
  channel.where = clip[prefix + "path"];
  channel.steps = clip[prefix + "interp"].whole(1) == 0;
  std::vector<Channel> channels;
  const auto add_packed = [&](const char* name, size_t stride, size_t first, int count) {
    Channel& added = channels.emplace_back(channel);
    added.property = name;
    read_packed_keys(keys, stride, first, count, added);
  };
  if (type == "transform" && property.empty()) {
    add_packed("translation", 12, 2, 3);
    add_packed("quaternion", 12, 5, 4);
    add_packed("scale", 12, 9, 3);
  } else if (type == "position_3d" || type == "scale_3d") {
    add_packed(type == "scale_3d" ? "scale" : "position", 5, 2, 3);
  } else if (type == "rotation_3d") {
    add_packed("quaternion", 6, 2, 4);
  } else if (type == "bezier" || type == "value" || type == "method") {
    set_property(channel, type == "method" ? "emitting" : property);
    if (type == "bezier") {
      read_bezier_keys(keys, channel);
    } else if (!read_value_keys(keys, type == "method", channel)) {
      channel.property = "the whole of " + channel.property;  // which nothing follows
      channel.keys = {{0, Color(0)}, {1, Color(1)}};
    }
    channels.push_back(std::move(channel));
  }
  std::erase_if(channels, [](const Channel& each) { return each.keys.empty(); });
  return channels;
}

/// Puts the keys in order and in the scene's seconds, and joins the ends of a loop.
void settle_keys(Channel& channel, double length, bool wraps, double pace) {
  std::vector<Channel::Key>& keys = channel.keys;
  std::ranges::stable_sort(keys, {}, &Channel::Key::time);
  if (wraps && !channel.steps && keys.back().time - keys.front().time < length) {
    Channel::Key last = keys.back();
    last.time -= length;
    keys.push_back(keys.front());
    keys.back().time += length;
    keys.insert(keys.begin(), last);
  }
  for (size_t i = 0; i < keys.size(); ++i) {
    keys[i].time /= pace;
    if (i > 0 && channel.property == "quaternion" &&
        glm::dot(keys[i].value, keys[i - 1].value) < 0) {
      keys[i].value *= -1;  // the short way round
    }
  }
}

/// Whether a property of a node has a bearing on particles.
bool bears_on_particles(const TreeNode& node, const std::string& property) {
  const auto names = {"position", "translation", "rotation",  "quaternion", "scale",
                      "visible",  "modulate",    "transform", "progress",   "offset"};
  return node.is_particles() || (node.holds_particles && !property.starts_with("self_") &&
                                 property.find(':') == std::string::npos &&
                                 std::ranges::any_of(names, [&](const char* name) {
                                   return property.find(name) != std::string::npos;
                                 }));
}

Clip read_clip(const Value& clip, TreeNode& player, const Tree& tree) {
  const Properties own = player.properties();
  TreeNode* root = tree.follow(player, own["root_node"] ? node_path_in(own["root_node"]) : "..");
  const int mode = clip["loop"].flag() ? 1 : clip["loop_mode"].whole();
  const double length = std::clamp(clip["length"].number(1), 0.001, kLongestClip);
  const double speed =
      std::clamp(std::abs(own.number(own.either("speed_scale", "playback_speed"), 1)), 0.01, 100.0);
  const double whole = length * (mode == 2 ? 2 : 1);
  Clip result{mode != 0 ? round_period(whole / speed) : whole / speed, mode != 0};
  for (int i = 0; root != nullptr && clip[fmt::format("tracks/{}/type", i)]; ++i) {
    const std::string prefix = fmt::format("tracks/{}/", i);
    const std::string path = node_path_in(clip[prefix + "path"]);
    const size_t colon = std::min(path.find(':'), path.size());
    TreeNode* node = tree.follow(*root, std::string_view(path).substr(0, colon));
    if (node == nullptr || !node->holds_particles || !clip[prefix + "enabled"].flag(true)) {
      continue;
    }
    for (Channel& channel :
         read_track(clip, prefix, path.substr(std::min(colon + 1, path.size())))) {
      settle_keys(channel, length, mode == 1 && clip[prefix + "loop_wrap"].flag(true),
                  whole / result.length);
      channel.period = result.loops ? result.length : 0;
      channel.bounces = mode == 2;
      if (bears_on_particles(*node, channel.property)) {
        result.channels.emplace_back(node, std::move(channel));
      }
    }
  }
  return result;
}

/// The references to a player's clips, by name.
std::map<std::string, Value> clips_of(const TreeNode& player, Project& project) {
  std::map<std::string, Value> clips;
  const Value& any = player.layers.front();
  const auto add_library = [&](const std::string& name, const Node& reference) {
    const Value data =
        project.resolve(any.view(reference, "libraries"), player.name).properties["_data"];
    for (size_t i = 0; data && i < data.node()->entries.size(); ++i) {
      const Node::Entry& entry = data.node()->entries[i];
      clips[(name.empty() ? "" : name + "/") + entry.key] = any.view(entry.value, entry.key);
    }
  };
  for (const Node::Entry* entry : player.properties().entries()) {
    const std::string name = entry->key.substr(entry->key.find('/') + 1);
    if (entry->key.starts_with("anims/")) {
      clips[name] = any.view(entry->value, entry->key);
    } else if (entry->key.starts_with("libraries/")) {
      add_library(name, entry->value);
    } else if (entry->key == "libraries") {
      for (const Node::Entry& library : entry->value.entries) {
        add_library(library.key, library.value);
      }
    }
  }
  return clips;
}

bool shows_particles(const Clip& clip) {
  return std::ranges::any_of(clip.channels, [](const auto& entry) {
    const Channel& channel = entry.second;
    return (channel.property == "emitting" || channel.property == "visible") &&
           std::ranges::any_of(channel.keys,
                               [](const Channel::Key& key) { return key.value.x != 0; });
  });
}

/// The clip that a script would start, if there can be little doubt.
std::optional<std::string> likeliest_clip(const Tree& tree, Project& project) {
  std::vector<std::string> showing;
  for (TreeNode* player : tree.nodes()) {
    const std::string autoplay = player->properties()["autoplay"].text();
    for (const auto& [name, reference] : player->type == "AnimationPlayer"
                                             ? clips_of(*player, project)
                                             : std::map<std::string, Value>()) {
      const Clip clip =
          read_clip(project.resolve(reference, player->name).properties, *player, tree);
      if (name == autoplay && name != "RESET" && !clip.channels.empty()) {
        return std::nullopt;
      }
      if (name != "RESET" && shows_particles(clip)) {
        showing.push_back(name);
      }
    }
  }
  return showing.size() == 1 ? std::optional(showing[0]) : std::nullopt;
}

}  // namespace

void hold_clips_at_end(const Tree& tree) {
  for (TreeNode* node : tree.nodes()) {
    for (Channel& channel : node->channels) {
      channel.keys = {{0, channel.keys.back().value}};
    }
  }
}

Playing play_clips(const Tree& tree, Project& project, const std::optional<std::string>& given) {
  const std::optional<std::string> named = given ? given : likeliest_clip(tree, project);
  Playing playing;
  std::vector<std::string> known;
  for (TreeNode* player : tree.nodes()) {
    if (player->type != "AnimationPlayer") {
      continue;
    }
    const std::map<std::string, Value> clips = clips_of(*player, project);
    const bool has_named = named && clips.contains(*named);
    const std::string chosen = has_named ? *named : player->properties()["autoplay"].text();
    std::vector<std::string> others;
    bool plays = has_named;
    for (const auto& [name, reference] : clips) {
      known.push_back(name);
      Clip clip = read_clip(project.resolve(reference, player->name).properties, *player, tree);
      if (clip.channels.empty() && has_named && name == chosen) {
        lose(reference, player->name, fmt::format("its clip '{}' drives no particles", name));
      } else if (!clip.channels.empty() && name == chosen) {
        plays = name != "RESET";
        playing = clip.length > playing.length ? Playing{clip.length, clip.loops} : playing;
        for (auto& [node, channel] : clip.channels) {
          node->channels.push_back(std::move(channel));
        }
      } else if (!clip.channels.empty() && name != "RESET") {
        others.push_back("'" + name + "'");
      }
    }
    if (!plays && !named && !others.empty()) {
      lose(player->layers.front(), player->name,
           fmt::format("no animation starts by itself; to play one, add --clip {}",
                       join_choices(others, "or")));
    }
  }
  if (named && std::ranges::count(known, *named) == 0) {
    throw Error(Failure::input,
                fmt::format("--clip: no AnimationPlayer here has a clip '{}'{}", *named,
                            known.empty() ? "" : "; there are: " + join(known, ", ")),
                file_location(project.main().path));
  }
  return playing;
}

}  // namespace pfx::importers::godot
