// Every piece of the user's text goes through escape_markup(), and none reaches the script.
#include <fmt/core.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/text.hpp"
#include "golden/report/reports.hpp"

namespace pfx {
namespace {

constexpr std::string_view kPageControls = R"(<nav>
<label>Zoom <select id="zoom"><option value="0">fit<option value="1">1x<option value="2">2x
<option value="4">4x<option value="8">8x<option value="16">16x<option value="32">32x</select></label>
<label>Backdrop <select id="backdrop"><option>black<option>white<option>checker</select></label>
<span class="legend"><i class="within"></i>within the tolerance <i class="beyond"></i>beyond it
<i class="outside"></i>in one image only</span>
</nav>
)";

std::string image_element(std::string_view role, const std::string& png) {
  return fmt::format(R"(<img class="{0}" alt="{0}" src="data:image/png;base64,{1}">)", role,
                     encode_base64(png));
}

std::string command_element(const std::string& command) {
  return command.empty()
             ? ""
             : fmt::format("<p class=\"accept\">To accept: <code tabindex=\"0\">{}</code></p>\n",
                           escape_markup(command));
}

std::string views_element(const Check& check, const Pictures& pictures) {
  const Dimensions expected = check.expected_size.value_or(Dimensions());
  const Dimensions actual = check.actual_size.value_or(Dimensions());
  const Rect area = check.difference.value_or(Difference()).failing_area;
  std::string html =
      pictures.channel.empty() ? "" : fmt::format("<h4>{} channel</h4>\n", pictures.channel);
  html +=
      fmt::format("<div class=\"views\" data-size=\"{} {}\" data-area=\"{} {} {} {}\">",
                  std::max(expected.width, actual.width), std::max(expected.height, actual.height),
                  area.x, area.y, area.width, area.height);
  const auto add_view = [&](std::string_view role, std::string_view caption,
                            const std::string& png) {
    if (!png.empty()) {
      html += fmt::format(
          "<figure><figcaption>{}</figcaption><div class=\"pane\"><div class=\"stage\">{}</div>"
          "</div></figure>\n",
          caption, image_element(role, png));
    }
  };
  add_view("expected", "Expected", pictures.expected);
  add_view("actual", "Actual", pictures.actual);
  add_view("heat", "Heat map", pictures.heat);
  return html + "</div>\n";
}

std::string check_element(const Check& check) {
  std::string html = fmt::format("<h3>{}</h3>\n<ul>", escape_markup(check.name));
  for (const std::string& line : explain(check)) {
    html += fmt::format("<li>{}</li>", escape_markup(line));
  }
  html += "</ul>\n";
  for (const Pictures& pictures : check.pictures) {
    html += views_element(check, pictures);
  }
  return html;
}

std::string case_element(const Case& result) {
  std::string html =
      fmt::format("<section class=\"{0}\">\n<h2><b>{0}</b> {1} <small>{2}</small></h2>\n",
                  verdict_word(result.verdict()), escape_markup(result.name),
                  escape_markup(path_text(result.file)));
  for (const Diagnostic& error : result.errors) {
    html += fmt::format("<pre>{}</pre>\n", escape_markup(to_string(error)));
  }
  html += command_element(result.accept_command);
  for (const Check& check : result.checks) {
    html += check.verdict == Verdict::passed ? "" : check_element(check);
  }
  return html + "</section>\n";
}

std::string table_element(std::string_view title, const std::string& rows) {
  return rows.empty() ? ""
                      : fmt::format("<section>\n<h2>{}</h2>\n<table>\n{}</table>\n</section>\n",
                                    title, rows);
}

std::string path_rows(const std::vector<fs::path>& paths) {
  std::string rows;
  for (const fs::path& path : paths) {
    rows += fmt::format("<tr><td>{}</td></tr>\n", escape_markup(path_text(path)));
  }
  return rows;
}

std::string passed_rows(const Results& results) {
  std::string rows;
  for (const Case& result : results.cases) {
    for (const Check& check : result.checks) {
      if (check.verdict == Verdict::passed) {
        rows += fmt::format("<tr><td>{}</td><td>{}</td></tr>\n", escape_markup(check.name),
                            escape_markup(join(explain(check), "; ")));
      }
    }
  }
  return rows;
}

}  // namespace

std::string html_report(const Results& results) {
  std::string body;
  for (const Verdict verdict :
       {Verdict::failed, Verdict::error, Verdict::missing, Verdict::updated}) {
    for (const Case& result : results.cases) {
      body += result.verdict() == verdict ? case_element(result) : "";
    }
  }
  body += table_element("Goldens that no scene makes", path_rows(results.orphans));
  body += table_element("Goldens that were removed", path_rows(results.pruned));
  body += table_element("Images that passed", passed_rows(results));
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{0}</title>\n<style>\n{1}</style>\n"
      "<header>\n<h1>{0}</h1>\n<p>{2}</p>\n{3}</header>\n{4}{5}<script>\n{6}</script>\n</html>\n",
      fmt::format("pfxrender {}: {}", results.command, tally(results)),
      golden_file("report/page.css"), escape_markup(results.driver),
      command_element(results.accept_command), kPageControls, body, golden_file("report/page.js"));
}

}  // namespace pfx
