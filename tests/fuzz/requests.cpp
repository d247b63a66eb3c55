// The fuzz target for what the editor's page may ask.
#include "base/paths.hpp"
#include "base/scratch.hpp"
#include "editor/editor.hpp"
#include "fuzz/checks.hpp"
#include "fuzz/targets.hpp"

namespace pfx {

/// A path, and for a POST a line break and the body. Nothing is drawn: what `show` and `bake` draw
/// is a scene, which has a target of its own.
void fuzz_request(std::string_view bytes) {
  const size_t line_end = std::min(bytes.find('\n'), bytes.size());
  const WebRequest request{std::string(bytes.substr(0, line_end)),
                           std::string(bytes.substr(line_end)), line_end < bytes.size()};
  if (request.path == "bake") {
    return;
  }
  const ScratchFolder scratch;
  // Its word is not one that the fuzzer could learn and send.
  const std::string secret = "secret" + scratch.path().filename().string();
  const std::string outside_text = "params: {" + secret + ": 1}\n";
  const fs::path outside = scratch.path() / "outside.yaml";
  write_file(outside, outside_text);
  write_file(scratch.path() / "open/a.yaml", "emitters: [{name: a, rate: 9}] # sparks\n");

  Studio studio({}, 1);
  const WebReply reply = Editor(scratch.path() / "open", studio).answer(request);

  expect(!reply.type.ends_with("json") || nlohmann::json::accept(reply.body),
         "the reply is not JSON: " + reply.body);
  expect(reply.body.find(secret) == std::string::npos, "a file outside the folder was read");
  for (const std::string& name : list_files(scratch.path())) {
    expect(name.starts_with("open/") || name == "outside.yaml",
           "a file was written outside the folder: " + name);
  }
  expect(read_file(outside, SIZE_MAX) == outside_text, "a file outside the folder was changed");
  if (reply.status != 200) {
    throw Error(Failure::input, reply.body);
  }
}

}  // namespace pfx
