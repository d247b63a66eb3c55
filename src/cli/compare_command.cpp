#include <set>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "cli/comparison.hpp"
#include "golden/check.hpp"
#include "image/encode.hpp"
#include "image/record.hpp"
#include "output/frame_record.hpp"

namespace pfx {
namespace {

struct CompareArguments {
  Argument expected;
  Argument actual;
  Argument diff;
  Argument alpha;
  ThresholdOptions thresholds;
  ResultOptions results;
};

struct ImagePair {
  std::string name;
  std::optional<fs::path> expected;
  std::optional<fs::path> actual;
  std::optional<fs::path> diff;
};

bool has_extension(const fs::path& path, const std::set<std::string>& extensions) {
  return extensions.contains(lower_case(path.extension().string()));
}

/// Images are paired by their paths below the two folders.
std::vector<ImagePair> pair_folders(const CompareArguments& arguments, Diagnostics& warnings) {
  std::map<std::string, ImagePair> pairs;
  const auto add = [&](const fs::path& folder, std::optional<fs::path> ImagePair::*side) {
    for (const std::string& name : list_files(folder)) {
      if (has_extension(name, {".png", ".jpg", ".jpeg", ".tga"})) {
        protect_input(folder / name);
        pairs[name].*side = folder / name;
      } else if (has_extension(name, {".apng", ".bmp", ".exr", ".gif", ".tif", ".tiff", ".webp"})) {
        warnings.warning(file_location((folder / name).string()),
                         "not compared: only PNG, JPEG and TGA images are");
      }
    }
  };
  add(*arguments.expected, &ImagePair::expected);
  add(*arguments.actual, &ImagePair::actual);
  if (pairs.empty()) {
    throw Error(Failure::input, "neither folder has a PNG, JPEG or TGA image");
  }
  std::vector<ImagePair> result;
  for (auto& [name, pair] : pairs) {
    pair.name = name;
    if (arguments.diff) {
      pair.diff = fs::path(*arguments.diff) / (name.ends_with(".png") ? name : name + ".png");
    }
    result.push_back(std::move(pair));
  }
  return result;
}

ImagePair pair_files(const CompareArguments& arguments) {
  if (arguments.diff && !has_extension(*arguments.diff, {".png"})) {
    throw Error(Failure::input, "for two images, --diff takes the name of a .png file");
  }
  protect_input(*arguments.expected);
  protect_input(*arguments.actual);
  return {*arguments.actual, *arguments.expected, *arguments.actual, arguments.diff};
}

std::vector<ImagePair> pair_images(const CompareArguments& arguments, Diagnostics& warnings) {
  const auto is_folder = [](const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) {
      throw Error(Failure::input, "cannot read: " + error.message(), file_location(path));
    }
    return fs::is_directory(status);
  };
  const bool folders = is_folder(*arguments.expected);
  if (folders != is_folder(*arguments.actual)) {
    throw Error(Failure::input, "'compare' takes two images or two folders, not one of each");
  }
  return folders ? pair_folders(arguments, warnings) : std::vector{pair_files(arguments)};
}

/// An image, and whether it says that it is premultiplied, as our own frames do.
struct TaggedImage {
  std::optional<StoredImage> image;
  std::optional<bool> premultiplied;
};

TaggedImage read_tagged(const std::optional<fs::path>& path) {
  if (!path) {
    return {};
  }
  const std::string bytes = read_file(*path, kMaxFrameFileSize);
  TaggedImage result{decode_stored(bytes, *path)};
  if (const auto record = parse_record(read_record(bytes).value_or(""))) {
    result.premultiplied = record->info.alpha == AlphaMode::premultiplied;
  }
  return result;
}

Check compare_pair(const ImagePair& pair, const CompareArguments& arguments,
                   const Thresholds& thresholds, bool always_diff) {
  TaggedImage expected = read_tagged(pair.expected);
  TaggedImage actual = read_tagged(pair.actual);
  // An image that does not tell is taken to be like the other.
  const auto settle = [&](TaggedImage& one, const TaggedImage& other) {
    if (one.image) {
      one.image->premultiplied =
          arguments.alpha ? arguments.alpha == "premultiplied"
                          : one.premultiplied.value_or(other.premultiplied.value_or(false));
    }
  };
  settle(expected, actual);
  settle(actual, expected);
  Check check =
      check_images(expected.image, actual.image, thresholds, arguments.results.report.has_value());
  check.name = pair.name;
  check.expected_file = pair.expected.value_or(fs::path(*arguments.expected) / pair.name);
  if (pair.diff && (always_diff || check.verdict == Verdict::failed)) {
    write_file(*pair.diff, encode_png(heat_map(*expected.image, *actual.image, thresholds)));
  }
  return check;
}

int compare(const CompareArguments& arguments) {
  if (arguments.alpha && arguments.alpha != "straight" && arguments.alpha != "premultiplied") {
    throw Error(Failure::input,
                "--alpha takes straight or premultiplied, not '" + *arguments.alpha + "'");
  }
  const Thresholds thresholds = arguments.thresholds.thresholds().over({});
  Run run;
  std::vector<ImagePair> pairs;
  if (!run.attempt([&](Diagnostics& warnings) { pairs = pair_images(arguments, warnings); })) {
    return run.exit_code();
  }
  Results results{.command = "compare"};
  for (const ImagePair& pair : pairs) {
    const bool is_lone = pair.expected == *arguments.expected;
    arguments.results.run_case(
        {pair.name, pair.actual ? *pair.actual : *pair.expected}, run, results,
        [&](Case& result, Diagnostics&) {
          result.checks.push_back(compare_pair(pair, arguments, thresholds, is_lone));
        });
  }
  return arguments.results.finish(results, run);
}

}  // namespace

Command compare_command() {
  const auto a = std::make_shared<CompareArguments>();
  std::vector<Option> options{
      {"A", "", "The expected image, or a folder of them", &a->expected, true},
      {"B", "", "The actual one", &a->actual, true},
      {"--diff", "OUT", "Write a heat map; for folders, a folder with one a failure", &a->diff},
      {"--alpha", "straight|premultiplied", "How the images store transparency", &a->alpha}};
  a->thresholds.declare(options);
  a->results.declare(options);
  return {"compare",
          "Compare two images, or two folders of images",
          {"pfxrender compare before.png after.png --diff diff.png",
           "pfxrender compare before/ after/ --report report/"},
          options,
          [a] { return compare(*a); }};
}

}  // namespace pfx
