// What the editor's page may ask. The page holds the text that is being edited, so a request needs
// nothing from those before it.
#pragma once

#include "editor/baker.hpp"
#include "editor/server.hpp"
#include "editor/show_queue.hpp"

namespace pfx {

class Editor {
 public:
  /// `target` is a scene or a folder. Throws an input Error.
  Editor(const fs::path& target, Studio& studio);

  /// Any thread may call it.
  WebReply answer(const WebRequest& request);

  /// Draws on this thread until it is cancelled, and then throws Cancelled.
  [[noreturn]] void run(Cancellation cancellation) { shows_.run(painter_, cancellation); }

 private:
  using Json = nlohmann::ordered_json;

  WebReply get(const std::string& path);
  std::string post(const std::string& path, const Json& asked);

  [[nodiscard]] Json files() const;
  [[nodiscard]] Json describe(const std::string& file, const std::string& text) const;
  [[nodiscard]] Json rewrite(const Json& asked) const;
  Json create(const Json& asked);
  Json show(const Json& asked);
  [[nodiscard]] BakeChoices bake_choices(const Json& asked) const;
  std::pair<uint64_t, std::shared_ptr<Feed>> new_feed();
  std::string news(uint64_t id);

  std::string first_scene_;  ///< empty if a folder was given
  Workspace workspace_;
  Painter painter_;
  ShowQueue shows_;
  Baker baker_;
  std::mutex mutex_;
  std::map<uint64_t, std::shared_ptr<Feed>> feeds_;
  uint64_t last_feed_ = 0;
};

}  // namespace pfx
