#include "panels.hpp"

#include <algorithm>
#include <array>

namespace kits::presentation {
namespace {

struct KindOfItem {
  std::string_view name;
  Item::Kind kind;
  std::array<std::string_view, 8> keys;  ///< Besides its name, `if`, `with` and `key`.
};

constexpr std::array<KindOfItem, 10> kinds_of_item{{
    {"label", Item::Kind::label, {"style", "sprite"}},
    {"bar", Item::Kind::bar, {"value", "max", "color"}},
    {"button",
     Item::Kind::button,
     {"id", "detail", "sprite", "enabled", "selected", "confirm", "then"}},
    {"slider",
     Item::Kind::slider,
     {"id", "enabled", "setting", "value", "min", "max", "step", "then"}},
    {"toggle",
     Item::Kind::toggle,
     {"id", "detail", "sprite", "enabled", "setting", "selected", "then"}},
    {"row", Item::Kind::row, {}},
    {"column", Item::Kind::column, {}},
    {"grid", Item::Kind::grid, {"columns"}},
    {"list", Item::Kind::list, {"as", "items", "empty"}},
    {"progress", Item::Kind::progress, {}},
}};

bool is_key_of(const KindOfItem& kind, std::string_view key) {
  return key == kind.name || std::ranges::count(kind.keys, key) != 0;
}

/// Compiles one panel, whatever its shape: the host has reported what breaks the schema.
class PanelReader {
 public:
  PanelReader(const kh::Game& game, const Art& art, const Node& id)
      : game_(game), art_(art), name_(id.as_text()) {
    panel_.id = id.as_name();
  }

  Panel read(const Node& source) {
    Item& body = panel_.body;
    panel_.is_modal = source["modal"].as_bool();
    body.fixed = {{"id", panel_.id}, {"anchor", source["anchor"]}, {"style", source["style"]}};
    read_with(body, source["with"]);
    body.text = text(source["title"]);
    body.actions = actions(source["back"], "back");
    body.items = read_items(body, source["items"]);
    body.has_button = body.has_button || body.actions || panel_.is_modal;
    read_guards(body, source, 0);
    return std::move(panel_);
  }

 private:
  std::vector<Item> read_items(Item& parent, const Node& list) {
    std::vector<Item> items;
    for (const Node& each : list.items()) {
      const std::size_t outer = locals_.size();
      items.push_back(read_item(each));
      parent.has_button = parent.has_button || items.back().has_button;
      forget_locals(outer);
    }
    return items;
  }

  Item read_item(const Node& source) {
    Item item;
    const KindOfItem* kind = source.is_map() ? kind_of(source) : kinds_of_item.data();
    if (kind == nullptr) return item;
    const Node own = source.is_map() ? source[kind->name] : source;
    const std::size_t outer = locals_.size();
    item.kind = kind->kind;
    item.fixed = {{"type", kh::Text(kind->name)}, {"color", source["color"]}};
    read_with(item, source["with"]);
    switch (item.kind) {
      case Item::Kind::label:
        item.fixed.emplace_back("style",
                                source["style"].is_text() ? Value(source["style"]) : "normal");
        item.text = text(own);
        read_sprite(item, source["sprite"]);
        break;
      case Item::Kind::bar: read_bar(item, source); break;
      case Item::Kind::button:
        read_button(item, source, own);
        item.confirm = text(source["confirm"]);
        item.actions = actions(source["then"], "buttons/" + item.id);
        break;
      case Item::Kind::slider:
      case Item::Kind::toggle:
        read_button(item, source, own);
        read_adjustment(item, source, own);
        break;
      case Item::Kind::grid:
        require(source, "a grid", "columns");
        item.fixed.emplace_back("columns", source["columns"]);
        [[fallthrough]];
      case Item::Kind::row:
      case Item::Kind::column: item.items = read_items(item, own); break;
      case Item::Kind::list: read_list(item, source); break;
      case Item::Kind::progress: break;
    }
    read_guards(item, source, outer);
    return item;
  }

  /// Null when it has none, which is reported.
  const KindOfItem* kind_of(const Node& source) const {
    const auto kind = std::ranges::find_if(
        kinds_of_item, [&](const KindOfItem& each) { return source[each.name].exists(); });
    if (kind == kinds_of_item.end()) {
      game_.error(source, codes::missing_key, "this item does not say what it is",
                  "give it one of label, bar, button, slider, toggle, row, column, grid, list and "
                  "progress");
      return nullptr;
    }
    for (const auto& [key, value] : source.members()) {
      const std::string_view word = key.as_text();
      const auto owner = std::ranges::find_if(
          kinds_of_item, [&](const KindOfItem& each) { return is_key_of(each, word); });
      if (owner == kinds_of_item.end() || is_key_of(*kind, word)) continue;
      game_.error(key, codes::unknown_key, kh::format("a {} has no key {:?}", kind->name, word),
                  kh::format("that is for a {}, which is an item of its own", owner->name));
    }
    return &*kind;
  }

