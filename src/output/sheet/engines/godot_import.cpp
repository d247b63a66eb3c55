// Godot's import settings for each image. By default it would repaint every texel of little alpha,
// which is where glow is, and compress the image once it is seen in 3D.
#include <fmt/core.h>

#include "base/text.hpp"
#include "output/format.hpp"
#include "output/sheet/engines/engines.hpp"
#include "output/sheet/meta/godot_text.hpp"

namespace pfx {
namespace {

/// [params] is the file's last section.
void set_parameter(std::string& text, std::string_view key, std::string_view value) {
  const std::string start = fmt::format("\n{}=", key);
  if (const size_t at = text.find(start); at != std::string::npos) {
    const size_t from = at + start.size();
    text.replace(from, text.find('\n', from) - from, value);
  } else {
    text += fmt::format("{}{}={}\n", text.ends_with('\n') ? "" : "\n", key, value);
  }
}

}  // namespace

bool is_godot_import(std::string_view text) {
  return text.find(R"(importer="texture")") != std::string_view::npos &&
         text.find("[params]") != std::string_view::npos;
}

std::vector<MetaFile> write_godot_imports(const MetaJob& job) {
  const Atlas& atlas = job.atlas;
  if (format_of(atlas.image).has(FileFormat::gpu)) {
    job.refuse(
        "Godot cannot load a texture whose mip levels stop early; give it a .png sheet, "
        "which it can compress as it imports it");
  }
  const bool has_scene = atlas.options.engine == find_engine("godot");
  const bool is_3d = has_scene && !atlas.options.data.empty();
  std::vector<MetaFile> files;
  for (const SheetImage& image : atlas.images) {
    for (size_t page = 0; page < atlas.pages.size(); ++page) {
      const std::string name = atlas.image_name(image, page);
      std::string text = job.earlier(name + ".import");
      if (!is_godot_import(text)) {
        text = fmt::format(
            "[remap]\n\nimporter=\"texture\"\ntype=\"CompressedTexture2D\"\nuid=\"{}\"\n\n"
            "[params]\n\ncompress/mode=0\nmipmaps/generate={}\ndetect_3d/compress_to=0\n",
            godot_uid(job, name), is_3d);
      }
      set_parameter(text, "process/fix_alpha_border", "false");
      if (has_scene) {
        set_parameter(text, "process/premult_alpha", "false");
      }
      files.push_back({name + ".import", std::move(text)});
    }
  }
  return files;
}

}  // namespace pfx
