#include "assets/model/gltf_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/diagnostic.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "image/decode.hpp"

namespace pfx {
namespace {

constexpr size_t kMaxModelBytes = size_t{1} << 30;
constexpr int kMaxModelImageSide = 8192;
constexpr size_t kGlbJsonStart = 20;  ///< after the file's header and the first chunk's

uint32_t glb_word(std::string_view bytes, size_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, sizeof word);
  return word;
}

/// A binary file with other JSON.
std::string with_json(std::string_view glb, std::string json) {
  json.append(-json.size() % 4, ' ');
  std::string bytes = std::string(glb.substr(0, kGlbJsonStart)) + json;
  bytes += glb.substr(std::min(kGlbJsonStart + glb_word(glb, 12), glb.size()));
  const auto set_word = [&](size_t offset, size_t value) {
    const auto word = static_cast<uint32_t>(value);
    std::memcpy(&bytes[offset], &word, sizeof word);
  };
  set_word(8, bytes.size());
  set_word(12, json.size());
  return bytes;
}

/// tinygltf's messages have several lines, and may quote a whole data URI.
std::string parser_complaint(std::string_view messages) {
  constexpr size_t kMaxLength = 200;
  std::string_view line = trim(messages.substr(0, messages.find('\n')));
  if (line.starts_with("[json.") && line.find("] ") != std::string_view::npos) {
    line.remove_prefix(line.find("] ") + 2);
  }
  return printable(line.substr(0, kMaxLength)) + (line.size() > kMaxLength ? "..." : "");
}

/// Keeps an image's bytes undecoded. Those of a buffer view come unchecked, and are read later.
bool keep_image_bytes(tinygltf::Image* image, int /*index*/, std::string* /*error*/,
                      std::string* /*warning*/, int /*width*/, int /*height*/,
                      const unsigned char* bytes, int size, void* /*context*/) {
  if (image->bufferView == -1) {
    image->image.assign(bytes, bytes + size);
  }
  return true;
}

using UriReader = std::function<std::string(const std::string&)>;

tinygltf::FsCallbacks callbacks_for(UriReader& reader) {
  tinygltf::FsCallbacks callbacks{};
  callbacks.FileExists = [](const std::string&, void*) { return true; };
  callbacks.ExpandFilePath = [](const std::string& uri, void*) { return uri; };
  callbacks.ReadWholeFile = [](std::vector<unsigned char>* out, std::string*,
                               const std::string& uri, void* context) {
    const std::string bytes = (*static_cast<UriReader*>(context))(uri);
    out->assign(bytes.begin(), bytes.end());
    return true;
  };
  callbacks.user_data = &reader;
  return callbacks;
}

}  // namespace

GltfFile::GltfFile(const std::filesystem::path& path, const ModelFileReader& read) : path_(path) {
  parse(read(path), read);
}

void GltfFile::parse(std::string bytes, const ModelFileReader& read) {
  spend(bytes.size(), 1);
  const bool binary = bytes.starts_with("glTF");
  std::string_view json = bytes;
  if (binary) {
    if (bytes.size() < kGlbJsonStart || glb_word(bytes, 8) > bytes.size()) {
      fail("the glTF file is cut short");
    }
    if (glb_word(bytes, 4) != 2) {
      fail(fmt::format("glTF version {} is not supported; export it as 2.0", glb_word(bytes, 4)));
    }
    json = json.substr(kGlbJsonStart, glb_word(bytes, 12));
    // tinygltf's own test of the second chunk's length forgets that chunk's 8-byte header.
    const size_t data_start = kGlbJsonStart + json.size() + 8;
    if (data_start <= bytes.size() && glb_word(bytes, data_start - 8) > bytes.size() - data_start) {
      fail("the glTF file is cut short");
    }
  }
  try {
    bytes = binary ? with_json(std::string_view(bytes).substr(
                                   0, std::max<size_t>(glb_word(bytes, 8), kGlbJsonStart)),
                               restate_gltf(json))
                   : restate_gltf(json);
  } catch (const Error& error) {
    fail("not a valid glTF file: " + parser_complaint(error.diagnostics().front().message));
  }

  UriReader read_uri = [&](const std::string& uri) {
    const std::string shown = parser_complaint(uri.substr(0, 60));
    if (uri.starts_with("data:")) {
      fail(fmt::format("the data URI '{}' is not base64", shown));
    }
    if (uri.find("://") != std::string::npos || uri.find('\0') != std::string::npos) {
      fail(fmt::format("'{}' is not a file's path; nothing is fetched from a network", shown));
    }
    std::string content = read(path_.parent_path() / uri);
    spend(content.size(), 1);
    return content;
  };
  tinygltf::TinyGLTF parser;
  parser.SetFsCallbacks(callbacks_for(read_uri));
  parser.SetImageLoader(keep_image_bytes, nullptr);

  std::string errors;
  std::string warnings;
  const auto size = static_cast<unsigned>(bytes.size());
  bool parsed = false;
  try {
    parsed =
        binary ? parser.LoadBinaryFromMemory(&document_, &errors, &warnings,
                                             reinterpret_cast<const unsigned char*>(bytes.data()),
                                             size)
               : parser.LoadASCIIFromString(&document_, &errors, &warnings, bytes.data(), size, "");
  } catch (const std::out_of_range&) {
    errors = "a buffer is empty";
  }
  // What is unsupported often fails to parse too, and is the more useful thing to be told.
  check_support();
  if (!parsed) {
    fail("not a valid glTF file: " + parser_complaint(errors.empty() ? warnings : errors));
  }
}

