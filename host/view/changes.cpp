#include "view/view.hpp"

namespace kithost {
namespace {

void add_at(const Value& before, const Value& after, Value& changes, std::vector<Value>& path) {
  const auto inside = [&](Value step, const Value* was, const Value* is) {
    path.push_back(std::move(step));
    if (is == nullptr) {
      changes.push_back(Value::list()).push_back(Value::list(path));
    } else if (was == nullptr) {
      changes.push_back(Value::list({Value::list(path), *is}));
    } else {
      add_at(*was, *is, changes, path);
    }
    path.pop_back();
  };
  if (before == after) return;
  if (before.is_map() && after.is_map()) {
    for (const Member& member : before.members()) {
      if (after.find(member.key) == nullptr) inside(member.key, &member.value, nullptr);
    }
    for (const Member& member : after.members()) {
      inside(member.key, before.find(member.key), &member.value);
    }
  } else if (before.is_list() && after.is_list() && before.items().size() == after.items().size()) {
    for (std::size_t index = 0; index < after.items().size(); ++index) {
      inside(static_cast<std::int64_t>(index), &before.items()[index], &after.items()[index]);
    }
  } else {
    changes.push_back(Value::list({Value::list(path), after}));
  }
}

}  // namespace

void add_changes(const Value& before, const Value& after, Value& changes, const Value& path) {
  std::vector<Value> steps(path.items().begin(), path.items().end());
  add_at(before, after, changes, steps);
}

}  // namespace kithost
