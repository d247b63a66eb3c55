#include "output/preview/page.hpp"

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

std::string preview_json(const Preview& preview) {
  PreviewJson clips = PreviewJson::array();
  for (const PreviewClip& clip : preview.clips) {
    PreviewJson emitters = PreviewJson::array();
    for (const EmitterCounts& emitter : clip.emitters) {
      emitters.push_back({{"name", printable(emitter.name)}, {"alive", emitter.alive}});
    }
    const SequenceInfo& info = clip.info;
    clips.push_back({{"name", printable(info.name)},
                     {"width", info.width},
                     {"height", info.height},
                     {"fps", info.fps},
                     {"frames", info.frames},
                     {"loop", info.loop},
                     {"opaque", info.opaque},
                     {"emitters", std::move(emitters)},
                     {"images", clip.images}});
  }
  return script_json(
      {{"version", preview.version}, {"draft", preview.draft}, {"clips", std::move(clips)}});
}

std::string status_json(const std::string& version, const std::vector<Diagnostic>& problems,
                        bool live) {
  PreviewJson list = PreviewJson::array();
  for (const Diagnostic& problem : problems) {
    list.push_back(
        {{"error", problem.severity == Severity::error}, {"text", printable(to_string(problem))}});
  }
  return script_json({{"version", version}, {"live", live}, {"problems", std::move(list)}});
}

/// Fills the template's slots, each written as @NAME@.
void write_page_file(const fs::path& page, std::string_view preview, std::string_view status) {
  PendingFile file(page);
  bool is_slot = false;
  for (const std::string_view part : split(output_file("preview/page.html"), '@')) {
    if (!is_slot) {
      file.append(part);
    } else if (part == "PREVIEW" || part == "STATUS") {
      file.append(part == "PREVIEW" ? preview : status);
    } else {
      file.append(output_file("preview/" + std::string(part)));
    }
    is_slot = !is_slot;
  }
  file.commit();
}

}  // namespace

void write_preview(const fs::path& page, const Preview& preview,
                   const std::vector<Diagnostic>& problems) {
  write_page_file(page, preview_json(preview), status_json(preview.version, problems, false));
}

LivePreview::LivePreview(fs::path page)
    : page_(std::move(page)),
      status_(page_.string() + ".status.js"),
      frames_(page_.string() + ".frames.js") {}

LivePreview::~LivePreview() {
  std::error_code ignored;
  if (has_page_) {
    fs::remove(status_, ignored);
    fs::remove(frames_, ignored);
  }
}

std::vector<fs::path> LivePreview::files() const {
  return {page_, status_, frames_};
}

void LivePreview::show(const Preview& preview, const std::vector<Diagnostic>& problems) {
  const std::string json = preview_json(preview);
  if (!preview.draft) {
    write_page_file(page_, json, status_json(preview.version, problems, true));
    has_page_ = true;
  }
  write_file(frames_, "receivePreview(" + json + ");\n");
  version_ = preview.version;
  report(problems);
}

void LivePreview::report(const std::vector<Diagnostic>& problems) {
  const std::string status = status_json(version_, problems, true);
  if (!has_page_) {
    write_page_file(page_, preview_json({}), status);
    has_page_ = true;
  }
  write_file(status_, "receiveStatus(" + status + ");\n");
}

}  // namespace pfx
