#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "manifest/manifest.hpp"
#include "saves/envelope.hpp"
#include "saves/saved.hpp"

namespace kithost {
namespace {

/// One of the two saves.
class Side {
 public:
  explicit Side(const SaveData& save) : save_(save) {
    guard([&] {
      saved = Saved::parse(save);
      host = SavedHost::parse(saved.host);
    });
  }

  [[nodiscard]] const Saved::Kit* kit(std::string_view id) const {
    const auto found = saved.kits.find(id);
    return found == saved.kits.end() ? nullptr : &found->second;
  }

  [[nodiscard]] Value data_of(std::string_view id) const {
    Value data;
    guard(
        [&] { data = describe_kit(SavedKit::parse(kit(id) != nullptr ? kit(id)->section : "")); });
    return data;
  }

  Saved saved;
  SavedHost host;

 private:
  template <class Body>
  void guard(Body body) const {
    try {
      body();
    } catch (const Damaged& damage) {
      report_damage(save_, damage.what());
    } catch (const std::bad_alloc&) {
      report_no_memory(save_.name);
    }
  }

  const SaveData& save_;
};

std::string below(const std::string& path, std::string_view part) {
  return path.empty() ? std::string(part) : fmt::format("{}.{}", path, part);
}

std::set<std::string_view> keys_of(const Value& before, const Value& after) {
  std::set<std::string_view> keys;
  for (const Value* side : {&before, &after}) {
    for (const Member& member : side->members()) keys.insert(member.key);
  }
  return keys;
}

/// The items of two lists that are the same and in the same order, wherever they stand.
struct Common {
  std::vector<bool> before;
  std::vector<bool> after;
};

/// For lists of one length. Marks nothing unless that leaves fewer items to report than comparing
/// place by place, as when one item of a sorted list is renamed and shifts the rest.
Common find_shifted(std::span<const Value> before, std::span<const Value> after) {
  const std::size_t size = before.size();
  Common common{std::vector<bool>(size), std::vector<bool>(size)};
  // A number means what its place says, as in a grid.
  if (size == 0 || !(before[0].is_map() || before[0].is_text())) return common;

  // Equal items pair up in turn. `size` stands for no place.
  std::map<std::string, std::size_t> first;
  std::vector<std::size_t> next(size);
  for (std::size_t i = size; i-- > 0;)
    next[i] = std::exchange(first.try_emplace(to_json(after[i]), size).first->second, i);

  // The longest run of pairs whose places in `after` rise, by patience sorting.
  std::vector<std::size_t> partner(size);
  std::vector<std::size_t> previous(size);
  std::vector<std::size_t> ends;
  std::size_t unequal = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::string text = to_json(before[i]);
    if (text != to_json(after[i])) ++unequal;
    const auto found = first.find(text);
    if (found == first.end() || found->second == size) continue;
    partner[i] = std::exchange(found->second, next[found->second]);
    const auto end = std::ranges::partition_point(
        ends, [&](std::size_t each) { return partner[each] < partner[i]; });
    previous[i] = end == ends.begin() ? size : *(end - 1);
    (end == ends.end() ? ends.emplace_back() : *end) = i;
  }
  if (2 * (size - ends.size()) >= unequal) return common;
  for (std::size_t i = ends.back(); i != size; i = previous[i]) {
    common.before[i] = true;
    common.after[partner[i]] = true;
  }
  return common;
}

class Differ {
 public:
  Differ(const SaveData& before, const SaveData& after) : before_(before), after_(after) {
    add_names(before_.host);
    add_names(after_.host);
  }

  std::vector<Difference> run() {
    std::set<std::string_view> ids;
    for (const Side* side : {&before_, &after_}) {
      for (const auto& [id, kit] : side->saved.kits) ids.insert(id);
    }
    for (const std::string_view id : ids) compare_kit(id);
    compare_host();
    return std::move(found_);
  }

 private:
  using Rows = std::map<std::int64_t, std::pair<Value, Value>>;

  /// As in a path, since a name is unique only within its scene.
  void add_names(const SavedHost& host) {
    std::map<kh_entity, std::string_view> names;
    for (const SavedHost::Detail& detail : host.details) {
      if (!detail.name.empty()) names[detail.entity] = detail.name;
    }
    std::map<kh_entity, std::string> prefixes;
    for (const SavedHost::Scene& scene : host.scenes)
      prefixes[scene.entity] = fmt::format("{}/", scene.id);
    for (const SavedHost::Group& group : host.groups) {
      for (std::size_t row = 0; row < group.entities.size(); ++row) {
        const auto named = names.find(group.entities[row]);
        if (named == names.end()) continue;
        names_[static_cast<std::int64_t>(named->first)] =
            fmt::format("{}{}", prefixes[group.scene], named->second);
      }
    }
  }

