// Values, expressions and the paths in them.

#include <algorithm>

#include "compiler.hpp"
#include "expression_parser.hpp"

namespace kits::game_engine {
namespace {

/// Whether a path that a migration reads is a variable of today's, or lies in what one removes.
bool is_known_to_migrations(const Compilation& shared, std::string_view path) {
  const auto overlaps = [&](std::string_view other) {
    return lies_under(path, other) || lies_under(other, path);
  };
  const auto is_removed = [&](std::string_view id) {
    return overlaps(id) || overlaps(id.substr(id.find('/') + 1));
  };
  const auto is_declared = [&](const auto& fact) { return overlaps(fact.first); };
  return lies_under(path, "quests") || std::ranges::any_of(shared.content.variables, is_declared) ||
         std::ranges::any_of(shared.removed, is_removed);
}

std::string joined(const Words& parts, std::size_t first) {
  std::string text;
  for (std::size_t index = first; index < parts.size(); ++index) {
    text.append(index == first ? "" : ".").append(parts[index]);
  }
  return text;
}

/// These follow the user's language, and so must reach no state.
bool is_personal(const Signature& event, std::string_view field) {
  return (event.id() == Notice::Meta::id && field == "text") ||
         (event.id() == ActionRefused::Meta::id && field == "message");
}

}  // namespace

bool is_expression(const Value& value) { return value.as_text().starts_with('='); }

bool is_computed(const Node& value) {
  for (std::size_t index = 0; index < value.size(); ++index) {
    if (is_computed(value.at(index))) return true;
  }
  return is_expression(value);
}

Expression Compiler::value(const Node& source) {
  Expression compiled;
  if (source.as_text().starts_with("==")) {
    compiled.constant = Value(kh::Text(source.as_text().substr(1))).from(source);
  } else if (is_expression(source)) {
    return formula(source, source.as_text().substr(1));
  } else if (!is_computed(source)) {
    compiled.constant = source;
  } else {
    compiled.op = source.is_map() ? Expression::Op::map : Expression::Op::list;
    for (std::size_t index = 0; index < source.size(); ++index) {
      if (source.is_map()) compiled.keys.emplace_back(source.key_at(index).as_text());
      compiled.operands.push_back(value(source.at(index)));
    }
  }
  return compiled;
}

Expression Compiler::formula(const Node& where, std::string_view text) {
  const auto path = [&](std::string_view written) {
    Expression node;
    if (const std::optional<Value> setting = config_at(where, written)) {
      node.constant = *setting;
    } else {
      node.op = Expression::Op::read;
      node.reference = reference(where, written, false);
    }
    return node;
  };
  const auto keys = [&](std::string_view written) {
    Reference made;
    add_keys(made, where, split_path(written), 0);
    return made;
  };
  Expression parsed = parse_expression(game_, where, text, {path, keys});
  check_compared_names(where, parsed);
  return parsed;
}

// It is a constant, since a change of config compiles the rules again.
std::optional<Value> Compiler::config_at(const Node& where, std::string_view path) const {
  const Words parts = split_path(path);
  const Vocabulary& known = shared_.vocabulary;
  if (parts.size() == 1 || parts[0] != "config" || find_local("config") ||
      known.is_variable("config") || known.is_entity("config")) {
    return std::nullopt;
  }
  auto [value, used] = find_config(game_, std::span(parts).subspan(1));
  if (used == 0) {
    game_.error(where, codes::unknown_path,
                kh::format("{:?} names no kit or plugin of this game", path),
                "write config.KIT.KEY");
    return Value();
  }
  for (const std::string& key : std::span(parts).subspan(1 + used)) {
    if (!value[key].exists()) {
      game_.error(where, codes::unknown_path, kh::format("there is nothing at {:?}", path),
                  hint_for(game_, key, keys_of(value)));
      break;
    }
    value = value[key];
  }
  return value;
}

Expression Compiler::entity(const Node& source) {
  if (is_expression(source) || source.is_null()) return value(source);
  const std::string_view name = source.as_text();
  if (!source.is_text()) {
    game_.error(source, codes::wrong_type, "this must name an entity",
                "write self, actor or an instance's id");
    return {};
  }
  if (name.find('.') == std::string_view::npos && name != "self" && name != "actor" &&
      name != "result" && !find_local(name) && !shared_.vocabulary.is_entity(name) &&
      !shared_.old_names) {
    shared_.vocabulary.report_entity(source, name, scope_.locals);
    return {};
  }
  Expression compiled;
  compiled.op = Expression::Op::read;
  compiled.reference = reference(source, name, false);
  return compiled;
}

Argument Compiler::argument(const Signature& owner, const kh::FieldInfo& field,
                            const Node& source) {
  if (field.type == KH_TYPE_ENTITY) return {&field, entity(source)};
  if (!is_computed(source) &&
      (lacks_equals_sign(field, source) || !owner.fits(game_, field, source)))
    return {&field, {}};
  return {&field, value(source)};
}

bool Compiler::lacks_equals_sign(const kh::FieldInfo& field, const Node& source) const {
  const bool is_number =
      field.is_integer() || field.type == KH_TYPE_F32 || field.type == KH_TYPE_F64;
  if (!source.is_text() || !(is_number || field.type == KH_TYPE_BOOL)) return false;
  const std::string_view text = source.as_text();
  const std::string_view root = text.substr(0, text.find_first_of(". "));
  const Vocabulary& known = shared_.vocabulary;
  const bool is_path = root == "self" || root == "actor" || root == "event" || root == "result" ||
                       find_local(root) || known.is_entity(root) || known.is_variable(root) ||
                       shared_.content.typed.begins_state(root);
  if (is_path) {
    game_.error(source, codes::wrong_type,
                kh::format("{:?} must be {}, not the text {:?}", field.name(),
                           is_number ? "a number" : "true or false", text),
                kh::format("to work it out, write ={}", text));
  }
  return is_path;
}

std::optional<std::uint32_t> Compiler::find_local(std::string_view name) const {
  const auto found = std::ranges::find(scope_.locals, name);
  if (found == scope_.locals.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - scope_.locals.begin());
}

std::uint32_t Compiler::own_field(kh::Path path, bool is_write) {
  std::vector<OwnField>& fields = scope_.own_fields;
  auto found = std::ranges::find(fields, path.id, &OwnField::path);
  if (found == fields.end()) found = fields.insert(found, {path.id});
  found->is_written |= is_write;
  return static_cast<std::uint32_t>(found - fields.begin()) + 1;
}

std::uint32_t Compiler::local(std::string_view name) {
  if (const auto known = find_local(name)) return *known;
  scope_.locals.emplace_back(name);
  return static_cast<std::uint32_t>(scope_.locals.size() - 1);
}

std::uint32_t Compiler::named_local(const Node& name) {
  const std::string_view text = name.as_text();
  if (text.empty() || would_be_misread(text) || text.find(' ') != std::string_view::npos ||
      text == "result") {
    game_.error(name, codes::bad_name, kh::format("{:?} cannot name a value", show(game_, name)),
                "use one word, other than self, actor, event, result and world");
  }
  return local(text);
}

Selectors Compiler::selves() const {
  if (each_) return *each_;
  const auto is_scene = [](const Selector& each) { return each.kind == Selector::Kind::scene; };
  if (!std::ranges::all_of(scope_.on, is_scene)) return scope_.on;
  Selectors subjects;
  for (const Trigger& trigger : triggers_) {
    const auto match = std::ranges::find(trigger.matches, trigger.subject, &Match::field);
    if (match == trigger.matches.end() || match->selectors.empty()) return {};
    subjects.insert(subjects.end(), match->selectors.begin(), match->selectors.end());
  }
  return subjects;
}

std::set<Name> Compiler::homes() const {
  return shared_.vocabulary.homes_of(scope_.on.empty() && !each_ ? selves() : scope_.on);
}

// One word is a field of self, unless only something else has that name.
bool Compiler::is_own_field(std::string_view word, bool is_write) const {
  const Vocabulary& known = shared_.vocabulary;
  const bool has_rival = known.is_variable(word) ||
                         (!is_write && (known.is_entity(word) || (shared_.old_names && !each_)));
  return word.find_first_of("./") == std::string_view::npos &&
         (!has_rival || (!known.is_entity(word) && known.declares(selves(), word)));
}

Reference Compiler::reference(const Node& where, std::string_view written, bool is_write) {
  const std::string text =
      shared_.old_names ? shared_.old_names->path(written) : std::string(written);
  Reference made;
  made.text = text;
  made.root = Reference::Root::self;
  if (!try_path(game_, text)) {
    game_.error(where, codes::bad_path, kh::format("{:?} is not a path", text),
                "write NAME.FIELD or SCENE/NAME.FIELD");
    return made;
  }
  const Words parts = split_path(text);
  const std::string& root = parts.front();
  const bool is_bare_write = is_write && parts.size() == 1;
  if (root == "event" && !is_bare_write) {
    Reference field = event_reference(where, parts, is_write);
    field.text = text;
    return field;
  }
  if (root == "result" && has_result_) scope_.result_slot = local(root);

  Selectors owners;
  std::size_t first_key = 1;
  if (const auto slot = find_local(root); slot && !is_bare_write) {
    made.root = Reference::Root::local;
    made.slot = *slot;
  } else if (root == "actor" && !is_bare_write) {
    made.root = Reference::Root::actor;
  } else if (root == "self" && !is_bare_write) {
    owners = selves();
  } else if (is_own_field(text, is_write)) {
    owners = selves();
    first_key = 0;
  } else {
    return named_reference(where, text, is_write);
  }
  add_keys(made, where, parts, first_key);
  if (made.root == Reference::Root::self && !made.tails.empty() && !each_)
    made.own_field = own_field(made.tails.front(), is_write);
  made.declared = shared_.vocabulary.first_value(owners, joined(parts, first_key));
  // What a local holds is known only in play, so its keys may be anything.
  if (!made.keys.empty() &&
      (is_write || (made.root != Reference::Root::local && !shared_.old_names))) {
    shared_.vocabulary.note_field(where, made.text, owners, joined(parts, first_key), is_write);
  }
  return made;
}

void Compiler::add_keys(Reference& reference, const Node& where, const Words& parts,
                        std::size_t first) {
  for (std::size_t index = first; index < parts.size(); ++index) {
    const auto tail = try_path(game_, "self." + joined(parts, index));
    if (!tail) return game_.error(where, codes::bad_path, "this path is too long");
    reference.keys.push_back(parts[index]);
    reference.tails.push_back(*tail);
  }
}

Reference Compiler::event_reference(const Node& where, const Words& parts, bool is_write) {
  Reference made;
  made.root = Reference::Root::self;
  if (has_faulty_trigger_) return made;
  if (triggers_.empty() || parts.size() == 1) {
    game_.error(where, codes::unknown_path,
                triggers_.empty() ? "there is no event here" : "this names no field of the event",
                triggers_.empty() ? "only what has a `when` can read one" : "write event.FIELD");
    return made;
  }
  const auto has_it = [&](const Trigger& each) { return each.event.field(parts[1]) != nullptr; };
  const auto trigger = std::ranges::find_if(triggers_, has_it);
  if (trigger == triggers_.end()) {
    const auto [message, hint] = lacks(game_, triggers_.front().event, parts[1]);
    game_.error(where, codes::unknown_field, message, hint);
    return made;
  }
  if (std::ranges::any_of(triggers_,
                          [&](const Trigger& each) { return is_personal(each.event, parts[1]); })) {
    game_.error(where, codes::not_allowed,
                "this follows the user's language, so no rule may read it",
                "read the event's key or code");
  }
  const bool is_entity = trigger->event.field(parts[1])->type == KH_TYPE_ENTITY;
  if (is_write && parts.size() == 2) {
    game_.error(where, codes::not_allowed, "an event's own fields cannot be set",
                "a hook changes its fields under `set`");
  }
  made.root = Reference::Root::local;
  made.slot = local("event." + parts[1]);
  add_keys(made, where, parts, 2);
  if (is_entity && parts.size() > 2) {
    shared_.vocabulary.note_field(where, joined(parts, 0), {}, joined(parts, 2), is_write);
  }
  return made;
}

Reference Compiler::named_reference(const Node& where, std::string_view text, bool is_write) {
  Reference made;
  made.text = text;
  Vocabulary& known = shared_.vocabulary;
  const std::string root = split_path(text).front();
  if (shared_.old_names && !is_write) {
    if (!known.is_entity(root) && !is_known_to_migrations(shared_, text)) {
      game_.warning(
          where, codes::unknown_path,
          kh::format("the game has no {:?}, so this is taken for one that an old save may have",
                     text),
          "check its spelling, and list it under `remove`");
    }
    made.path = game_.path(text);
    return made;
  }
  if (!known.is_entity(root)) {
    known.check_loose(where, text, scope_.locals);
    const Facts& variables = shared_.content.variables;
    if (const auto fact = variables.find(text); fact != variables.end())
      made.declared = fact->second.value;
    made.path = game_.path(text);
    return made;
  }
  // Where several scenes have the name, a rule of one of them means its own.
  std::string scene;
  const std::vector<Vocabulary::Placed> namesakes = known.instances_named(root);
  if (const std::set<Name> own = namesakes.size() > 1 ? homes() : std::set<Name>();
      own.size() == 1) {
    for (const Vocabulary::Placed& each : namesakes) {
      if (each.scene->id == *own.begin()) scene = game_.text(each.scene->id) + "/";
    }
  }
  made.path = game_.path(scene + made.text);
  made.owner = game_.path(scene + root);
  if (root.size() == text.size()) {
    if (is_write)
      game_.error(where, codes::bad_path, "an entity cannot be set whole",
                  "name one of its fields");
    return made;
  }
  const std::size_t slash = root.find('/');
  const Selector owner{Selector::Kind::name,
                       game_.name(root.substr(slash + 1)),
                       slash != std::string::npos ? name_for(root.substr(0, slash)) : Name(),
                       {}};
  made.declared = known.first_value({owner}, text.substr(root.size() + 1));
  known.note_field(where, made.text, {owner}, made.text.substr(root.size() + 1), is_write);
  return made;
}

}  // namespace kits::game_engine
