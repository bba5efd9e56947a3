#include "view/view.hpp"

#include <algorithm>
#include <set>

#include "manifest/strings.hpp"
#include "runtime/inspection.hpp"
#include "runtime/world.hpp"
#include "view/chunked_channel.hpp"
#include "view/renderables.hpp"

namespace kithost {

class View::Extractor {
 public:
  Extractor(Stepper& stepper, bool keeps_lists_apart)
      : stepper_(stepper), keeps_lists_apart_(keeps_lists_apart) {}
  Extractor(const Extractor&) = delete;
  Extractor& operator=(const Extractor&) = delete;
  ~Extractor() { unwatch(); }

  Update update() {
    Update update;
    update.is_whole = epoch_ != stepper_.epoch();
    if (stepper_.world().runtime.is_stopped()) {
      update.is_whole = !std::exchange(has_updated_, true);
      return update;
    }
    has_updated_ = true;
    if (update.is_whole) begin();
    personal_.clear();
    Value* changes = update.is_whole ? nullptr : &update.changes;
    const World& world = stepper_.world();
    const Value scenes = describe_scenes(world);
    const bool have_scenes_changed = scenes != shared_["scenes"];
    if (have_scenes_changed || update.is_whole) {
      put("scenes", scenes, changes);
      put("assets", list_of(assets_in_use(world)), changes);
    }
    if (const Value& patches = world.game.project.plugins->asset_patches;
        update.is_whole && !patches.members().empty()) {
      put("assetPatches", patches, changes);
    }
    put("loading", describe_loading(world), changes);
    renderables_->update(world, changes);
    for (auto& [name, channel] : channels_) {
      const bool is_due =
          std::exchange(channel.is_stale, false) || (channel.is_by_scene && have_scenes_changed);
      const std::size_t first = update.changes.items().size();
      if (!channel.is_personal && is_due) put(name, ask(channel, 0), changes);
      if (channel.chunks)
        channel.chunks->update(shared_[name], update.changes, first, update.long_lists);
    }
    update.events = std::exchange(events_, Value::list());
    return update;
  }

  void invalidate() {
    for (auto& [name, channel] : channels_) channel.is_stale = true;
  }

  [[nodiscard]] Value whole() const {
    Value state = shared_;
    state.set("things", renderables_ ? renderables_->whole() : Value::map());
    return state;
  }

  [[nodiscard]] LongLists long_lists() const {
    LongLists lists;
    for (const auto& [name, channel] : channels_) {
      if (channel.chunks) channel.chunks->list_all(lists);
    }
    return lists;
  }

  std::shared_ptr<const Value> personal(std::string_view sender) {
    const World& world = stepper_.world();
    kh_entity actor = world.state.find_entity(hash_name(sender), {});
    if (actor == 0) actor = world.state.find_entity(hash_name("player"), {});
    if (const auto known = personal_.find(actor); known != personal_.end()) return known->second;

    Value state = Value::map({{"you", Value()}});
    if (actor != 0) {
      state.set("you",
                Value::map({{"handle", static_cast<std::int64_t>(actor)},
                            {"name", world.names.text(world.state.details.find(actor)->name)}}));
    }
    // A world that has been replaced is not asked until the next update has looked at its kits.
    const bool can_ask = epoch_ == stepper_.epoch() && !world.runtime.is_stopped();
    for (const auto& [name, channel] : channels_) {
      if (can_ask && channel.is_personal) state.set(name, ask(channel, actor));
    }
    return personal_[actor] = std::make_shared<const Value>(std::move(state));
  }

 private:
  struct Channel {
    std::vector<const Declaration*> queries;  ///< The latest kit's first.
    bool is_by_scene = false;
    bool is_personal = false;
    bool is_stale = true;
    std::set<std::string> events;  ///< Qualified.
    std::unique_ptr<ChunkedChannel> chunks;
  };

  static Value list_of(const std::set<std::string>& files) {
    return Value::list(std::vector<Value>(files.begin(), files.end()));
  }

  static Value describe_loading(const World& world) {
    const std::string& scene = world.state.loading.scene;
    const ScenePlan* plan = world.game.scenes.find(hash_name(scene));
    return plan != nullptr ? Value::map({{"scene", scene}, {"assets", list_of(plan->assets)}})
                           : Value();
  }

  void begin() {
    epoch_ = stepper_.epoch();
    const Game& game = stepper_.world().game;
    shared_ = Value::map();
    renderables_.emplace(game);
    channels_.clear();
    roles_.clear();
    for (const LoadedKit& kit : game.kits) {
      for (const Member& entry : kit.manifest->source["shows"].members())
        add_channel(game.catalog(), *kit.manifest, entry);
    }
    for (const Declaration* event : game.catalog().all(KH_KIND_EVENT)) {
      const Value& role = event->source["shows"];
      if (role.is_text() && !event->is_internal)
        roles_.emplace(event->qualified_name(), role.as_text());
    }
    watch();
  }

