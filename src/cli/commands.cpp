#include "cli/command.hpp"

namespace pfx {

// Each is defined in its own *_command.cpp.
using CommandMaker = Command();
CommandMaker render_command, sheet_command, assemble_command, test_command, compare_command,
    check_command, inspect_command, import_command, preview_command, edit_command, new_command,
    schema_command, doctor_command, manual_command, completion_command;

std::vector<Command> all_commands() {
  return {render_command(),  sheet_command(),  assemble_command(),  test_command(),
          compare_command(), check_command(),  inspect_command(),   import_command(),
          preview_command(), edit_command(),   new_command(),       schema_command(),
          doctor_command(),  manual_command(), completion_command()};
}

}  // namespace pfx
