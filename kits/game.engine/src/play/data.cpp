// Changes to content, config and settings. The host does the work.

#include "../engine.hpp"

namespace kits::game_engine {
namespace {

using Choices = std::vector<std::pair<kh::Text, Value>>;

/// Maps are merged, and a null removes its key. Anything else, an empty map too, replaces.
Node laid_over(const kh::World& world, const Node& old, const Node& fresh) {
  if (!fresh.is_map() || fresh.size() == 0) return fresh;
  Choices merged;
  for (const auto& [key, value] : old.members()) {
    if (!fresh[key.as_text()].exists()) merged.emplace_back(key.as_text(), value);
  }
  for (const auto& [key, value] : fresh.members()) {
    if (value.is_null()) continue;
    merged.emplace_back(key.as_text(), laid_over(world, old[key.as_text()], value));
  }
  return world.make_map(merged);
}

}  // namespace

kh::Result<> Engine::edit(std::uint64_t how, kh::Text target, const Value& value) {
  if (!interpreter_->watchdog.allows_edit())
    return kh::refuse(refusals::bad_data, "a plugin's script has made too many edits in a row");
  const kh::Api& api = world.api();
  const kh_edit request{sizeof(kh_edit), how, target.raw(), value.raw()};
  const kh_status status = api.content->edit(api.context, &request);
  if (!api.check(status)) {
    return kh::refuse(status == KH_ABSENT ? refusals::no_such_document : refusals::bad_data,
                      api.last_error());
  }
  world.emit_after_changes(DataChange{world.name(target)});
  return {};
}

kh::Result<> Engine::patch_data(const PatchData& args) {
  return edit(KH_EDIT_MERGE, args.target, args.merge);
}
kh::Result<> Engine::add_data(const AddData& args) {
  return edit(KH_EDIT_ADD, args.target, args.data);
}
kh::Result<> Engine::remove_data(const RemoveData& args) {
  return edit(KH_EDIT_REMOVE, args.target, {});
}

kh::Result<> Engine::set_config(const SetConfig& args) {
  return edit(KH_EDIT_MERGE, "config/" + args.kit.string(), args.config);
}

kh::Result<> Engine::set_setting(const SetSetting& args) {
  const kh::Api& api = world.api();
  const auto settings = world.node(args.values).members();
  // Bindings are chosen one at a time, so each choice adds to those before it.
  Choices choices;
  for (const auto& [name, value] : settings) {
    const bool adds = name.as_text() == "bindings";
    choices.emplace_back(name.as_text(),
                         adds ? laid_over(world, world.setting()["bindings"], value) : value);
  }
  const Value chosen = choices.empty() ? args.values : Value(world.make_map(choices));
  const kh_status status = api.settings->set(api.context, &chosen.raw());
  if (!api.check(status)) {
    return kh::refuse(status == KH_ABSENT ? refusals::no_such_setting : refusals::bad_value,
                      api.last_error());
  }
  for (const auto& [name, value] : settings) world.emit(SettingChange{name.as_name()});
  return {};
}

kh::Replied Engine::get_settings() const { return world.reply<GetSettings>(world.setting()); }

}  // namespace kits::game_engine
