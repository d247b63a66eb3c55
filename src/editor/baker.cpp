#include "editor/baker.hpp"

#include "base/os/system.hpp"
#include "base/text.hpp"
#include "jobs/bakes.hpp"
#include "loader/overrides.hpp"
#include "output/preview/page.hpp"

namespace pfx {
namespace {

class BakeListener : public Listener {
 public:
  explicit BakeListener(Feed& feed) : feed_(feed) {}

  void planned(ptrdiff_t frames) override { total_ += frames; }
  void drew(const std::string& take) override {
    advanced({"drawing " + take, std::min(share_of(++done_, std::max<ptrdiff_t>(total_, 1)), 1.0)});
  }
  void advanced(const Progress& progress) override {
    if (!progress.is_inner || done_ == 0) {
      feed_.tell("progress", json_text({{"stage", progress.stage}, {"done", progress.done}}));
    }
  }

 private:
  Feed& feed_;
  ptrdiff_t total_ = 0;
  std::atomic<ptrdiff_t> done_ = 0;
};

/// The option, the field of the `sheet:` block that it sets, and its value.
std::vector<std::array<std::string, 3>> options_of(const BakeChoices& choices) {
  std::vector<std::array<std::string, 3>> all{{"--size", "size", choices.size},
                                              {"--grid", "grid", choices.grid},
                                              {"--pass", "pass", choices.passes},
                                              {"--engine", "engine", choices.engine}};
  std::erase_if(all, [](const auto& option) { return option[2].empty(); });
  return all;
}

std::string typed(const std::string& word) {
  const std::string quoted = shell_word(word);
  return os::kIsWindows && quoted != word ? '"' + word + '"' : quoted;
}

std::string typed_path(const fs::path& path) {
  return typed((path_text(path).starts_with('-') ? "./" : "") + path_text(path));
}

BakeRequest request_of(const BakeChoices& choices, int jobs) {
  BakeRequest request{{{path_text(choices.scene)}, {}, {.fit = choices.fit, .jobs = jobs}},
                      path_text(choices.output)};
  for (const auto& [option, field, value] : options_of(choices)) {
    request.scenes.takes.overrides.push_back(parse_override(
        "sheet." + field + "=" + (field == "pass" ? "[" + value + "]" : value), option));
  }
  return request;
}

}  // namespace

std::string BakeChoices::command() const {
  std::string text = "pfxrender sheet " + typed_path(scene) + " -o " + typed_path(output);
  for (const auto& [option, field, value] : options_of(*this)) {
    text += " " + option + " " + typed(value);
  }
  return text + (fit ? " --fit" : "");
}

void Baker::start(const BakeChoices& choices, const std::shared_ptr<Feed>& feed) {
  const std::scoped_lock lock(mutex_);
  stop();
  feed_ = feed;
  thread_ = std::jthread([this, choices, feed] {
    BakeListener listener(*feed);
    Job job(listener, feed->cancellation(), {.guard = guard_});
    std::vector<std::string> files;
    try {
      job.run({}, [&] {
        Studio studio(device_, jobs_);
        for (const TakeSummary& take : bake_sheets(request_of(choices, jobs_), studio, job)) {
          for (const fs::path& file : take.files) {
            if (std::ranges::count(files, path_text(file)) == 0) {
              files.push_back(path_text(file));
            }
          }
        }
      });
      feed->tell("problems", problems_json(job.problems()));
      feed->tell("files", json_text(files));
    } catch (const Cancelled&) {
      feed->tell("files", "[]");
    }
    feed->end();
  });
}

void Baker::stop() {
  const std::scoped_lock lock(mutex_);
  if (feed_) {
    feed_->cancel();
  }
  thread_ = {};
}

}  // namespace pfx
