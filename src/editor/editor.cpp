#include "editor/editor.hpp"

#include <fmt/core.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "editor/catalog.hpp"
#include "jobs/gallery.hpp"
#include "jobs/job.hpp"
#include "loader/node_json.hpp"
#include "loader/yaml.hpp"
#include "loader/yaml_rewrite.hpp"
#include "output/preview/page.hpp"

namespace pfx {
namespace {

constexpr size_t kMostListedFiles = 2000;
/// Older ones are dropped, since a page that was closed never asks for the rest of its news.
constexpr size_t kMostFeeds = 16;

bool is_folder(const fs::path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

/// A link to a scene is edited where it leads.
fs::path real_or_given(const fs::path& file) {
  std::error_code error;
  return fs::is_symlink(file, error) ? real_path(file) : file;
}

std::map<fs::path, std::string> copy_of_template(const OrderedJson& asked, const fs::path& scene) {
  const std::string name = asked.at("template").get<std::string>();
  if (std::ranges::count(template_names(), name) == 0) {
    throw Error(Failure::input, fmt::format("the gallery has no '{}'", name));
  }
  return copy_template(name, scene);
}

std::string scene_text(const OrderedJson& asked) {
  std::string text = asked.at("text").get<std::string>();
  if (text.size() > kMaxSceneBytes) {
    throw Error(Failure::input,
                fmt::format("the scene is longer than the limit of {} bytes", kMaxSceneBytes));
  }
  return text;
}

OrderedJson parse_request(const std::string& body) {
  return OrderedJson::parse(
      body, [](int depth, OrderedJson::parse_event_t /*event*/, OrderedJson& /*value*/) {
        if (depth > static_cast<int>(2 * kMaxNesting)) {
          throw Error(Failure::input, "the request is nested too deeply");
        }
        return true;
      });
}

/// For each item of each list at the top: which of the file's own it is, or null if it is included.
OrderedJson origins_of(const Node& merged, const Node& own) {
  OrderedJson origins = OrderedJson::object();
  for (const Node::Entry& entry : merged.entries) {
    const Node* list = own.find(entry.key);
    for (const Node& item : entry.value.items) {
      OrderedJson& origin = origins[entry.key].emplace_back();
      for (size_t i = 0; list != nullptr && i < list->items.size(); ++i) {
        const Location& where = list->items[i].where;
        if (where.file == item.where.file && where.line == item.where.line &&
            where.column == item.where.column) {
          origin = i;
        }
      }
    }
  }
  return origins;
}

WebReply page_file(const std::string& name) {
  const std::map<std::string, std::string> types{
      {".html", "text/html"}, {".css", "text/css"}, {".js", "text/javascript"}};
  const auto type = types.find(extension_of(name));
  // These take in the files of the preview's player.
  const bool is_players = name.starts_with("player.");
  std::string_view text;
  try {
    text = editor_file("page/" + name + (is_players ? ".in" : ""));
  } catch (const std::logic_error&) {
    return {"There is no such page.\n", "text/plain", 404};
  }
  const bool has_slots = is_players || name == "editor.html";
  return {has_slots ? join(texts_of(fill_page(text), std::identity()), "") : std::string(text),
          type != types.end() ? type->second : "text/plain"};
}

}  // namespace

Editor::Editor(const fs::path& target, Studio& studio)
    : first_scene_(is_folder(target) ? "" : path_text(real_or_given(target).filename())),
      workspace_(is_folder(target) ? target : real_or_given(target).parent_path()),
      painter_(studio, workspace_.guard()),
      baker_(studio.device(), studio.jobs(), workspace_.guard()) {
  if (!first_scene_.empty()) {
    read_file(target, kMaxSceneBytes);
    workspace_.open(first_scene_);
  }
}

WebReply Editor::answer(const WebRequest& request) {
  WebReply reply;
  const std::optional<Error> failure = failure_of([&] {
    try {
      reply = request.is_post ? WebReply{post(request.path, parse_request(request.body))}
                              : get(request.path);
    } catch (const nlohmann::json::exception& error) {
      throw Error(Failure::input, fmt::format("the request makes no sense: {}", error.what()));
    }
  });
  return failure ? WebReply{.body = problems_json(failure->diagnostics()), .status = 400} : reply;
}

WebReply Editor::get(const std::string& path) {
  if (path == "catalog") {
    return {editor_catalog()};
  }
  if (path == "files") {
    return {json_text(files())};
  }
  // Premultiplied light would not show with its alpha, which may be 0.
  const std::string kind = path.substr(0, path.find('/') + 1);
  if (kind == "swatch/" || kind == "sheet/" || kind == "light/") {
    const std::string name = path.substr(kind.size());
    const auto image = Assets().texture(
        name.starts_with(kBuiltinPrefix) ? name : path_text(workspace_.path_of(name)), {});
    return {swatch_of(*image, kind == "swatch/" ? 128 : 1024, kind == "light/"), "image/png"};
  }
  return page_file(path.empty() ? "editor.html" : path);
}

std::string Editor::post(const std::string& path, const Json& asked) {
  const auto text = [&](const char* key) { return asked.at(key).get<std::string>(); };
  const std::map<std::string, std::function<Json()>> routes{
      {"open",
       [&] {
         const Workspace::Version version = workspace_.open(text("file"));
         return Json{{"text", version.text}, {"stamp", version.stamp}};
       }},
      {"stamp",
       [&] {
         return Json{{"stamp", workspace_.stamp_of(text("file"))},
                     {"inputsChanged", painter_.inputs_changed()}};
       }},
      {"save",
       [&] {
         const auto stamp = workspace_.save(text("file"), {scene_text(asked), text("stamp")});
         return Json{{"stamp", stamp ? Json(*stamp) : Json()}};
       }},
      {"describe", [&] { return describe(text("file"), scene_text(asked)); }},
      {"rewrite", [&] { return rewrite(asked); }},
      {"create", [&] { return create(asked); }},
      {"show", [&] { return show(asked); }},
      {"command", [&] { return Json(bake_choices(asked).command()); }},
      {"bake",
       [&] {
         const BakeChoices choices = bake_choices(asked);
         const auto [id, feed] = new_feed();
         baker_.start(choices, feed);
         return Json(id);
       }},
      {"stop", [&] {
         baker_.stop();
         return Json();
       }}};
  if (path == "news") {
    return news(asked.at("feed").get_ref<const Json::number_unsigned_t&>());
  }
  if (!routes.contains(path)) {
    throw Error(Failure::input, "there is no such request");
  }
  return json_text(routes.at(path)());
}

Editor::Json Editor::files() const {
  std::vector<std::string> names = list_files(workspace_.folder() / ".");
  const std::set<std::string> useful{".yaml", ".yml", ".png", ".jpg", ".jpeg",
                                     ".webp", ".tga", ".psd", ".glb", ".gltf"};
  std::erase_if(names,
                [&](const std::string& name) { return !useful.contains(extension_of(name)); });
  // Scenes come first, so that thousands of baked frames cannot crowd them out.
  std::ranges::stable_partition(names, [](const std::string& name) { return is_yaml_name(name); });
  names.resize(std::min(names.size(), kMostListedFiles));
  return {{"folder", path_text(real_path(workspace_.folder() / "."))},
          {"first", first_scene_},
          {"names", names}};
}

Editor::Json Editor::describe(const std::string& file, const std::string& text) const {
  const fs::path path = workspace_.scene_path(file);
  Json found{{"text", text}, {"path", path_text(path)}};
  // What is wrong with it is told with its frames.
  failure_of([&] {
    SceneLoader loader;
    loader.assets().guard(workspace_.guard());
    const Node own = loader.parse(text, path_text(path));
    const Node merged = own.is_map() ? loader.merged(own) : own;
    if (own.is_map()) {
      found.update({{"own", json_of(own)},
                    {"merged", json_of(merged)},
                    {"origins", origins_of(merged, own)}});
    }
  });
  return found;
}

Editor::Json Editor::rewrite(const Json& asked) const {
  return describe(asked.at("file").get<std::string>(),
                  rewritten(scene_text(asked), node_of(asked.at("document"))));
}

Editor::Json Editor::create(const Json& asked) {
  const std::string name = asked.at("file").get<std::string>();
  const fs::path path = workspace_.scene_path(name);
  if (is_taken(path)) {
    throw Error(Failure::input, fmt::format("'{}' exists; choose another name", name));
  }
  FileLedger().claim({path}, "the scene");  // which refuses a name that the system does not allow
  if (!asked.contains("template")) {
    return workspace_.save(name, {scene_text(asked), ""}).has_value();
  }
  std::vector<FileBytes> files;
  for (auto& [file, bytes] : copy_of_template(asked, path)) {
    workspace_.guard()(file);
    if (!is_taken(file)) {
      files.emplace_back(file, std::move(bytes));
    }
  }
  write_files(files);
  return true;
}

Editor::Json Editor::show(const Json& asked) {
  const std::string file = asked.at("file").get<std::string>();
  ShowRequest request{.file = workspace_.scene_path(file),
                      .variant = asked.value("variant", ""),
                      .pass = asked.value("pass", "color"),
                      .time = asked.value("time", 0.0),
                      .hidden = asked.value("hidden", std::set<std::string>()),
                      .is_dragging = asked.value("dragging", false),
                      .is_thumbnail = !asked.contains("text")};
  if (asked.contains("template")) {
    request.provided = copy_of_template(asked, request.file);
  } else {
    request.provided[request.file] =
        request.is_thumbnail ? workspace_.open(file).text : scene_text(asked);
  }
  const auto [id, feed] = new_feed();
  shows_.add(std::move(request), asked.at("page").get<std::string>(), feed);
  return id;
}

BakeChoices Editor::bake_choices(const Json& asked) const {
  return {workspace_.scene_path(asked.at("file").get<std::string>()),
          workspace_.path_of(asked.at("output").get<std::string>()),
          asked.value("size", ""),
          asked.value("grid", ""),
          asked.value("passes", ""),
          asked.value("engine", ""),
          asked.value("fit", false)};
}

std::pair<uint64_t, std::shared_ptr<Feed>> Editor::new_feed() {
  const std::scoped_lock lock(mutex_);
  // One that its work still holds is kept.
  std::erase_if(feeds_, [&](const auto& feed) {
    return feed.first + kMostFeeds < last_feed_ && feed.second.use_count() == 1;
  });
  return *feeds_.emplace(++last_feed_, std::make_shared<Feed>()).first;
}

std::string Editor::news(uint64_t id) {
  std::unique_lock lock(mutex_);
  const std::shared_ptr<Feed> feed = feeds_.contains(id) ? feeds_.at(id) : nullptr;
  lock.unlock();
  return feed ? feed->take() : R"([["end",null]])";
}

}  // namespace pfx
