// Which prefabs of a folder have particles.
#include "importers/import.hpp"
#include "importers/unity/project.hpp"

namespace pfx::importers {
namespace {

/// By its text alone, since a project has thousands of prefabs.
bool has_particles(const fs::path& file, unity::Project& project, std::map<fs::path, bool>& known) {
  constexpr std::string_view kNested = "m_SourcePrefab:";
  constexpr size_t kDigits = 32;
  if (const auto [place, is_new] = known.emplace(file, false); !is_new) {
    return place->second;
  }
  const Source source =
      parse_unity(read_file(file, kMaxEffectBytes), path_text(file), true)->where.file;
  const std::string& text = source->text;
  bool found = text.find("--- !u!198 ") != std::string::npos;
  for (size_t at = text.find(kNested); !found && at != std::string::npos;
       at = text.find(kNested, at + 1)) {
    const size_t guid = text.find("guid: ", at);
    const auto nested =
        guid < text.find('}', at) ? project.find(text.substr(guid + 6, kDigits)) : std::nullopt;
    found = nested && nested->extension() == ".prefab" && has_particles(*nested, project, known);
  }
  return known[file] = found;
}

}  // namespace

std::vector<fs::path> sift_unity(std::vector<fs::path> files) {
  Assets assets;
  std::map<fs::path, std::unique_ptr<unity::Project>> projects;
  std::map<fs::path, bool> known;
  std::erase_if(files, [&](const fs::path& file) {
    if (file.generic_string().find("Library/PackageCache/") != std::string::npos) {
      return true;
    }
    auto project = std::make_unique<unity::Project>(file, assets);
    const fs::path home = project->root().empty() ? file.parent_path() : project->root();
    try {
      return !has_particles(file, *projects.try_emplace(home, std::move(project)).first->second,
                            known);
    } catch (const Error&) {
      return false;
    }
  });
  return files;
}

}  // namespace pfx::importers
