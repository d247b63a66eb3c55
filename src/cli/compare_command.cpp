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

int compare(const CompareArguments& a, const Cancellation& cancellation) {
  const CompareRequest request{*a.expected,
                               *a.actual,
                               a.diff,
                               a.alpha ? std::optional(a.alpha == "premultiplied") : std::nullopt,
                               a.thresholds.thresholds().over({}),
                               a.results.report.has_value()};
  return a.results.run(cancellation, [&](Job& job) { return compare_images(request, job); });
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
          [a](const Cancellation& cancellation) { return compare(*a, cancellation); }};
}

}  // namespace pfx
