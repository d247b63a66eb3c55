#include <memory>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "loader/describe.hpp"

namespace pfx {

Command schema_command() {
  const auto markdown = std::make_shared<bool>(false);
  return {"schema",
          "Print the JSON Schema of scenes, for editors",
          {"pfxrender schema > pfxrender.schema.json"},
          {{"--markdown", "", "Print the reference of every field instead", markdown.get()}},
          [markdown](const Invocation&) {
            print_result(*markdown ? scene_reference() : scene_json_schema());
            return 0;
          }};
}

}  // namespace pfx