void GltfFile::check_support() {
  const std::string& version = document_.asset.version;
  if (!version.empty() && !version.starts_with("2.")) {
    fail(fmt::format("glTF version {} is not supported; export it as 2.0",
                     parser_complaint(version)));
  }
  const auto is_read = [](const std::string& name) {
    return name == "KHR_mesh_quantization" || name == "KHR_texture_transform" ||
           name == "EXT_texture_webp";
  };
  // Without these the geometry is still right, and exporters mark them as required all the same.
  const auto is_only_looks = [](const std::string& name) {
    return name == "KHR_lights_punctual" || name.starts_with("KHR_materials_");
  };
  for (const std::string& name : document_.extensionsRequired) {
    if (!is_read(name) && !is_only_looks(name)) {
      fail(fmt::format("the glTF extension {} is not supported; export the model without it",
                       parser_complaint(name)));
    }
  }
  for (const std::string& name : document_.extensionsUsed) {
    if (!is_read(name)) {
      ignore(name == "KHR_lights_punctual" ? "lights" : parser_complaint(name));
    }
  }
  if (!document_.cameras.empty()) {
    ignore("cameras");
  }
}

void GltfFile::fail(const std::string& message) const {
  throw Error(Failure::input, message, file_location(path_));
}

void GltfFile::check_index(size_t size, int index, std::string_view kind,
                           std::string_view user) const {
  if (index < 0 || static_cast<size_t>(index) >= size) {
    fail(fmt::format("{} refers to {} {}, which does not exist", user, kind, index));
  }
}

void GltfFile::check_numbers(const std::vector<double>& numbers, std::string_view user) const {
  if (!std::ranges::all_of(numbers, [](double x) { return std::abs(x) <= kMaxModelNumber; })) {
    fail(fmt::format("{} holds a number that is not finite, or is beyond {:g}", user,
                     kMaxModelNumber));
  }
}

void GltfFile::spend(size_t count, size_t bytes_each) {
  if (count > (kMaxModelBytes - spent_) / bytes_each) {
    fail(fmt::format("the model is too large: it takes more than {} MiB", kMaxModelBytes >> 20));
  }
  spent_ += count * bytes_each;
}

std::string_view GltfFile::view_bytes(int index, std::string_view user) const {
  const auto& view = item(document_.bufferViews, index, "buffer view", user);
  const std::string name = fmt::format("buffer view {}", index);
  const auto& data = item(document_.buffers, view.buffer, "buffer", name).data;
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset) {
    fail(fmt::format("{} reaches past the end of its buffer", name));
  }
  return {reinterpret_cast<const char*>(data.data()) + view.byteOffset, view.byteLength};
}

std::shared_ptr<const Image16> GltfFile::image(int index, std::string_view user) {
  const tinygltf::Image& source = item(document_.images, index, "image", user);
  std::shared_ptr<const Image16>& image = images_[index];
  if (!image) {
    const std::string name = fmt::format("image {}", index);
    const std::string_view bytes =
        source.bufferView != -1
            ? view_bytes(source.bufferView, name)
            : std::string_view(reinterpret_cast<const char*>(source.image.data()),
                               source.image.size());
    image = std::make_shared<Image16>(
        decode_image16(bytes, fmt::format("{} ({})", path_text(path_), name), kMaxModelImageSide));
    spend(image->pixels.size(), sizeof(Rgba16));
  }
  return image;
}

}  // namespace pfx
