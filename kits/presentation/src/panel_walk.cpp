#include "panel_walk.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace kits::presentation {

Value PanelWalk::show(bool is_live) {
  is_live_ = is_live;
  std::vector<Value> items;
  visit(panel_.body.items, items);
  Members members = panel_.body.fixed;
  members.emplace_back("title", text(panel_.body.text));
  members.emplace_back("modal", is_live && panel_.is_modal);
  members.emplace_back("items", world_.make_list(items));
  if (is_live && panel_.body.actions) {
    members.emplace_back("back", command("presentation.leave_panel", {}));
  }
  return make_record(world_, std::move(members));
}

std::optional<PanelWalk::Button> PanelWalk::find(std::string_view key) {
  sought_ = key;
  std::vector<Value> none;
  visit(panel_.body.items, none);
  return found_;
}

std::optional<PanelWalk::Button> PanelWalk::back() const {
  if (!panel_.body.actions) return std::nullopt;
  return Button{&panel_.body, true, locals_, {}};
}

// Most panels are hidden most of the time, and their queries are then not asked.
bool PanelWalk::enter(const Item& item) {
  if (!item.conditions_need_with && !holds(item.conditions)) return false;
  for (const Source& source : item.with) locals_.push_back(fetch(source));
  if (item.conditions_need_with && !holds(item.conditions)) return false;
  if (item.key && item.kind != Item::Kind::list) keys_ += "/" + spell(evaluate(item.key));
  return true;
}

void PanelWalk::visit(const std::vector<Item>& items, std::vector<Value>& shown) {
  const std::size_t outer_locals = locals_.size();
  const std::size_t outer_keys = keys_.size();
  for (const Item& item : items) {
    if (aim_ == Aim::press && (found_ || !item.has_button)) continue;
    if (enter(item)) {
      if (item.kind == Item::Kind::list) {
        visit_rows(item, shown);
      } else if (aim_ == Aim::press) {
        seek(item);
      } else {
        shown.push_back(describe(item));
      }
    }
    locals_.resize(outer_locals);
    keys_.resize(outer_keys);
  }
}

void PanelWalk::visit_rows(const Item& list, std::vector<Value>& shown) {
  const Node rows = world_.node(fetch(list.rows));
  if (rows.size() == 0) return visit(list.empty, shown);
  const std::size_t outer_keys = keys_.size();
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Node row = rows.is_list()
                         ? rows.at(index)
                         : world_.make_map({{"id", rows.key_at(index)}, {"value", rows.at(index)}});
    locals_.push_back(row);
    if (list.has_button) {
      const Node own = row["id"].exists() ? row["id"] : row["item"].exists() ? row["item"] : row;
      keys_ += "/" + spell(list.key ? evaluate(list.key) : Value(own));
    }
    visit(list.items, shown);
    locals_.pop_back();
    keys_.resize(outer_keys);
  }
}

void PanelWalk::seek(const Item& item) {
  std::vector<Value> none;
  visit(item.items, none);
  const bool is_pressed = item.kind == Item::Kind::button || item.kind == Item::Kind::slider ||
                          item.kind == Item::Kind::toggle;
  if (is_pressed && key_of(item) == sought_) {
    found_ = Button{&item, holds(item.enabled), locals_, range_of(item)};
  }
}

Value PanelWalk::describe(const Item& item) {
  Members members = item.fixed;
  members.emplace_back("text", text(item.text));
  members.emplace_back("sprite", sprite(item));
  std::string key;
  switch (item.kind) {
    case Item::Kind::bar:
      members.emplace_back("value", evaluate(item.value).as_real());
      members.emplace_back("max", evaluate(item.max).as_real());
      break;
    case Item::Kind::button:
    case Item::Kind::slider:
    case Item::Kind::toggle:
      key = key_of(item);
      describe_button(item, key, members);
      break;
    case Item::Kind::row:
    case Item::Kind::column:
    case Item::Kind::grid: {
      std::vector<Value> items;
      visit(item.items, items);
      members.emplace_back("items", world_.make_list(items));
      break;
    }
    default: break;
  }
  return make_record(world_, std::move(members));
}

