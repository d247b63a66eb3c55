// The only file that sees CLI11, whose header is slow to compile.
#include <CLI/CLI.hpp>

#include "base/file.hpp"
#include "base/text.hpp"
#include "base/version.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"

namespace pfx {
namespace {

constexpr int kUsageError = static_cast<int>(Failure::input);

void add_option(CLI::App& app, const Option& option) {
  CLI::Option* added = nullptr;
  if (auto* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(option.names, **flag, option.help);
    return;
  }
  if (auto* const* single = std::get_if<Argument*>(&option.target)) {
    added = app.add_option_function<std::string>(
        option.names, [target = *single](const std::string& value) { *target = value; },
        option.help);
    added->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  } else {
    added = app.add_option(option.names, *std::get<std::vector<std::string>*>(option.target),
                           option.help);
    added->allow_extra_args(!option.names.starts_with('-'));
  }
  added->option_text(std::string(trim(option.value_name + (option.required ? " (required)" : ""))))
      ->type_name(option.value_name)
      ->required(option.required);
}

std::string examples_text(const std::vector<std::string>& examples) {
  return "Examples:\n  " + join(examples, "\n  ");
}

/// Rendering is the default, so its name may be left out; a misspelt command is not a scene.
void name_the_command(std::vector<std::string>& arguments, const std::vector<Command>& commands) {
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) {
    names.push_back(command.name);
  }
  const std::string& first = arguments.front();
  if (first == "-h" || first == "--help" || first == "--version" ||
      std::find(names.begin(), names.end(), first) != names.end()) {
    return;
  }
  if (std::error_code error;
      first.find_first_of("./-") == std::string::npos && !fs::exists(first, error)) {
    throw Error(Failure::input,
                "'" + first + "' is neither a command nor a file" + did_you_mean(first, names));
  }
  arguments.insert(arguments.begin(), "render");
}

[[noreturn]] void refuse_extras(const Command& command, const std::string& extra) {
  std::vector<std::string> names;
  names.reserve(command.options.size());
  for (const Option& option : command.options) {
    names.emplace_back(split(option.names, ',').back());
  }
  const std::string name = extra.substr(0, extra.find('='));
  throw Error(Failure::input, "'" + command.name + "' does not take '" + name + "'" +
                                  (name.starts_with('-') ? did_you_mean(name, names) : ""));
}

int parse_and_run(std::vector<std::string> arguments) {
  const std::vector<Command> commands = all_commands();
  CLI::App app("Renders particle effects to frames, sprite sheets and animations, with no display.",
               "pfxrender");
  app.set_version_flag("--version", "pfxrender " + std::string(program_version()));
  app.require_subcommand(1);
  app.footer(examples_text({"pfxrender fire.yaml -o out/",
                            "pfxrender sheet fire.yaml -o fire.png --grid 8x8 --size 128x128",
                            "pfxrender sheet --help"}));
  for (const Command& command : commands) {
    CLI::App& sub = *app.add_subcommand(command.name, command.summary);
    sub.footer(examples_text(command.examples));
    for (const Option& option : command.options) {
      add_option(sub, option);
    }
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
                std::string(error.what()) + "; see 'pfxrender " + arguments.front() + " --help'");
  }
  return command->run();
}

}  // namespace

int run_command_line(std::vector<std::string> arguments) {
  int code = 0;
  const int failure = guard([&] {
    code = parse_and_run(std::move(arguments));
    flush_results();
  });
  return std::max(code, failure);
}

}  // namespace pfx