  void require(const Node& source, const std::string& what, const char* key) const {
    if (!source[key].exists())
      game_.error(source, codes::missing_key, kh::format("{} needs {:?}", what, key));
  }

  /// `if` and `key`, once it is known whether a press depends on them.
  void read_guards(Item& item, const Node& source, std::size_t outer) {
    item.conditions = conditions(source["if"], item.has_button);
    for (std::size_t slot = outer; slot < locals_.size(); ++slot) {
      if (mentions(source["if"], locals_[slot].name)) item.conditions_need_with = true;
    }
    if (item.kind != Item::Kind::list) item.key = value(as_expression(source["key"]), true);
  }

  void read_with(Item& item, const Node& with) {
    for (const Node& group : with.items()) {
      const auto members = group.members();
      for (const auto& [name, source] : members) item.with.push_back(read_source(source));
      std::size_t next = item.with.size() - members.size();
      for (const auto& [name, source] : members) add_local(name, item.with[next++].shape);
    }
  }

  void read_bar(Item& item, const Node& source) {
    require(source, "a bar", "value");
    require(source, "a bar", "max");
    item.text = text(source["bar"]);
    item.value = value(as_expression(source["value"]), false);
    item.max = value(as_expression(source["max"]), false);
  }

  void read_button(Item& item, const Node& source, const Node& words) {
    const Node id = source["id"].is_text() ? source["id"] : words;
    item.id = id.as_text();
    if (!button_ids_.insert(item.id).second) {
      game_.error(id, codes::duplicate_id,
                  kh::format("this panel has another button {:?}", item.id),
                  "give this one an `id` of its own, since a press goes by that");
    }
    item.has_button = true;
    item.text = text(words);
    item.detail = text(source["detail"]);
    read_sprite(item, source["sprite"]);
    item.enabled = conditions(source["enabled"], true);
    item.selected = conditions(source["selected"], false);
  }

  /// What a slider or a toggle shows, and its actions, which know the new value as `value`.
  void read_adjustment(Item& item, const Node& source, const Node& words) {
    const bool is_slider = item.kind == Item::Kind::slider;
    const char* shown = is_slider ? "value" : "selected";
    item.value = value(as_expression(source["value"]), false);
    item.min = value(as_expression(source["min"]), true);
    item.max = value(as_expression(source["max"]), true);
    item.step = source["step"].as_real();
    if (source["max"].is_number() && !source["min"].is_text() &&
        source["max"].as_real() <= source["min"].as_real()) {
      game_.error(source["max"], codes::conflicting_keys,
                  "a slider's `max` must be above its `min`");
    }

    const Node setting = source["setting"];
    item.setting = setting.as_text();
    std::vector<Value> steps;
    if (item.setting.empty()) {
      require(source, "with no `setting`, this", shown);
    } else if (source[shown].exists()) {
      game_.error(source[shown], codes::conflicting_keys, "`setting` already says what this shows");
    } else {
      const Node choice = game_.make_map({{setting.as_text(), rewritten(setting, "=value")}});
      steps.push_back(game_.make_map({{"set_setting", choice}}));
    }
    for (const Node& each : source["then"].items()) steps.push_back(each);
    const std::size_t outer = locals_.size();
    add_local(rewritten(words, "value"), {});
    item.actions = actions(game_.make_list(steps), "buttons/" + item.id);
    forget_locals(outer);
  }

  void read_list(Item& item, const Node& source) {
    require(source, "a list", "items");
    item.rows = read_source(source["list"]);
    item.empty = read_items(item, source["empty"]);
    const Shape row = item.rows.shape.row();
    const std::size_t outer = locals_.size();
    add_local(source["as"].is_text() ? source["as"] : rewritten(source, "row"), row);
    item.items = read_items(item, source["items"]);
    item.key = value(as_expression(source["key"]), true);
    forget_locals(outer);

    if (item.rows.shape.record != nullptr && !item.rows.shape.is_list) {
      game_.error(source["list"], codes::wrong_type, "this gives a record, and not a list",
                  "name it under `with`, and list one of its fields");
    } else if (item.has_button && item.rows.shape.is_all_personal()) {
      report(PersonalUse{source["list"], "this list"});
    } else if (item.has_button && !item.key && !row.member("id") && !row.member("item")) {
      game_.error(source, codes::missing_key, "these rows have buttons, and no `id` or `item`",
                  "add a `key` that tells each row from the others");
    }
  }

