#include "cli/json.hpp"

#include "base/text.hpp"
#include "cli/console.hpp"

namespace pfx {
namespace {

Json located_json(const Location& where, const std::string& message) {
  return {{"file", printable(where.file ? where.file->name : "")},
          {"line", where.line},
          {"column", where.column},
          {"message", printable(message)}};
}

}  // namespace

Json json_of(const std::vector<fs::path>& files) {
  return texts_of(files, [](const fs::path& file) { return printable(path_text(file)); });
}

void print_json(Json object, const std::vector<Diagnostic>& problems) {
  Json& list = object["problems"] = Json::array();
  for (const Diagnostic& problem : problems) {
    Json& entry = list.emplace_back(
        Json{{"severity", problem.severity == Severity::error ? "error" : "warning"}});
    entry.update(located_json(problem.where, problem.message));
    if (const auto& note = problem.where.note) {
      entry["note"] = located_json(note->where, note->text);
    }
  }
  print_result(object.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace pfx