  /// Matches the items of two lists by one of their members, which it removes.
  static Rows pair_up(const Value& before, const Value& after, std::string_view key) {
    Rows rows;
    for (const Value& row : before.items()) (rows[row[key].as_integer()].first = row).erase(key);
    for (const Value& row : after.items()) (rows[row[key].as_integer()].second = row).erase(key);
    return rows;
  }

  [[nodiscard]] std::string label(std::int64_t entity) const {
    const auto named = names_.find(entity);
    return named != names_.end() ? named->second : fmt::format("#{}", entity);
  }

  void compare_kit(std::string_view id) {
    kit_ = id;
    const Saved::Kit* old_kit = before_.kit(id);
    const Saved::Kit* new_kit = after_.kit(id);
    const auto version = [](const Saved::Kit* kit) {
      return kit != nullptr ? Value(kit->version.to_string()) : Value();
    };
    compare("", "version", version(old_kit), version(new_kit));
    if (old_kit != nullptr && new_kit != nullptr && old_kit->section == new_kit->section) return;

    const Value before = before_.data_of(id);
    const Value after = after_.data_of(id);
    for (const std::string_view name : keys_of(before["components"], after["components"])) {
      for (const auto& [entity, rows] :
           pair_up(before["components"][name], after["components"][name], "entity")) {
        compare(label(entity), std::string(name), rows.first["fields"], rows.second["fields"]);
      }
    }
    compare("", "state", before["state"], after["state"]);
    for (const auto& [handle, rows] : pair_up(before["timers"], after["timers"], "handle")) {
      compare("", fmt::format("timers.{}", handle), rows.first, rows.second);
    }
    for (const char* part : {"timersIssued", "streams", "payload"})
      compare("", part, before[part], after[part]);
  }

  void compare_host() {
    kit_ = host_id;
    compare("", "game", before_.saved.game, after_.saved.game);
    if (before_.saved.host == after_.saved.host) return;
    const Value before = describe_host(before_.host);
    const Value after = describe_host(after_.host);
    const std::size_t count = found_.size();
    for (const auto& [entity, rows] : pair_up(before["entities"], after["entities"], "entity")) {
      if (rows.first.is_null() != rows.second.is_null()) {
        compare(label(entity), "alive", rows.first.is_map(), rows.second.is_map());
        continue;
      }
      for (const char* part : {"name", "scene", "children"})
        compare(label(entity), part, rows.first[part], rows.second[part]);
      for (const std::string_view key : keys_of(rows.first["fields"], rows.second["fields"])) {
        compare(label(entity), std::string(key), rows.first["fields"][key],
                rows.second["fields"][key]);
      }
    }
    // Order is worth a mention only when the entities themselves are the same.
    if (found_.size() == count) {
      compare("", "order", order_of(before), order_of(after));
      compare("", "freeHandles", before["freeHandles"], after["freeHandles"]);
    }
    for (const char* part :
         {"variables", "edits", "scenes", "stack", "loading", "rate", "seed", "tick"})
      compare("", part, before[part], after[part]);
  }

  static Value order_of(const Value& host) {
    Value order = Value::list();
    for (const Value& entity : host["entities"].items()) order.push_back(entity["entity"]);
    return order;
  }

  void compare(const std::string& entity, const std::string& path, const Value& before,
               const Value& after) {
    if (before.is_map() && after.is_map()) {
      for (const std::string_view key : keys_of(before, after))
        compare(entity, below(path, key), before[key], after[key]);
    } else if (before.is_list() && after.is_list() &&
               before.items().size() == after.items().size()) {
      const Common common = find_shifted(before.items(), after.items());
      const Value none;
      for (std::size_t i = 0; i < before.items().size(); ++i) {
        compare(entity, below(path, std::to_string(i)), common.before[i] ? none : before.items()[i],
                common.after[i] ? none : after.items()[i]);
      }
    } else if (to_json(before) !=
               to_json(after)) {  // As text, a NaN equals itself and -0.0 is not 0.0.
      found_.push_back({kit_, entity, path, before, after});
    }
  }

  Side before_;
  Side after_;
  std::map<std::int64_t, std::string> names_;
  std::string kit_;
  std::vector<Difference> found_;
};

std::string shown(const Value& value, const Value& other) {
  const std::size_t longest = other.is_null() ? 240 : 120;
  if (value.is_null()) return "none";
  const std::string text = to_json(value);
  return text.size() <= longest ? text : describe(value);
}

}  // namespace

std::string Difference::to_string() const {
  return fmt::format("{}: {}{}{}: {} -> {}", kit, entity, entity.empty() ? "" : " ", field,
                     shown(before, after), shown(after, before));
}

Value to_value(const Difference& difference) {
  return Value::map({{"kit", difference.kit},
                     {"entity", difference.entity.empty() ? Value() : Value(difference.entity)},
                     {"field", difference.field},
                     {"before", difference.before},
                     {"after", difference.after}});
}

std::vector<Difference> diff_saves(const SaveData& before, const SaveData& after) {
  return Differ(before, after).run();
}

}  // namespace kithost