  void read_sprite(Item& item, const Node& source) {
    const Node id = source.is_map() ? source.at(0) : source;
    const bool is_fixed = id.is_text() && !id.as_text().starts_with('=');
    item.sprite = value(id, false);
    if (source.is_map() && source.size() != 0) {
      const std::string kind(source.key_at(0).as_text());
      item.sprite_owners = game_.excerpts_of(kind, "spriteRef", source.key_at(0));
      if (is_fixed && item.sprite_owners.is_map() &&
          !game_.excerpt_of(kind, id.as_text()).exists()) {
        report_dangling(game_, id, kind, game_.excerpts_of(kind));
      }
      for (const auto& [key, owner] : item.sprite_owners.members()) {
        if (is_fixed && key.as_text() != id.as_text()) continue;
        panel_.sprites.emplace(owner["spriteRef"].as_text());
      }
    } else if (is_fixed) {
      art_.check_sprite(game_, id);
      panel_.sprites.emplace(id.as_text());
    }
  }

  Source read_source(const Node& source) {
    const std::string_view word = source.as_text();
    const bool is_word = is_one_path(word) && std::ranges::count(locals_, word, &Local::name) == 0;
    const bool is_query =
        source.is_map() ||
        (is_word && (word.find('.') == std::string_view::npos || Shape::is_verb(game_, word)));
    const Node code = is_query ? source : as_expression(source);
    const std::uint32_t compiled =
        is_query ? *game_.call(game_engine::RulesQuery{.scope = scope(), .source = code})
                 : *game_.call(game_engine::RulesExpression{.scope = scope(), .source = code});
    if (!is_query && code.is_text() && is_one_path(code.as_text().substr(1))) {
      return {compiled, shape_at(game_, locals_, code.as_text().substr(1), code)};
    }
    if (check_fields(game_, locals_, code)) return {compiled, {.is_personal = true}};
    if (!is_query) return {compiled, {}};
    return {compiled, Shape::of_query(game_, is_word ? word : source.key_at(0).as_text())};
  }

  void add_local(const Node& name, const Shape& shape) {
    const std::string_view word = name.as_text();
    constexpr std::array<std::string_view, 5> taken{"self", "actor", "event", "result", "world"};
    if (!is_one_path(word) || word.find_first_of("./") != std::string_view::npos ||
        std::ranges::count(taken, word) != 0) {
      game_.error(name, codes::bad_name, kh::format("{:?} cannot name a value", word),
                  "use one word, other than self, actor, event, result and world");
    } else if (std::ranges::count(locals_, word, &Local::name) != 0) {
      game_.error(name, codes::duplicate_name,
                  kh::format("something here is already named {:?}", word),
                  "choose another name; a list names its rows with `as`");
    }
    locals_.push_back({std::string(word), shape});
    scope_.reset();
  }

  void forget_locals(std::size_t kept) {
    if (locals_.size() != kept) scope_.reset();
    locals_.resize(kept);
  }

  std::uint32_t scope() {
    if (scope_) return *scope_;
    std::vector<kh::Text> names;
    names.reserve(locals_.size());
    for (const Local& local : locals_) names.emplace_back(local.name);
    return scope_.emplace(*game_.call(game_engine::RulesScope{.locals = names}));
  }

  /// Another text, which diagnostics place where the source is.
  [[nodiscard]] Node rewritten(const Node& source, const std::string& text) const {
    return game_.keep(Value(text).from(source));
  }

  /// Where a text could mean nothing but a path, its `=` may be left out.
  [[nodiscard]] Node as_expression(const Node& source) const {
    if (!source.is_text() || source.as_text().starts_with('=')) return source;
    return rewritten(source, "=" + std::string(source.as_text()));
  }

  void report(const std::optional<PersonalUse>& use) const {
    if (!use) return;
    game_.error(
        use->where, codes::not_allowed,
        kh::format("{} follows the user's language or settings, so no press may depend on it",
                   use->path),
        "go by an id, or use it only in a text or under `selected`");
  }

  void check(const Node& source, bool decides_press) const {
    const std::optional<PersonalUse> use = check_fields(game_, locals_, source);
    if (decides_press) report(use);
  }

