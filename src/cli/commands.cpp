#include "cli/command.hpp"

namespace pfx {

// Each is defined in its own *_command.cpp.
Command render_command();
Command sheet_command();
Command assemble_command();
Command test_command();
Command compare_command();
Command check_command();
Command inspect_command();
Command import_command();
Command preview_command();
Command new_command();
Command schema_command();
Command doctor_command();
Command manual_command();
Command completion_command();

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(render_command());
  commands.push_back(sheet_command());
  commands.push_back(assemble_command());
  commands.push_back(test_command());
  commands.push_back(compare_command());
  commands.push_back(check_command());
  commands.push_back(inspect_command());
  commands.push_back(import_command());
  commands.push_back(preview_command());
  commands.push_back(new_command());
  commands.push_back(schema_command());
  commands.push_back(doctor_command());
  commands.push_back(manual_command());
  commands.push_back(completion_command());
  return commands;
}

}  // namespace pfx
