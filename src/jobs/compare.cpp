#include <cmath>

#include "golden/check.hpp"
#include "image/decode.hpp"
#include "image/pixels.hpp"
#include "image/record.hpp"
#include "jobs/comparisons.hpp"
#include "output/format.hpp"
#include "output/frame_record.hpp"

namespace pfx {
namespace {

struct ImagePair {
  std::string name;
  std::optional<fs::path> expected;
  std::optional<fs::path> actual;
  std::optional<fs::path> diff;
};

/// Images are paired by their paths below the two folders.
std::vector<ImagePair> pair_folders(const CompareRequest& request, Diagnostics& warnings) {
  std::map<std::string, ImagePair> pairs;
  const auto add = [&](const fs::path& folder, std::optional<fs::path> ImagePair::*side) {
    for (const std::string& name : list_files(folder)) {
      if (is_readable_image(name)) {
        pairs[name].*side = folder / name;
      } else if (std::set<std::string>{".apng", ".bmp", ".gif", ".tif", ".tiff", ".webp"}.contains(
                     extension_of(name))) {
        warnings.warning(file_location(folder / name),
                         "not compared: only PNG, JPEG, TGA and EXR images are");
      }
    }
  };
  add(request.expected, &ImagePair::expected);
  add(request.actual, &ImagePair::actual);
  if (pairs.empty()) {
    throw Error(Failure::input, "neither folder has a PNG, JPEG, TGA or EXR image");
  }
  std::vector<ImagePair> result;
  for (auto& [name, pair] : pairs) {
    pair.name = name;
    if (request.diff) {
      pair.diff = *request.diff / (name.ends_with(".png") ? name : name + ".png");
    }
    result.push_back(std::move(pair));
  }
  return result;
}

ImagePair pair_files(const CompareRequest& request) {
  if (request.diff && extension_of(*request.diff) != ".png") {
    throw Error(Failure::input, "for two images, --diff takes the name of a .png file");
  }
  return {path_text(request.actual), request.expected, request.actual, request.diff};
}

std::vector<ImagePair> pair_images(const CompareRequest& request, Diagnostics& warnings) {
  const auto is_folder = [](const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
      throw Error(Failure::input, "cannot read: " + error.message(), file_location(path));
    }
    return fs::is_directory(status);
  };
  const bool folders = is_folder(request.expected);
  if (folders != is_folder(request.actual)) {
    throw Error(Failure::input, "'compare' takes two images or two folders, not one of each");
  }
  return folders ? pair_folders(request, warnings) : std::vector{pair_files(request)};
}

/// An image, and what it says of its alpha, as our own do.
struct TaggedImage {
  std::optional<StoredImage> image;
  std::optional<AlphaUse> alpha;
  std::optional<ImageF> light;  ///< of an EXR
};

/// The light above white, at 16 levels a stop, with the coverage that straight alpha hides.
StoredImage highlights_of(const ImageF& light) {
  StoredImage stops{Image16(light.width, light.height), AlphaUse::premultiplied};
  std::ranges::transform(light.pixels, stops.pixels.pixels.begin(), [](const RgbaF& p) {
    const auto level = [](float value) { return std::log2(std::max(value, 1.0F)) / 16; };
    return to_levels<uint16_t>(RgbaF{level(p.r), level(p.g), level(p.b), p.a});
  });
  return stops;
}

TaggedImage read_tagged(const std::optional<fs::path>& path) {
  if (!path) {
    return {};
  }
  const std::string bytes = read_file(*path, kMaxFrameFileSize);
  TaggedImage result{decode_stored(bytes, *path)};
  result.alpha = alpha_use_in(read_record(bytes).value_or(""));
  for (const PlaneKind plane : all_planes()) {
    if (plane->alpha_use({}) == AlphaUse::data &&
        path->stem().string().find(plane->suffix()) != std::string::npos) {
      result.alpha = result.alpha.value_or(AlphaUse::data);
    }
  }
  if (is_exr(bytes)) {
    result.light = decode_exr(bytes, path_text(*path));
  }
  return result;
}

/// An image that does not tell is taken to be like the other. An EXR of colour is read as straight.
void settle_alpha(TaggedImage& one, const TaggedImage& other, std::optional<AlphaUse> given) {
  const AlphaUse use = given.value_or(one.alpha.value_or(other.alpha.value_or(AlphaUse::straight)));
  if (one.light && use == AlphaUse::data) {
    one.image->alpha = use;
    std::ranges::transform(one.light->pixels, one.image->pixels.pixels.begin(),
                           [](const RgbaF& pixel) { return to_levels<uint16_t>(pixel); });
  } else if (one.image && !one.light) {
    one.image->alpha = use;
  }
}

Check compare_pair(const ImagePair& pair, const CompareRequest& request, FileLedger& files) {
  TaggedImage expected = read_tagged(pair.expected);
  TaggedImage actual = read_tagged(pair.actual);
  settle_alpha(expected, actual, request.alpha);
  settle_alpha(actual, expected, request.alpha);
  Check check = check_images(expected.image, actual.image, request.thresholds, request.pictures);
  if (check.verdict == Verdict::passed && expected.light && actual.light) {
    const std::array highlights{highlights_of(*expected.light), highlights_of(*actual.light)};
    Check bright = check_images(highlights[0], highlights[1], request.thresholds, request.pictures);
    if (bright.verdict != Verdict::passed) {
      check = std::move(bright);
      check.cause =
          "the coverage or the light above white differs; that light is shown at 16 levels a stop";
      expected.image = highlights[0];
      actual.image = highlights[1];
    }
  }
  check.name = pair.name;
  check.expected_file = pair.expected.value_or(request.expected / pair.name);
  if (pair.diff && (pair.expected == request.expected || check.verdict == Verdict::failed)) {
    files.claim({*pair.diff}, pair.name);
    write_file(*pair.diff,
               encode_png(heat_map(*expected.image, *actual.image, request.thresholds)));
  }
  return check;
}

}  // namespace

std::optional<Results> compare_images(const CompareRequest& request, Job& job) {
  std::vector<ImagePair> pairs;
  const auto pair_up = [&](Diagnostics& warnings) {
    pairs = pair_images(request, warnings);
    std::vector<fs::path> heat_maps;
    for (const ImagePair& pair : pairs) {
      if (pair.diff && pair.diff != request.diff) {
        heat_maps.push_back(*pair.diff);
      }
    }
    job.refuse_foreign(std::move(heat_maps));
  };
  if (!job.attempt(pair_up)) {
    return std::nullopt;
  }
  for (const ImagePair& pair : pairs) {
    for (const std::optional<fs::path>& image : {pair.expected, pair.actual}) {
      if (image) {
        job.files().protect(*image);
      }
    }
  }
  Results results{.command = "compare"};
  for (const ImagePair& pair : pairs) {
    job.listener().advanced(
        {"comparing " + pair.name, share_of(results.cases.size(), pairs.size())});
    run_case({pair.name, pair.actual ? *pair.actual : *pair.expected}, job, results,
             [&](Case& result, Diagnostics& /*warnings*/) {
               result.checks.push_back(compare_pair(pair, request, job.files()));
             });
  }
  return results;
}

}  // namespace pfx
