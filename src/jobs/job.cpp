#include "jobs/job.hpp"

#include <fmt/core.h>

#include "importers/import.hpp"
#include "jobs/find_scenes.hpp"
#include "loader/yaml.hpp"
#include "output/own_files.hpp"
#include "pipeline/variants.hpp"

namespace pfx {
namespace {

/// It is read once, however often a command opens its scenes.
const std::string& standard_input() {
  static const std::string kText = [] {
    std::string text(kMaxSceneBytes + 1, 0);
    text.resize(std::fread(text.data(), 1, text.size(), stdin));
    return text;
  }();
  if (kText.size() > kMaxSceneBytes) {
    throw Error(
        Failure::input,
        fmt::format("the scene on stdin is longer than the limit of {} bytes", kMaxSceneBytes));
  }
  return kText;
}

Node open_document(const SceneSource& source, const ImportOptions& options, Diagnostics& warnings) {
  const fs::path& path = source.file.path;
  SceneLoader& loader = *source.loader;
  if (path == kStandardInput) {
    return loader.parse(standard_input(), "<stdin>");
  }
  // By way of the YAML, so that the picture is the imported scene's by construction.
  if (const std::optional<ImportedScene> imported =
          import_if_effect(path, path.filename().string(), options, loader.assets(), warnings)) {
    return open_imported(*imported, path, loader);
  }
  if (!options.textures.empty() || options.y_axis) {
    warnings.warning(file_location(path),
                     "--texture and --y-axis have no effect on a YAML scene; use --set");
  }
  if (options.clip) {
    warnings.warning(file_location(path), "--clip has no effect on a YAML scene");
  }
  return loader.read(path);
}

}  // namespace

std::optional<Error> failure_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc&) {
    return Error(Failure::input, "out of memory");
  } catch (const std::system_error& error) {
    return Error(Failure::output, error.what());
  }
}

bool Job::attempt(const std::function<void(Diagnostics&)>& work) {
  Diagnostics found;
  std::optional<Error> failure = failure_of([&] { work(found); });
  if (failure && failure->failure() == Failure::gl) {
    report(found.all(), std::nullopt);
    throw Error(*failure);
  }
  if (!failure && refuses(found)) {
    failure = Error(Failure::input, "with --strict, the warnings above are errors");
  }
  report(found.all(), failure);
  return !failure;
}

void Job::run(const Diagnostics& about_options, const std::function<void()>& work) {
  if (attempt([&](Diagnostics& warnings) { warnings = about_options; })) {
    report({}, failure_of(work));
  }
  if (const std::string trouble = cache_ ? cache_->trouble() : ""; !trouble.empty()) {
    listener_.noted(fmt::format("the cache '{}' could not keep everything: {}",
                                path_text(cache_->path()), trouble));
  }
}

void Job::report(std::vector<Diagnostic> found, const std::optional<Error>& failure) {
  if (failure) {
    found.insert(found.end(), failure->diagnostics().begin(), failure->diagnostics().end());
    exit_code_ = std::max(exit_code_, static_cast<int>(failure->failure()));
  }
  listener_.problems(found);
  problems_.insert(problems_.end(), found.begin(), found.end());
}

void Job::note_passed_over(const fs::path& path, const std::vector<SceneFile>& scenes) {
  if (const std::string note = describe_passed_over(path, scenes); !note.empty()) {
    listener_.noted(note);
  }
}

void Job::refuse_foreign(std::vector<fs::path> outputs) const {
  std::erase_if(outputs, [](const fs::path& file) { return !is_foreign(file); });
  files_.refuse_to_replace(outputs);
}

void Job::share_time(std::span<TakeSummary> takes) {
  constexpr double kLeast = 1e-6;  // so that there is something to share by
  double all = 0;
  for (const TakeSummary& take : takes) {
    all += take.seconds + kLeast;
  }
  const double seconds = std::exchange(unshared_, {}).seconds();
  const double fitting = std::exchange(fit_seconds_, 0);
  for (TakeSummary& take : takes) {
    const double share = (take.seconds + kLeast) / all;
    take.seconds = seconds * share;
    take.fit_seconds = fitting * share;
  }
}

void Job::with_scene(SceneFile file, const ImportOptions& options, Diagnostics& warnings,
                     const SceneWork& work) {
  SceneSource source{std::move(file)};
  source.loader->assets().share(assets_);
  source.loader->assets().guard(guard_);
  const std::optional<Error> failure = failure_of([&] {
    source.document = open_document(source, options, warnings);
    work(source, warnings);
  });
  for (const fs::path& input : source.loader->assets().files()) {
    inputs_.push_back(input);
    files_.protect(input);
  }
  if (failure) {
    throw Error(*failure);
  }
}

void Job::for_each_scene(const SceneRequest& request, const SceneWork& work) {
  const auto if_picked = [&](const SceneSource& source, Diagnostics& warnings) {
    if (has_picked(source, request.takes)) {
      work(source, warnings);
    }
  };
  for (const std::string& path : request.paths) {
    std::vector<SceneFile> scenes;
    attempt([&](Diagnostics& /*warnings*/) {
      scenes = find_scenes(path, request.import);
      note_passed_over(path, scenes);
    });
    for (const SceneFile& file : scenes) {
      attempt(
          [&](Diagnostics& warnings) { with_scene(file, request.import, warnings, if_picked); });
    }
  }
  check_all_picked(request.takes);
}

bool Job::has_picked(const SceneSource& source, const TakeOptions& options) {
  if (options.variants.empty()) {
    return true;
  }
  Diagnostics said_later;
  const LoadedScene base = source.loader->load(source.document, options.overrides, said_later);
  bool found = false;
  for (const Variant& variant : list_variants(*base.scene, options)) {
    variants_.push_back({variant.name});
    found = found || is_picked(variant, options.variants);
  }
  return found;
}

void Job::check_all_picked(const TakeOptions& options) {
  for (size_t i = 0; i < options.variants.size() && !variants_.empty(); ++i) {
    attempt(
        [&](Diagnostics& /*warnings*/) { check_picks_any(options.variants[i], variants_, {}); });
  }
}

OnProgress Job::on_progress() const {
  return [&listener = listener_](const Progress& progress) { listener.advanced(progress); };
}

TakeOptions Job::bound(TakeOptions options) {
  options.cancellation = cancellation_;
  options.on_progress = on_progress();
  cache_ = options.cache;
  return options;
}

}  // namespace pfx
