#include <fmt/core.h>

#include <set>

#include "base/text.hpp"
#include "vdb/file.hpp"
#include "vdb/jobs.hpp"

namespace pfx {
namespace {

/// No heat that a program gives in its own units is this high, and no air in kelvins is this low.
constexpr float kColdestKelvins = 100;
/// So many files, spread over the sequence, are read to find that out.
constexpr size_t kFilesSampled = 8;

using Names = std::set<std::string>;

/// The grids that any file of a sequence has.
struct GridNames {
  Names scalars;
  Names filled;  ///< those of them that hold something
  Names vectors;
};

std::string usual_name(const Names& names, std::initializer_list<std::string_view> usual) {
  for (const std::string_view choice : usual) {
    if (const auto found = std::ranges::find(names, choice, lower_case); found != names.end()) {
      return *found;
    }
  }
  return "";
}

[[noreturn]] void fail_on_grid(const std::string& name, const Names& names, bool is_velocity) {
  throw std::runtime_error(
      fmt::format("it has no grid of {} named '{}'; {}", is_velocity ? "vectors" : "numbers", name,
                  names.empty() ? "it has no such grid at all"
                                : fmt::format("give the file's {} one of: {}",
                                              is_velocity ? "'velocity'" : "'smoke' or 'heat'",
                                              join({names.begin(), names.end()}, ", "))));
}

void choose_grids(const GridNames& all, const VdbChoices& choices, VdbSurvey& survey) {
  const auto choose = [&](const Names& names, const std::string& given,
                          std::initializer_list<std::string_view> usual) -> std::string {
    if (given.empty()) {
      const std::string filled = &names == &all.scalars ? usual_name(all.filled, usual) : "";
      return filled.empty() ? usual_name(names, usual) : filled;
    }
    if (given != "none" && !names.contains(given)) {
      fail_on_grid(given, names, &names == &all.vectors);
    }
    return given == "none" ? "" : given;
  };
  auto& [smoke, heat, fuel] = survey.amounts;
  smoke = choose(all.scalars, choices.smoke, {"density", "smoke"});
  heat = choose(all.scalars, choices.heat, {"flame", "flames", "fire", "temperature", "heat"});
  fuel = choose(all.scalars, "", {"fuel"});
  survey.velocity = choose(all.vectors, choices.velocity, {"velocity", "vel", "v"});
  if (smoke.empty() && heat.empty() && !all.scalars.empty()) {
    if (all.scalars.size() > 1 || !choices.smoke.empty()) {
      fail_on_grid("density", all.scalars, false);
    }
    smoke = *all.scalars.begin();
  }
}

/// Most files say where their voxels are, and need not be read.
openvdb::CoordBBox voxels_of(const openvdb::GridBase& header, const VdbFile& file) {
  const auto low =
      header.getMetadata<openvdb::Vec3IMetadata>(openvdb::GridBase::META_FILE_BBOX_MIN);
  const auto high =
      header.getMetadata<openvdb::Vec3IMetadata>(openvdb::GridBase::META_FILE_BBOX_MAX);
  return low && high
             ? openvdb::CoordBBox(openvdb::Coord(low->value()), openvdb::Coord(high->value()))
             : GridFile(file.path).scalars(header.getName())->evalActiveVoxelBoundingBox();
}

void add_name(const openvdb::GridBase& header, const VdbFile& file, GridNames& names) {
  const std::string name = header.getName();
  if (holds_vectors(header)) {
    names.vectors.insert(name);
  } else if (holds_scalars(header)) {
    if (name.ends_with(".x") || name.ends_with(".y") || name.ends_with(".z")) {
      names.vectors.insert(name.substr(0, name.size() - 2));
      return;
    }
    names.scalars.insert(name);
    if (!name.empty() && !names.filled.contains(name) && !voxels_of(header, file).empty()) {
      names.filled.insert(name);
    }
  }
}

bool is_in_kelvins(const VdbFile& file, const std::string& name) {
  const openvdb::FloatGrid::Ptr heat = GridFile(file.path).scalars(name);
  if (!heat || (*heat)[kClosedKey]) {
    return false;
  }
  for (auto voxel = heat->cbeginValueOn(); voxel; ++voxel) {
    if (*voxel > kColdestKelvins) {
      return true;
    }
  }
  return false;
}

/// Adds one file's shown grid to where the sequence lies.
class SequenceExtent {
 public:
  void add(const openvdb::GridBase& header, const VdbFile& file, VdbSurvey::Facts& facts) {
    const bool z_is_up = facts.z_is_up != 0;
    gas_.add(voxels_of(header, file), 0.5, [&](const openvdb::Vec3d& index) {
      return from_file(header.indexToWorld(index), z_is_up);
    });
    if (!gas_.empty()) {
      facts.low = gas_.low;
      facts.high = gas_.high;
    }
    const std::optional<DomainBox> box = domain_of(header, file);
    if (!box || header[kClosedKey]) {
      return;
    }
    facts.overhang =
        glm::max(facts.overhang, glm::ivec3(glm::abs(from_file(box->overhang.asVec3d(), z_is_up))));
    if (size_.value_or(box->voxels.dim()) != box->voxels.dim()) {
      throw std::runtime_error(
          "its box differs from the earlier files', as with Blender's Adaptive Domain, and it "
          "does not say where it lies; keep the cache's 'config' folder beside 'data', and the "
          "files' names, or bake without Adaptive Domain");
    }
    size_ = box->voxels.dim();
  }

 private:
  PointBox gas_;
  std::optional<openvdb::Coord> size_;
};

}  // namespace

VdbSurvey survey_files(const std::vector<VdbFile>& files, const VdbChoices& choices,
                       const std::function<void(const VdbFile&)>& opens) {
  std::vector<openvdb::GridPtrVec> headers;
  GridNames names;
  VdbSurvey survey;
  bool is_houdinis = false;
  for (const VdbFile& file : files) {
    opens(file);
    const GridFile in(file.path);
    is_houdinis = is_houdinis || in.creator().starts_with("Houdini");
    for (const auto& header : headers.emplace_back(in.headers())) {
      add_name(*header, file, names);
      if (const auto fps = header->getMetadata<openvdb::DoubleMetadata>(kFpsKey)) {
        survey.facts.fps = fps->value() > 0 ? std::clamp(fps->value(), 1e-3, 1e5) : 0;
      }
    }
  }
  opens(files.front());
  survey.facts.z_is_up = choices.z_is_up.value_or(!is_houdinis) ? 1 : 0;
  choose_grids(names, choices, survey);

  SequenceExtent extent;
  std::vector<const VdbFile*> hot;
  for (size_t i = 0; i < files.size(); ++i) {
    opens(files[i]);
    for (const auto& header : headers[i]) {
      const auto amount =
          std::ranges::find(survey.amounts, header->getName()) - survey.amounts.begin();
      if (amount < 2 && holds_scalars(*header) && !header->getName().empty()) {
        extent.add(*header, files[i], survey.facts);
      }
      if (header->getName() == survey.amounts[1] && holds_scalars(*header) &&
          !voxels_of(*header, files[i]).empty()) {
        hot.push_back(&files[i]);
      }
    }
  }
  const size_t step = hot.size() / kFilesSampled + 1;
  for (size_t i = 0; i < hot.size() && survey.facts.in_kelvins == 0; i += step) {
    opens(*hot[i]);
    survey.facts.in_kelvins = is_in_kelvins(*hot[i], survey.amounts[1]) ? 1 : 0;
  }
  return survey;
}

}  // namespace pfx
