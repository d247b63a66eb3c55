// The only file that sees CLI11, whose header is slow to compile.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/file.hpp"
#include "base/os/system.hpp"
#include "base/scratch.hpp"
#include "base/simd.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "base/wildcards.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/json.hpp"

namespace pfx {
namespace {

constexpr int kUsageError = static_cast<int>(Failure::input);

constexpr size_t kNameColumn = 30;

size_t terminal_width() {
  return std::max(os::terminal_columns().value_or(80), kNameColumn + 20);
}

/// CLI11 indents the lines of a description, and from version 2.5 on would also break them.
std::string wrapped(std::string text, size_t width = terminal_width() - kNameColumn) {
  for (size_t start = 0; text.size() - start > width;) {
    const size_t space = text.rfind(' ', start + width);
    if (space == std::string::npos || space < start) {
      break;
    }
    text[space] = '\n';
    start = space + 1;
  }
  return text;
}

/// Also rewrites it, since CLI11 would take 010 for octal.
CLI::Validator whole_number(std::pair<int, int> range) {
  const auto decimal = [](std::string& text) {
    const std::optional<int64_t> number = parse_integer(text);
    text = number ? std::to_string(*number) : text;
    return number ? "" : "'" + text + "' is not a whole number";
  };
  return CLI::Validator(decimal, "") & CLI::Range(range.first, range.second);
}

void add_option(CLI::App& app, const Option& option) {
  const std::string help = wrapped(option.help);
  if (auto* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(option.names, **flag, help);
    return;
  }
  CLI::Option* added = nullptr;
  if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
    added = app.add_option(option.names, **list, help);
    added->allow_extra_args(!option.names.starts_with('-'));
  } else {
    const auto store = [target = option.target](const std::string& value) {
      if (auto* const* text = std::get_if<Argument*>(&target)) {
        **text = value;
      } else {
        *std::get<std::optional<int>*>(target) = std::stoi(value);
      }
    };
    added = app.add_option_function<std::string>(option.names, store, help);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  }
  const std::vector<std::string> words = option.choices();
  if (option.range.second > 0) {
    added->transform(words.empty() ? whole_number(option.range)
                                   : CLI::IsMember(words) | whole_number(option.range));
  } else if (!words.empty()) {
    added->check([words](const std::string& value) {
      const std::string problem = CLI::IsMember(words)(value);
      return problem.empty() ? "" : problem + did_you_mean(value, words);
    });
  }
  added->option_text(std::string(trim(option.value_name + (option.required ? " (required)" : ""))))
      ->type_name(option.value_name)
      ->required(option.required);
}

/// Rendering is the default, so its name may be left out; a misspelt command is not a scene.
void name_the_command(std::vector<std::string>& arguments, const std::vector<Command>& commands) {
  const std::vector<std::string> names = texts_of(commands, &Command::name);
  const std::string& first = arguments.front();
  if (first == "-h" || first == "--help" || first == "--version" ||
      std::find(names.begin(), names.end(), first) != names.end()) {
    return;
  }
  if (std::error_code error;
      first.find_first_of("./\\-*?") == std::string::npos && !fs::exists(first, error)) {
    throw Error(Failure::input,
                "'" + first + "' is neither a command nor a file" + did_you_mean(first, names));
  }
  arguments.insert(arguments.begin(), "render");
}

[[noreturn]] void refuse_extras(const Command& command, const std::string& extra) {
  const std::vector<std::string> names = texts_of(
      command.options, [](const Option& option) { return split(option.names, ',').back(); });
  const std::string name = extra.substr(0, extra.find('='));
  throw Error(Failure::input, "'" + command.name + "' does not take '" + name + "'" +
                                  (name.starts_with('-') ? did_you_mean(name, names) : ""));
}

/// A list that is given again grows. Of any other value the last counts, which is worth a warning.
Diagnostics settle_repeats(const Command& command, const CLI::App& parsed) {
  Diagnostics warnings;
  for (const Option& option : command.options) {
    const std::string name(split(option.names, ',').back());
    const std::vector<std::string>& values = parsed.get_option(name)->results();
    const bool is_single = std::holds_alternative<Argument*>(option.target) ||
                           std::holds_alternative<std::optional<int>*>(option.target);
    const auto dropped = std::find_if(values.begin(), values.end(), [&](const std::string& value) {
      return value != values.back();
    });
    if (is_single && dropped != values.end() && option.is_list()) {
      *std::get<Argument*>(option.target) = join(values, ",");
    } else if (is_single && dropped != values.end()) {
      warnings.warning({}, fmt::format("{0} {1} has no effect, since {0} {2} follows it", name,
                                       shell_word(*dropped), shell_word(values.back())));
    }
  }
  return warnings;
}

void expand_wildcards(const Command& command) {
  for (const Option& option : command.options) {
    auto* const* list = std::get_if<std::vector<std::string>*>(&option.target);
    if (list != nullptr && !option.names.starts_with('-')) {
      for (const std::string& name : std::exchange(**list, {})) {
        std::ranges::move(expand_argument(name), std::back_inserter(**list));
      }
    }
  }
}

int parse_and_run(std::vector<std::string> arguments, const Cancellation& cancellation) {
  const std::vector<Command> commands = all_commands();
  CLI::App app(
      wrapped("Renders particle effects to frames, sprite sheets and animations, with no display.",
              terminal_width()),
      "pfxrender");
  app.allow_windows_style_options(false);  // on Windows too, /art/fire.yaml is a path
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", "pfxrender " + std::string(program_version()),
                       "Print the version");
  app.get_formatter()->column_width(kNameColumn);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n  pfxrender fire.yaml -o out/\n"
      "  pfxrender sheet fire.yaml -o fire.png --grid 8x8 --size 128x128\n  pfxrender sheet "
      "--help");
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, wrapped(command.summary));
    sub.footer("Examples:\n  " + join(command.examples, "\n  "));
    for (const Option& option : command.options) {
      add_option(sub, option);
    }
  }
  if (const auto documents = arguments.empty() ? os::folder_for_double_click() : std::nullopt) {
    fs::create_directories(*documents / "pfxrender");
    arguments = {"edit", path_text(*documents / "pfxrender")};
  }
  if (arguments.empty()) {
    print_message(app.help());
    return kUsageError;
  }
  name_the_command(arguments, commands);
  const auto command = std::find_if(commands.begin(), commands.end(),
                                    [&](const Command& c) { return c.name == arguments.front(); });
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    const std::vector<std::string> extras = app.remaining(true);
    if (command != commands.end() && !extras.empty()) {
      refuse_extras(*command, extras.front());
    }
    throw Error(Failure::input,
                std::string(error.what()) + " (see 'pfxrender " + arguments.front() + " --help')");
  }
  expand_wildcards(*command);
  remove_abandoned_scratch();
  return command->run({cancellation, settle_repeats(*command, *app.get_subcommand(command->name))});
}

}  // namespace

std::vector<std::string> Option::choices() const {
  std::vector<std::string> words;
  for (const std::string_view word : split(value_name, '|')) {
    if (!word.empty() && word == lower_case(word)) {
      words.emplace_back(word);
    }
  }
  return words;
}

int run_command_line(std::vector<std::string> arguments, const Cancellation& cancellation) {
  const bool wants_json = std::ranges::count(arguments, "--json") > 0;
  int code = 0;
  if (const std::optional<Error> failure = failure_of([&] {
        instruction_set();  // refuses a wrong PFXRENDER_SIMD before any thread asks
        code = parse_and_run(std::move(arguments), cancellation);
      })) {
    print_diagnostics(failure->diagnostics());
    if (wants_json) {
      failure_of([&] { print_json(Json::object(), failure->diagnostics()); });
    }
    code = std::max(code, static_cast<int>(failure->failure()));
  }
  return code;
}

}  // namespace pfx
