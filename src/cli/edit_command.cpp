#include "base/os/process.hpp"
#include "base/threads.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "editor/editor.hpp"

namespace pfx {
namespace {

struct EditArguments {
  Argument target;
  std::optional<int> port;
  bool no_open = false;
  std::optional<int> jobs;
  Argument device;
};

[[noreturn]] void edit(const EditArguments& a, const Invocation& call) {
  print_diagnostics(call.warnings.all());
  Studio studio(parse_device(a.device), a.jobs.value_or(available_cores()));
  Editor editor(a.target.value_or("."), studio);
  studio.driver();  // a lack of GL is told here, and not in the page
  const WebServer server(a.port.value_or(0), std::bind_front(&Editor::answer, &editor));
  print_result(server.address() + "\n");
  print_message(
      a.no_open || open_in_browser(server.ticket())
          ? "The editor runs until you press Ctrl-C here.\n"
          : "Open that address in your browser. The editor runs until you press Ctrl-C here.\n");
  editor.run(call.cancellation);
}

}  // namespace

Command edit_command() {
  const auto a = std::make_shared<EditArguments>();
  return {
      "edit",
      "Change effects in your browser, with sliders and curves",
      {"pfxrender edit fire.yaml", "pfxrender edit effects/ --no-open --port 8123"},
      {{"SCENE", "", "A scene file, or a folder; by default this folder", &a->target},
       {"--port", "N", "The port on 127.0.0.1; by default a free one", &a->port, false, {1, 65535}},
       {"--no-open", "", "Only print the address", &a->no_open},
       jobs_option(a->jobs),
       device_option(a->device)},
      [a](const Invocation& call) -> int { edit(*a, call); }};
}

}  // namespace pfx
