#include "output/preview/page.hpp"

#include <fmt/core.h>

#include <condition_variable>
#include <map>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace pfx {

std::string_view output_file(std::string_view path);

namespace {

using PreviewJson = nlohmann::json;

/// JSON that is also safe inside a script element, which "</script" or "<!--" would disturb.
std::string script_json(const PreviewJson& value) {
  const std::string json = value.dump();
  std::string safe;
  for (const std::string_view part : split(json, '<')) {
    safe.append(safe.empty() ? "" : "\\u003c").append(part);
  }
  return safe;
}

PreviewJson clip_value(const PreviewClip& clip) {
  PreviewJson emitters = PreviewJson::array();
  for (const EmitterCounts& emitter : clip.emitters) {
    emitters.push_back({{"name", printable(emitter.name)}, {"alive", emitter.alive}});
  }
  const SequenceInfo& info = clip.info;
  PreviewJson passes = PreviewJson::object();
  for (const auto& [name, images] : clip.passes) {
    passes[std::string(name)] = images;
  }
  PreviewJson ranges = PreviewJson::object();
  for (const RangeFact& fact : range_facts(info.ranges)) {
    ranges[fact.key()] = fact.value;
  }
  const Rgba8 tint = info.tint.value_or(kNoTint);
  return {{"name", printable(info.name)},
          {"width", info.width},
          {"height", info.height},
          {"fps", info.fps},
          {"start", clip.start},
          {"frames", info.frames},
          {"starts", info.starts},
          {"angle", info.angle ? PreviewJson(*info.angle) : PreviewJson()},
          {"loop", info.loop},
          {"opaque", info.opaque},
          {"emitters", std::move(emitters)},
          {"images", clip.images},
          {"passes", std::move(passes)},
          {"tint", {tint.r, tint.g, tint.b}},
          {"ranges", std::move(ranges)}};
}

std::string preview_json(const Preview& preview) {
  PreviewJson clips = PreviewJson::array();
  for (const PreviewClip& clip : preview.clips) {
    clips.push_back(clip_value(clip));
  }
  return script_json(
      {{"version", preview.version}, {"draft", preview.draft}, {"clips", std::move(clips)}});
}

PreviewJson problems_value(const std::vector<Diagnostic>& problems) {
  PreviewJson list = PreviewJson::array();
  for (const Diagnostic& problem : problems) {
    const Location& where = problem.where;
    list.push_back({{"error", problem.severity == Severity::error},
                    {"text", printable(to_string(problem))},
                    {"message", printable(problem.message)},
                    {"file", where.file ? printable(where.file->name) : ""},
                    {"line", where.line},
                    {"column", where.column}});
  }
  return list;
}

std::string status_json(const std::string& version, const std::vector<Diagnostic>& problems,
                        bool live, bool working = false) {
  return script_json({{"version", version},
                      {"live", live},
                      {"working", working},
                      {"problems", problems_value(problems)}});
}

/// The parts of a page that hold its pictures.
struct PagePictures {
  std::string preview = preview_json({});
  std::string still;  ///< for a browser that runs no scripts
};

PagePictures pictures_of(const Preview& preview) {
  PagePictures pictures{preview_json(preview)};
  if (!preview.clips.empty() && !preview.clips.front().images.empty()) {
    const auto& frames = preview.clips.front().images;
    for (const std::string& plane : frames[frames.size() / 2]) {
      pictures.still +=
          R"(<img alt="The middle frame" src="data:image/png;base64,)" + plane + R"(">)";
    }
  }
  return pictures;
}

/// Those of a page that was written before; none if there is no such page.
PagePictures pictures_in(const fs::path& page) {
  constexpr size_t kLargestPage = size_t{1} << 30;
  PagePictures pictures;
  std::error_code error;
  const std::string html = fs::is_regular_file(page, error) ? read_file(page, kLargestPage) : "";
  // Neither end can occur in what lies between them, where users' text has no '<'.
  const auto take = [&](std::string_view before, std::string_view after, std::string& part) {
    const size_t start = html.find(before);
    if (const size_t end = html.find(after, start); end != std::string::npos) {
      part = html.substr(start + before.size(), end - start - before.size());
    }
  };
  take("<script>receivePreview(", ");</script>", pictures.preview);
  take(R"(<div id="still">)", "</div>", pictures.still);
  return pictures;
}

void write_page_file(const fs::path& page, const PagePictures& pictures, std::string_view status) {
  PendingFile file(page);
  for (const std::string_view part :
       fill_page(output_file("preview/page.html"),
                 {{"PREVIEW", pictures.preview}, {"STILL", pictures.still}, {"STATUS", status}})) {
    file.append(part);
  }
  file.commit();
}

}  // namespace

std::string clip_json(const PreviewClip& clip) {
  return clip_value(clip).dump();
}

std::string problems_json(const std::vector<Diagnostic>& problems) {
  return problems_value(problems).dump();
}

std::vector<std::string_view> fill_page(std::string_view page,
                                        const std::map<std::string_view, std::string_view>& slots) {
  std::vector<std::string_view> parts = split(page, '@');
  for (size_t i = 1; i < parts.size(); i += 2) {
    parts[i] = slots.contains(parts[i]) ? slots.at(parts[i])
                                        : output_file("preview/" + std::string(parts[i]));
  }
  return parts;
}

void write_preview(const fs::path& page, const Preview& preview,
                   const std::vector<Diagnostic>& problems) {
  write_page_file(page, pictures_of(preview), status_json(preview.version, problems, false));
}

LivePreview::LivePreview(fs::path page) : page_(std::move(page)) {}

std::vector<fs::path> LivePreview::files() const {
  return {page_, path_text(page_) + ".status.js", path_text(page_) + ".frames.js"};
}

void LivePreview::show(const Preview& preview, const std::vector<Diagnostic>& problems) {
  const PagePictures pictures = pictures_of(preview);
  if (!preview.draft) {
    write_page_file(page_, pictures, status_json(preview.version, problems, true));
  } else if (!status_) {
    report(problems);  // so that there is a page to show it in
  }
  start();
  write_file(frames_->path(), "receivePreview(" + pictures.preview + ");\n");
  version_ = preview.version;
  report(problems);
}

void LivePreview::report(const std::vector<Diagnostic>& problems) {
  const std::string status = status_json(version_, problems, true);
  if (!status_) {
    write_page_file(page_, pictures_in(page_), status);
    start();
  }
  const std::scoped_lock lock(mutex_);
  status_json_ = status;
  write_status();
}

void LivePreview::say_working() {
  if (status_) {
    const std::scoped_lock lock(mutex_);
    status_json_ = status_json(version_, {}, true, true);
    write_status();
  }
}

void LivePreview::start() {
  if (status_) {
    return;
  }
  status_.emplace(files()[1]);
  frames_.emplace(files()[2]);
  heartbeat_ = std::jthread([this](const std::stop_token& stop) {
    std::condition_variable_any pause;
    std::unique_lock lock(mutex_);
    while (!pause.wait_for(lock, stop, std::chrono::seconds(1),
                           [&] { return stop.stop_requested(); })) {
      try {
        write_status();
      } catch (const Error&) {
        continue;  // the next report will meet the same failure, and say so
      }
    }
  });
}

void LivePreview::write_status() {
  if (!status_json_.empty()) {
    const auto now =
        std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    write_file(status_->path(), fmt::format("receiveStatus({}, {});\n", status_json_, now));
  }
}

}  // namespace pfx