void PanelWalk::describe_button(const Item& item, const std::string& key, Members& members) const {
  const Node setting = item.setting.empty() ? Node() : world_.setting()[item.setting];
  const bool is_selected = item.selected ? holds(item.selected) : setting.as_bool();
  members.emplace_back("key", key);
  members.emplace_back("detail", text(item.detail));
  members.emplace_back("confirm", text(item.confirm));
  members.emplace_back("enabled", is_live_ && holds(item.enabled));
  if (item.kind == Item::Kind::slider) {
    const Range range = range_of(item);
    members.emplace_back("value", item.value ? evaluate(item.value).as_real() : setting.as_real());
    members.emplace_back("min", range.min);
    members.emplace_back("max", range.max);
    members.emplace_back("step", range.step);
  } else {
    members.emplace_back("selected", is_selected);
  }
  const Value value = item.kind == Item::Kind::toggle ? Value(!is_selected) : Value();
  members.emplace_back("command", command("presentation.press_button", key, value));
}

PanelWalk::Range PanelWalk::range_of(const Item& slider) const {
  const double min = evaluate(slider.min).as_real();
  const double max = std::max(min, slider.max ? evaluate(slider.max).as_real() : 1);
  return {min, max, slider.step > 0 ? slider.step : (max - min) / 20};
}

Value PanelWalk::Range::nearest(double number) const {
  if (number < max && step > 0) number = min + std::round((number - min) / step) * step;
  // Three steps of 0.1 must equal a written 0.3.
  number = std::clamp(std::round(number * 1e9) / 1e9, min, max);
  const bool is_whole = number == std::round(number) && std::abs(number) < 1e15;
  return is_whole ? Value(static_cast<std::int64_t>(number)) : Value(number);
}

// Rows may share a key, as two stacks of one item do.
std::string PanelWalk::key_of(const Item& button) {
  const std::string key = button.id + keys_;
  const int count = ++key_counts_[key];
  return count == 1 ? key : key + "#" + std::to_string(count);
}

bool PanelWalk::holds(Code conditions) const {
  return !conditions || *world_.call(game_engine::RulesTest{*conditions, actor_, actor_, locals_});
}

Value PanelWalk::evaluate(Code value) const {
  if (!value) return {};
  const auto result = world_.call(game_engine::RulesEvaluate{*value, actor_, actor_, locals_});
  return result.ok() ? *result : Value();
}

Value PanelWalk::fetch(const Source& source) const {
  if (aim_ == Aim::show) return evaluate(source.code);
  return source.shape.is_all_personal() ? Value()
                                        : source.shape.impersonal(world_, evaluate(source.code));
}

Value PanelWalk::text(Code code) const {
  if (!code) return {};
  return *world_.call(game_engine::TextFill{*code, actor_, actor_, locals_});
}

Value PanelWalk::sprite(const Item& item) const {
  const Value id = evaluate(item.sprite);
  if (id.is_null()) return {};
  return item.sprite_owners.is_map() ? item.sprite_owners[spell(id)]["spriteRef"] : id;
}

Value PanelWalk::command(const char* verb, const Value& key, const Value& value) const {
  return world_.make_map(
      {{"verb", verb},
       {"args", make_record(world_, {{"panel", panel_.id}, {"key", key}, {"value", value}})}});
}

std::string PanelWalk::spell(const Value& value) const {
  const Node node = world_.node(value);
  if (node.is_name()) return world_.text(node.as_name());
  if (node.is_bool()) return node.as_bool() ? "true" : "false";
  if (node.is_integer() || node.is_entity()) {
    return std::to_string(static_cast<std::int64_t>(node.as_entity().handle()));
  }
  if (node.is_number()) {
    std::array<char, 32> digits{};
    return {digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), node.as_real()).ptr};
  }
  std::string text(node.as_text());
  for (std::size_t index = 0; index < node.size(); ++index) {
    text.append(index == 0 ? "" : ",").append(spell(node.at(index)));
  }
  return text;
}

}  // namespace kits::presentation
