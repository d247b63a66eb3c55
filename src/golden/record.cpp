#include "golden/record.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "base/text.hpp"

namespace pfx {
namespace {

constexpr const char* kFormatName = "pfxrender golden record";

/// An older record does not know its gas.
bool gas_differs(const Provenance& then, const Provenance& now) {
  return !then.gas.empty() && then.gas != now.gas;
}

std::string main_cause(const Provenance& then, const Provenance& now, bool program, bool driver) {
  const std::string count =
      then.particles == now.particles
          ? fmt::format("{} particles, as before", now.particles)
          : fmt::format("{} particles, before {}", now.particles, then.particles);
  if (then.scene != now.scene) {
    if (gas_differs(then, now)) {
      return "the scene or its files changed, and the gas with it";
    }
    if (then.simulation == now.simulation || then.motion == now.motion) {
      return "the scene or its textures changed; the simulation did not";
    }
    return (then.motion.empty()
                ? "the scene or its textures changed: "
                : "the scene or its textures changed, and the simulation with it: ") +
           count;
  }
  if (then.simulation != now.simulation) {
    return "the simulation changed though the scene did not, so the program did: " + count;
  }
  if (program) {
    return "the scene and the simulation are the same, but the program's version is not";
  }
  return driver ? "only the driver changed"
                : "the scene, the simulation and the driver are the same, so either the program's "
                  "drawing or the golden file changed";
}

/// Short enough to read, and far finer than what counts as a change.
double five_digits(double value) {
  return parse_number(fmt::format("{:.5g}", value)).value_or(0);
}

nlohmann::ordered_json timeline_json(const Timeline& timeline) {
  nlohmann::ordered_json json{
      {"fps", timeline.fps}, {"frames", timeline.frame_count}, {"loop", timeline.loop}};
  if (!timeline.frames.empty()) {
    json["golden_frames"] = timeline.frames;
  }
  for (auto [name, thing] : timeline.things) {
    std::ranges::transform(thing.color, thing.color.begin(), five_digits);
    json["things"][name] = {{"first", thing.first},
                            {"last", thing.last},
                            {"middle", std::round(thing.middle * 1000) / 1000},
                            {"area", five_digits(thing.area)},
                            {"color", thing.color}};
  }
  return json;
}

/// The library would round or wrap any other number, without a word.
int count_in(const nlohmann::ordered_json& json) {
  const double number = json.get<double>();
  if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
    throw std::range_error("not a count");
  }
  return static_cast<int>(number);
}

Timeline read_timeline(const nlohmann::ordered_json& json) {
  Timeline timeline{json.at("fps").get<double>(), count_in(json.at("frames")),
                    json.at("loop").get<bool>()};
  for (const double number : json.value("golden_frames", std::set<double>())) {
    if (const int frame = count_in(number); frame < timeline.frame_count) {
      timeline.frames.push_back(frame);
    }
  }
  const auto things = json.value("things", nlohmann::ordered_json::object());
  for (const auto& [name, thing] : things.items()) {
    timeline.things[name] = {count_in(thing.at("first")), count_in(thing.at("last")),
                             thing.at("middle").get<double>(), thing.at("area").get<double>(),
                             thing.at("color").get<std::array<double, 4>>()};
  }
  return timeline;
}

}  // namespace

std::string format_golden_record(const GoldenRecord& record) {
  using Json = nlohmann::ordered_json;
  Json images = Json::object();
  for (const auto& [name, image] : record.images) {
    images[name] = {
        {"scene", image.scene}, {"simulation", image.simulation}, {"particles", image.particles}};
    if (!image.motion.empty()) {
      images[name]["motion"] = image.motion;
    }
    if (!image.gas.empty()) {
      images[name]["gas"] = image.gas;
    }
  }
  Json json{{"format", kFormatName},     {"version", record.version}, {"source", record.source},
            {"program", record.program}, {"driver", record.driver},   {"images", images}};
  if (!record.sheet.empty()) {
    json["sheet"] = record.sheet;
  }
  for (const auto& [variant, timeline] : record.timelines) {
    json["timelines"][variant] = timeline_json(timeline);
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::optional<GoldenRecord> parse_golden_record(std::string_view text) {
  using Json = nlohmann::ordered_json;
  try {
    const Json json = Json::parse(text);
    GoldenRecord record{.version = count_in(json.at("version"))};
    if (json.at("format") != kFormatName || record.version < 1) {
      return std::nullopt;
    }
    if (record.version > kGoldenRecordVersion) {
      return record;
    }
    json.at("source").get_to(record.source);
    json.at("program").get_to(record.program);
    json.at("driver").get_to(record.driver);
    for (const auto& [name, image] : json.at("images").items()) {
      record.images[name] = {image.at("scene").get<std::string>(),
                             image.at("simulation").get<std::string>(),
                             static_cast<uint64_t>(count_in(image.at("particles"))),
                             image.value("motion", ""), image.value("gas", "")};
    }
    record.sheet = json.value("sheet", SheetFacts());
    const Json timelines = json.value("timelines", Json::object());
    for (const auto& [variant, timeline] : timelines.items()) {
      record.timelines[variant] = read_timeline(timeline);
    }
    return record;
  } catch (const Json::exception&) {
    return std::nullopt;
  } catch (const std::range_error&) {
    return std::nullopt;
  }
}

bool may_be_golden_record(std::string_view text) {
  return text.find(kFormatName) != std::string_view::npos || !nlohmann::json::accept(text);
}

std::string describe_change(const SheetFacts& then, const SheetFacts& now) {
  SheetFacts all = then;
  all.insert(now.begin(), now.end());
  for (const auto& fact : all) {
    const std::string& name = fact.first;
    const std::string before = then.contains(name) ? then.at(name) : "absent";
    const std::string after = now.contains(name) ? now.at(name) : "absent";
    // A range is measured from the pixels, which drivers round differently.
    const double ratio = parse_number(after).value_or(0) / parse_number(before).value_or(1);
    const bool is_near = (name.starts_with("scale of ") || name.ends_with(" of depth")) &&
                         std::abs(ratio - 1) < 0.01;
    if (before != after && !is_near) {
      return fmt::format("in the sheet's metadata, the {} was {} and is {}", name, before, after);
    }
  }
  return "";
}

void find_cause(Check& check, const std::string& image, const std::optional<GoldenRecord>& then,
                const GoldenRecord& now) {
  if (!then || !then->images.contains(image)) {
    check.cause = "there is no record of what this golden was made from";
    return;
  }
  const Provenance& old = then->images.at(image);
  const Provenance& fresh = now.images.at(image);
  const auto note = [&](const char* what, const std::string& before, const std::string& after) {
    if (before != after) {
      check.changed.emplace_back(what);
    }
    return before != after;
  };
  note("scene", old.scene, fresh.scene);
  if (old.scene == fresh.scene || old.motion != fresh.motion || gas_differs(old, fresh)) {
    note("simulation", old.simulation, fresh.simulation);
  }
  const bool program = note("program", then->program, now.program);
  const bool driver = note("driver", then->driver, now.driver);

  check.cause = main_cause(old, fresh, program, driver);
  if (program) {
    check.cause += fmt::format("; the version was {} and is {}", then->program, now.program);
  }
  if (driver) {
    check.cause += fmt::format("; the driver was '{}' and is '{}'", then->driver, now.driver);
  }
  if (old.scene != fresh.scene && then->source != now.source) {
    check.cause += fmt::format("; the golden was made from {}", then->source);
  }
}

}  // namespace pfx
