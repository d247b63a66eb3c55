// All the state of one piece of work on a batch of scenes, in which a bad scene does not stop the
// others. Jobs share nothing, and print nothing.
#pragma once

#include "base/paths.hpp"
#include "golden/results.hpp"
#include "importers/options.hpp"
#include "pipeline/cached.hpp"
#include "pipeline/stopwatch.hpp"

namespace pfx {

struct TakeSummary {
  fs::path scene;
  std::string name;
  std::vector<fs::path> files;
  size_t frames = 0;   ///< rendered
  size_t skipped = 0;  ///< by --resume
  BakeResult result;
  /// Its share of the whole run, so that those of all takes add up to it.
  double seconds = 0;
  double fit_seconds = 0;  ///< of those
};

/// Hears what a job does, on the job's own thread.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void problems(const std::vector<Diagnostic>& /*found*/) {}
  /// Of something that is no mistake, and must not fail a strict job.
  virtual void noted(const std::string& /*text*/) {}
  /// This many more frames are to be drawn; fewer, if it is negative.
  virtual void planned(ptrdiff_t /*frames*/) {}
  virtual void drew(const std::string& /*take*/) {}
  /// Of any other stage than drawing frames. Unlike the others, this may come on any thread.
  virtual void advanced(const Progress& /*progress*/) {}
  virtual void baked(const TakeSummary& /*take*/) {}
  virtual void judged(const Case& /*result*/) {}
};

/// Scenes, other tools' effects or folders, and how they become takes.
struct SceneRequest {
  std::vector<std::string> paths;
  ImportOptions import;
  TakeOptions takes;
};

/// What stopped the work, if anything did that a user can mend.
std::optional<Error> failure_of(const std::function<void()>& work);

struct JobRules {
  bool strict = false;    ///< a warning fails the work that gave it
  bool force = false;     ///< files that pfxrender did not write may be replaced
  Assets::Guard guard{};  ///< of the files that scenes read
};

class Job {
 public:
  using SceneWork = std::function<void(const SceneSource&, Diagnostics&)>;

  explicit Job(Listener& listener, Cancellation cancellation = {}, JobRules rules = {})
      : listener_(listener),
        cancellation_(cancellation),
        strict_(rules.strict),
        guard_(std::move(rules.guard)),
        files_(rules.force) {}

  /// Does all of the job's work, unless the warnings about its options forbid it. Whatever ends it
  /// becomes one of its problems.
  void run(const Diagnostics& about_options, const std::function<void()>& work);

  /// Does one piece of work and reports its warnings and errors. False if it failed. A lack of GL
  /// ends the whole job, so that Error is let through.
  bool attempt(const std::function<void(Diagnostics&)>& work);

  /// Opens a scene or an effect, and notes as inputs the files that it and the work read.
  void with_scene(SceneFile file, const ImportOptions& options, Diagnostics& warnings,
                  const SceneWork& work);
  /// An attempt for each scene that the request stands for. One that has none of the variants
  /// asked for is passed over, but each of those must be in some scene.
  void for_each_scene(const SceneRequest& request, const SceneWork& work);

  /// Whether a scene has any of the variants that the options pick.
  bool has_picked(const SceneSource& source, const TakeOptions& options);
  /// Fails if one of the options' patterns picked nothing in any scene so far.
  void check_all_picked(const TakeOptions& options);

  /// Names the effects in a folder that are not among the scenes that are taken from it.
  void note_passed_over(const fs::path& path, const std::vector<SceneFile>& scenes);

  /// Throws an input Error if one of these outputs would replace a file that pfxrender did not
  /// write.
  void refuse_foreign(std::vector<fs::path> outputs) const;

  /// Shares the time since the job began, or since the last call, among these takes. Each gets a
  /// share in proportion to the `seconds` that it has.
  void share_time(std::span<TakeSummary> takes);
  void add_fit_time(double seconds) { fit_seconds_ += seconds; }

  [[nodiscard]] OnProgress on_progress() const;
  /// The options, with this job's cancellation and listener.
  [[nodiscard]] TakeOptions bound(TakeOptions options);
  /// Whether work that has warned so should stop before it writes.
  [[nodiscard]] bool refuses(const Diagnostics& warnings) const {
    return strict_ && !warnings.all().empty();
  }

  Listener& listener() { return listener_; }
  Framings& framings() { return framings_; }
  FileLedger& files() { return files_; }
  [[nodiscard]] const FileLedger& files() const { return files_; }
  [[nodiscard]] const Cancellation& cancellation() const { return cancellation_; }
  /// Every file that a scene read, or asked for in vain.
  [[nodiscard]] const std::vector<fs::path>& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<Diagnostic>& problems() const { return problems_; }
  /// The highest met.
  [[nodiscard]] int exit_code() const { return exit_code_; }

 private:
  void report(std::vector<Diagnostic> found, const std::optional<Error>& failure);

  Listener& listener_;
  Cancellation cancellation_;
  bool strict_;
  Assets::Guard guard_;
  int exit_code_ = 0;
  FileLedger files_;
  Framings framings_;
  std::vector<Variant> variants_;  ///< by name alone, of the scenes that has_picked() has seen
  std::shared_ptr<AssetCache> assets_ = std::make_shared<AssetCache>();
  std::vector<fs::path> inputs_;
  std::vector<Diagnostic> problems_;
  std::shared_ptr<const CacheFolder> cache_;
  Stopwatch unshared_;
  double fit_seconds_ = 0;
};

}  // namespace pfx
