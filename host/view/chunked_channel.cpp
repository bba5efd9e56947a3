#include "view/chunked_channel.hpp"

#include <algorithm>

#include "runtime/world.hpp"
#include "view/bounds.hpp"

namespace kithost {
namespace {

/// Whether a change puts something else in the place of a list, or of what holds it.
bool replaces_list(const Value& change, const LongList& list) {
  const std::span<const Value> path = change.items().front().items();
  return std::ranges::mismatch(path, list.path.items()).in1 == path.end();
}

/// A number below zero repeats the one before it so many more times. Empty if it is too long.
std::vector<std::int32_t> expand_runs(const Value& runs) {
  std::vector<std::int32_t> numbers;
  for (const Value& run : runs.items()) {
    const std::int64_t number = run.as_integer();
    if (number >= 0) {
      numbers.push_back(static_cast<std::int32_t>(number));
    } else if (numbers.empty() || std::ssize(numbers) - view_bounds::long_list_items > number) {
      return {};
    } else {
      numbers.resize(numbers.size() + static_cast<std::size_t>(-number), numbers.back());
    }
  }
  return numbers;
}

}  // namespace

ChunkedChannel::ChunkedChannel(Stepper& stepper, const Manifest& kit, const Member& channel)
    : stepper_(stepper), name_(channel.key) {
  const Catalog& catalog = stepper.world().game.catalog();
  const Value& chunks = channel.value["chunks"];
  query_ = catalog.find(KH_KIND_VERB, kit.id, chunks["query"].as_text());
  for (const Value& name : chunks["on"].items()) {
    const Declaration* event = catalog.search(KH_KIND_EVENT, name.as_text(), &kit).found;
    if (event != nullptr && !event->is_internal) events_.insert(event->qualified_name());
  }
}

bool ChunkedChannel::hear(const std::string& event, const Value& data) {
  if (!events_.contains(event)) return false;
  const auto found = scenes_.find(data["scene"].as_text());
  if (found == scenes_.end()) return true;
  Scene& scene = found->second;
  scene.is_stale = scene.is_stale || scene.heard.size() == view_bounds::parts_read_singly;
  if (scene.is_stale) return true;
  Value& args = scene.heard.emplace_back(Value::map());
  for (const Member& field : data.members()) {
    if (query_->record->find(field.key) != nullptr) args.set(field.key, field.value);
  }
  return true;
}

void ChunkedChannel::update(const Value& outlines, Value& changes, std::size_t first,
                            LongLists& added) {
  std::erase_if(scenes_, [&](const auto& each) { return outlines.find(each.first) == nullptr; });
  const std::size_t last = changes.items().size();
  for (const Member& outline : outlines.members()) {
    const auto [entry, is_new] = scenes_.try_emplace(outline.key);
    Scene& scene = entry->second;
    const auto is_lost = [&](const auto& list) {
      return std::ranges::any_of(changes.items().first(last).subspan(first),
                                 [&](const Value& change) { return replaces_list(change, *list); });
    };
    if (!is_new) {
      if (std::ranges::none_of(scene.lists, is_lost) && read_changes(outline.key, scene, changes))
        continue;
      changes.push_back(Value::list({Value::list({name_, outline.key}), outline.value}));
    }
    scene = {.entity = entity_of(outline.key)};
    read_all(outline.key, scene, nullptr);
    added.insert(added.end(), scene.lists.begin(), scene.lists.end());
  }
}

void ChunkedChannel::list_all(LongLists& lists) const {
  for (const auto& [id, scene] : scenes_)
    lists.insert(lists.end(), scene.lists.begin(), scene.lists.end());
}

kh_entity ChunkedChannel::entity_of(std::string_view scene) const {
  const State& state = stepper_.world().state;
  for (const kh_entity entity : state.scene_stack) {
    if (state.store.scenes()[state.store.scene_of(entity)].id == scene) return entity;
  }
  return 0;
}

bool ChunkedChannel::read_changes(const std::string& id, Scene& scene, Value& changes) {
  std::vector<Value> heard = std::exchange(scene.heard, {});
  // A scene that was made anew has lost what play did to it, and no event says so.
  const kh_entity entity = entity_of(id);
  const bool is_remade = std::exchange(scene.entity, entity) != entity;
  if (std::exchange(scene.is_stale, false) || is_remade) return read_all(id, scene, &changes);
  return std::ranges::all_of(
      heard, [&](Value& args) { return write_parts(id, scene, ask(std::move(args)), &changes); });
}

bool ChunkedChannel::read_all(const std::string& id, Scene& scene, Value* changes) {
  for (int chunk = 0; chunk < view_bounds::chunks; ++chunk) {
    const Value parts = ask(Value::map({{"scene", id}, {"chunk", chunk}}));
    if (parts.items().empty()) break;
    if (!write_parts(id, scene, parts, changes)) return false;
  }
  return true;
}

bool ChunkedChannel::write_parts(const std::string& id, Scene& scene, const Value& parts,
                                 Value* changes) const {
  for (const Value& part : parts.items()) {
    Value path = Value::list({name_, id});
    for (const Value& step : part["path"].items()) path.push_back(step);
    auto list = std::ranges::find(scene.lists, path, &LongList::path);
    if (list == scene.lists.end()) {
      if (changes != nullptr) return false;
      list = scene.lists.insert(list, std::make_shared<LongList>(LongList{path, {}}));
    }
    std::vector<std::int32_t>& numbers = (*list)->numbers;
    const std::vector<std::int32_t> given = expand_runs(part["runs"]);
    const std::int64_t start = part["start"].as_integer();
    const std::int64_t most =
        changes != nullptr ? std::ssize(numbers) : view_bounds::long_list_items;
    if (start < 0 || start > most - std::ssize(given)) return false;
    auto at = static_cast<std::size_t>(start);
    numbers.resize(std::max(numbers.size(), at + given.size()));
    for (const std::int32_t number : given) {
      if (std::exchange(numbers[at], number) != number && changes != nullptr) {
        Value place = path;
        place.push_back(static_cast<std::int64_t>(at));
        changes->push_back(Value::list({std::move(place), number}));
      }
      ++at;
    }
  }
  return true;
}

Value ChunkedChannel::ask(Value args) {
  Command command;
  command.args = std::move(args);
  return stepper_.ask(*query_, command).value;
}

}  // namespace kithost