  Code text(Node source) {
    if (!source.is_text()) return std::nullopt;
    if (source.as_text().starts_with('=') && is_one_path(source.as_text().substr(1))) {
      source = rewritten(source, "{" + std::string(source.as_text().substr(1)) + "}");
    }
    const std::string_view all = source.as_text();
    for (auto at = all.find('{'); at != std::string_view::npos; at = all.find('{', at + 2)) {
      const std::string_view path = all.substr(at + 1, all.find_first_of("|},", at) - at - 1);
      if (is_one_path(path)) shape_at(game_, locals_, path, source);
    }
    return *game_.call(game_engine::TextCheck{.scope = scope(), .source = source});
  }

  Code value(const Node& source, bool decides_press) {
    if (source.is_null()) return std::nullopt;
    check(source, decides_press);
    return *game_.call(game_engine::RulesExpression{.scope = scope(), .source = source});
  }

  Code conditions(const Node& source, bool decides_press) {
    if (source.is_null()) return std::nullopt;
    check(source, decides_press);
    return *game_.call(game_engine::RulesConditions{.scope = scope(), .source = source});
  }

  Code actions(const Node& source, const std::string& part) {
    if (source.is_null()) return std::nullopt;
    check(source, true);
    const std::string key = "panel/" + name_ + "/" + part;
    return *game_.call(game_engine::RulesActions{.scope = scope(), .source = source, .key = key});
  }

  const kh::Game& game_;
  const Art& art_;
  std::string name_;
  Panel panel_;
  Locals locals_;
  Code scope_;  ///< For just these locals.
  Ids button_ids_;
};

bool is_level(const Node& scene) {
  const std::string_view role = scene["role"].as_text();
  if (scene["kind"].is_text()) return scene["kind"].as_text() == "world";
  return role != "menu" && role != "loading" && role != "credits";
}

Panels::Stack read_ui(const kh::Game& game, const Panels& panels, const Node& ui) {
  Panels::Stack stack;
  for (const Node& id : ui.items()) {
    const auto panel = std::ranges::find(panels.all, id.as_name(), &Panel::id);
    if (!id.is_text()) {
      game.error(id, codes::wrong_type, "`ui` lists panels by id", "put this in content/panels/");
    } else if (panel == panels.all.end()) {
      report_dangling(game, id, "panel", game.documents_of("presentation.panel"));
    } else {
      stack.push_back(static_cast<std::size_t>(panel - panels.all.begin()));
    }
  }
  return stack;
}

/// Each once, and the modal ones last, so that they cover the rest of their scene's.
Panels::Stack stack_up(const Panels& panels, Panels::Stack stack, const Panels::Stack& above) {
  for (const std::size_t each : above) {
    if (std::ranges::count(stack, each) == 0) stack.push_back(each);
  }
  std::ranges::stable_partition(stack,
                                [&](std::size_t each) { return !panels.all[each].is_modal; });
  return stack;
}

}  // namespace

Panels Panels::compile(const kh::Game& game, const Art& art) {
  Panels panels;
  const Node documents = game.documents_of("presentation.panel");
  for (const auto& [id, source] : documents.members()) {
    if (source["hud"].as_bool()) panels.hud.push_back(panels.all.size());
    panels.all.push_back(PanelReader(game, art, id).read(source));
  }
  std::ranges::stable_sort(
      panels.hud, {}, [&](std::size_t each) { return documents.at(each)["order"].as_integer(); });
  panels.hud = stack_up(panels, {}, panels.hud);

  std::set<std::size_t> used(panels.hud.begin(), panels.hud.end());
  for (const auto& [id, scene] : game.documents_of("game.engine.scene").members()) {
    const Stack own = read_ui(game, panels, scene["ui"]);
    const Screen& screen = panels.scenes[id.as_name()] = {stack_up(panels, {}, own),
                                                          stack_up(panels, panels.hud, own)};
    used.insert(own.begin(), own.end());
    Ids sprites = is_level(scene) ? art.roaming : Ids();
    for (const std::size_t each : is_level(scene) ? screen.with_hud : screen.own) {
      sprites.insert(panels.all[each].sprites.begin(), panels.all[each].sprites.end());
    }
    art.add_to_scene(game, id.as_name(), sprites);
  }
  for (std::size_t each = 0; each < panels.all.size(); ++each) {
    if (used.contains(each)) continue;
    game.warning(documents.key_at(each), codes::unused_panel,
                 game.format("nothing shows the panel {:?}", panels.all[each].id),
                 "list it in a scene's `ui`, or give it `hud: true`");
  }
  return panels;
}

}  // namespace kits::presentation
