#include "cli/comparison.hpp"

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

int compare(const CompareArguments& a, const Invocation& call) {
  std::optional<AlphaUse> alpha;
  if (a.alpha) {
    alpha = a.alpha == "data"            ? AlphaUse::data
            : a.alpha == "premultiplied" ? AlphaUse::premultiplied
                                         : AlphaUse::straight;
  }
  const CompareRequest request{*a.expected,
                               *a.actual,
                               a.diff,
                               alpha,
                               a.thresholds.thresholds().over({}),
                               a.results.report.has_value()};
  return a.results.run(call, [&](Job& job) { return compare_images(request, job); });
}

}  // namespace

Command compare_command() {
  const auto a = std::make_shared<CompareArguments>();
  std::vector<Option> options{
      {"A", "", "The expected image, or a folder of them", &a->expected, true},
      {"B", "", "The actual one", &a->actual, true},
      {"--diff", "OUT", "Write a heat map; for folders, a folder with one a failure", &a->diff},
      {"--alpha", "straight|premultiplied|data",
       "What the images' alpha is; data is compared channel by channel", &a->alpha}};
  a->thresholds.declare(options);
  a->results.declare(options);
  return {"compare",
          "Compare two images, or two folders of images",
          {"pfxrender compare before.png after.png --diff diff.png",
           "pfxrender compare before/ after/ --report report/"},
          options,
          [a](const Invocation& call) { return compare(*a, call); }};
}

}  // namespace pfx
