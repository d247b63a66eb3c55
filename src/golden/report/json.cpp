#include <nlohmann/json.hpp>

#include "base/file.hpp"
#include "base/text.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

using ReportJson = nlohmann::ordered_json;

ReportJson size_json(const std::optional<Dimensions>& size) {
  return size ? ReportJson{size->width, size->height} : ReportJson();
}

ReportJson check_json(const Check& check) {
  ReportJson json{{"name", check.name},
                  {"status", verdict_word(check.verdict)},
                  {"expected", path_text(check.expected_file)},
                  {"expected_size", size_json(check.expected_size)},
                  {"actual_size", size_json(check.actual_size)},
                  {"tolerance", check.thresholds.tolerance},
                  {"max_pixels", check.thresholds.max_pixels},
                  {"exact", check.thresholds.exact},
                  {"changed", check.changed},
                  {"message", join(explain(check), "\n")}};
  if (const std::optional<Difference>& difference = check.difference) {
    const Rect& area = difference->failing_area;
    json["failing_pixels"] = difference->failing_pixels;
    json["failing_area"] =
        area.empty() ? ReportJson() : ReportJson{area.x, area.y, area.width, area.height};
    json["max_error"] = difference->largest;
    json["mean_error"] = difference->mean;
    json["psnr"] = difference->psnr;  // infinity is written as null
    json["ssim"] = difference->ssim;
  }
  return json;
}

ReportJson case_json(const Case& result) {
  ReportJson json{{"name", result.name},
                  {"file", path_text(result.file)},
                  {"status", verdict_word(result.verdict())},
                  {"seconds", result.seconds},
                  {"errors", ReportJson::array()},
                  {"images", ReportJson::array()}};
  for (const Diagnostic& error : result.errors) {
    json["errors"].push_back(to_string(error));
  }
  for (const Check& check : result.checks) {
    json["images"].push_back(check_json(check));
  }
  return json;
}

}  // namespace

nlohmann::ordered_json json_report(const Results& results) {
  ReportJson json{{"counts", ReportJson::object()}, {"cases", ReportJson::array()}};
  for (const Verdict verdict :
       {Verdict::passed, Verdict::updated, Verdict::missing, Verdict::failed, Verdict::error}) {
    json["counts"][std::string(verdict_word(verdict))] = results.count(verdict);
  }
  for (const Case& result : results.cases) {
    json["cases"].push_back(case_json(result));
  }
  if (results.command == "test") {
    json["driver"] = results.driver;
    json["orphans"] = texts_of(results.orphans, path_text);
    json["pruned"] = texts_of(results.pruned, path_text);
  }
  return json;
}

}  // namespace pfx