  void add_channel(const Catalog& catalog, const Manifest& kit, const Member& entry) {
    Channel& channel = channels_[entry.key];
    const bool is_by_scene = entry.value["each"].is_text();
    if (channel.is_by_scene != is_by_scene) channel = {};
    channel.is_by_scene = is_by_scene;
    channel.is_personal = channel.is_personal || entry.value.find("on") == nullptr;
    channel.queries.insert(channel.queries.begin(),
                           catalog.find(KH_KIND_VERB, kit.id, entry.value["query"].as_text()));
    // Where several kits share a channel, which of them answers can differ each time.
    const bool is_chunked =
        keeps_lists_apart_ && channel.queries.size() == 1 && entry.value.find("chunks") != nullptr;
    channel.chunks = is_chunked ? std::make_unique<ChunkedChannel>(stepper_, kit, entry) : nullptr;
    for (const Value& name : entry.value["on"].items()) {
      const Declaration* event = catalog.search(KH_KIND_EVENT, name.as_text(), &kit).found;
      if (event != nullptr && !event->is_internal) channel.events.insert(event->qualified_name());
    }
  }

  void watch() {
    unwatch();
    std::set<std::string> names;
    for (const auto& [name, role] : roles_) names.insert(name);
    for (const auto& [name, channel] : channels_)
      names.insert(channel.events.begin(), channel.events.end());
    if (names.empty()) return;
    watch_ =
        stepper_.watch({{names.begin(), names.end()}, [this](const Event& event) { hear(event); }},
                       stepper_.world().game.catalog());
  }

  void unwatch() {
    if (watch_ != 0) stepper_.unwatch(std::exchange(watch_, 0));
  }

  void hear(const Event& event) {
    const std::string name = event.kit + "." + event.name;
    for (auto& [key, channel] : channels_) {
      if (!channel.events.contains(name)) continue;
      if (!channel.chunks || !channel.chunks->hear(name, event.data)) channel.is_stale = true;
    }
    const auto role = roles_.find(name);
    if (role == roles_.end() || events_.items().size() == limits::shown_events) return;
    Value data = event.data;
    // A viewport knows a thing only by its handle.
    if (event.thing != 0) data.set("thing", static_cast<std::int64_t>(event.thing));
    events_.push_back(Value::map({{"role", role->second},
                                  {"name", event.name},
                                  {"tick", static_cast<std::int64_t>(event.tick)},
                                  {"data", std::move(data)}}));
  }

  void put(const std::string& key, Value value, Value* changes) {
    if (changes != nullptr)
      add_changes(shared_[key], value, *changes, Value::list(std::vector<Value>{key}));
    shared_.set(key, std::move(value));
  }

  Value ask(const Channel& channel, kh_entity actor) {
    if (!channel.is_by_scene) return ask(channel, Value::map(), actor);
    Value by_scene = Value::map();
    for (const Value& scene : shared_["scenes"].items()) {
      if (!scene["visible"].as_bool()) continue;
      Value args = Value::map({{"scene", scene["id"]}});
      if (channel.chunks) args.set("outline", true);
      Value answer = ask(channel, args, actor);
      if (!answer.is_null()) by_scene.set(scene["id"].as_text(), std::move(answer));
    }
    return by_scene;
  }

  // Not through the session, which would record it.
  Value ask(const Channel& channel, const Value& args, kh_entity actor) {
    Command command;
    command.args = args;
    if (actor != 0) command.actor = static_cast<std::int64_t>(actor);
    for (const Declaration* query : channel.queries) {
      CommandResult result = stepper_.ask(*query, command);
      if (!result.refused()) return std::move(result.value);
    }
    return {};
  }

  Stepper& stepper_;
  bool keeps_lists_apart_;
  std::optional<std::uint64_t> epoch_;
  bool has_updated_ = false;
  std::uint64_t watch_ = 0;
  Value shared_ = Value::map();
  std::optional<Renderables> renderables_;
  std::map<std::string, Channel> channels_;
  std::map<std::string, std::string> roles_;  ///< By event.
  Value events_ = Value::list();
  std::map<kh_entity, std::shared_ptr<const Value>> personal_;
};

View::View(Session& session, bool keeps_lists_apart)
    : extractor_(std::make_unique<Extractor>(session.stepper(), keeps_lists_apart)) {}
View::~View() = default;

View::Update View::update() { return extractor_->update(); }
void View::invalidate() { extractor_->invalidate(); }
Value View::whole() const { return extractor_->whole(); }
LongLists View::long_lists() const { return extractor_->long_lists(); }

std::shared_ptr<const Value> View::personal(std::string_view sender) {
  return extractor_->personal(sender);
}

}  // namespace kithost
