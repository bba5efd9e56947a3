// Any kit's verb, with its arguments checked and as far as possible laid out.

#include <algorithm>
#include <utility>

#include "compiler.hpp"

namespace kits::game_engine {
namespace {

/// Finds room after the record for arguments such as `tile: [=x, =y]`, so that they need no
/// document. Only items with no schema of their own qualify, since nothing checks them.
void place_lists(const kh::Game& game, CallSite& site) {
  std::size_t offset = site.record.size() * sizeof(std::uint64_t);
  for (Argument& argument : site.computed) {
    const kh::FieldInfo& field = *argument.field;
    if (field.type != KH_TYPE_LIST || argument.value.op != Expression::Op::list) continue;
    const std::string_view item =
        site.callee.manifest(game)["args"][field.name()]["items"].as_text();
    const std::size_t end = offset + argument.value.operands.size() * sizeof(std::uint64_t);
    if ((item != "i32" && item != "i64" && item != "f64") || end > sizeof(RecordBuffer)) continue;
    argument.items_offset = std::exchange(offset, end);
  }
}

}  // namespace

std::optional<std::pair<Node, Node>> Compiler::verb_of(const Node& item, const Words& others) {
  if (item.is_text()) return std::pair{item, Node()};
  std::vector<std::pair<Node, Node>> found = item.members();
  std::erase_if(found, [&](const auto& member) {
    return std::ranges::find(others, member.first.as_text()) != others.end();
  });
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    game_.error(item, codes::missing_key, "this names no verb", "write it as {VERB: ARGUMENT}");
    return std::nullopt;
  }
  const auto is_verb = [&](const auto& member) {
    return Signature::find(game_, KH_KIND_VERB, member.first.as_text()).has_value();
  };
  const auto verb = std::ranges::find_if(found, is_verb);
  const auto stray = std::ranges::find_if_not(found, is_verb);
  if (verb == found.end() || stray == found.end()) {
    game_.error(item, codes::bad_value, "an item of this list has one verb",
                "a map's keys have no order, so give each verb an item of its own");
  } else {
    const std::string key(stray->first.as_text());
    const auto hint = near_miss_hint(game_, key, others);
    game_.error(stray->first, codes::unknown_key, kh::format("{:?} stands beside a verb", key),
                hint.value_or(kh::format("its arguments go inside it: {{{}: {{{}: ...}}}}",
                                         verb->first.as_text(), key)));
  }
  return std::nullopt;
}

std::optional<Signature> Compiler::find_verb(const Node& name, const Words& keywords) {
  std::optional<Signature> verb = Signature::find(game_, KH_KIND_VERB, name.as_text());
  if (!verb) {
    if (const auto hint = near_miss_hint(game_, name.as_text(), keywords)) {
      game_.error(name, codes::unknown_verb, kh::format("there is no verb {:?}", name.as_text()),
                  *hint);
    } else {
      verb = Signature::find(game_, KH_KIND_VERB, name.as_text(), name);
    }
  }
  if (verb && verb->manifest(game_)["personal"].as_bool()) {
    game_.error(name, codes::not_allowed,
                kh::format("{} depends on the user's settings or saves, so no rule may use it",
                           verb->name()),
                "a game must play the same for every user");
    return std::nullopt;
  }
  return verb;
}

std::optional<CallSite> Compiler::query(const Node& source) {
  const auto item = verb_of(source, {});
  if (!item) return std::nullopt;
  const auto& [name, given] = *item;
  const auto verb = Signature::find(game_, KH_KIND_VERB, name.as_text(), name);
  if (!verb) return std::nullopt;
  const std::string_view kind = verb->manifest(game_)["kind"].as_text();
  if (kind == "condition" || kind == "query")
    return call_site(*verb, name, gather(*verb, name, given));
  game_.error(name, codes::not_allowed, kh::format("{} is an action, not a query", verb->name()),
              "put it under `then`");
  return std::nullopt;
}

Arguments Compiler::gather(const Signature& verb, const Node& name, const Node& given) {
  Arguments arguments = gather_as_written(verb, name, given);
  if (!shared_.old_names) return arguments;
  for (auto& [key, value] : arguments) {
    const std::string_view kind = verb.manifest(game_)["args"][key]["refersTo"].as_text();
    if (kind.empty() || !value.is_text()) continue;
    const Name today = game_.name(shared_.old_names->document(kind, value.as_text()));
    value = game_.node(Value(kh::Text(game_.view(today))).from(value));
  }
  return arguments;
}

bool Compiler::asks_about_old_content(const Signature& verb, const kh::FieldInfo& field,
                                      const Node& given) const {
  if (!shared_.old_names || !given.is_text() || is_expression(given)) return false;
  const Node manifest = verb.manifest(game_);
  const std::string_view kind = manifest["args"][field.name()]["refersTo"].as_text();
  const std::string_view use = manifest["kind"].as_text();
  if (kind.empty() || (use != "condition" && use != "query")) return false;
  const Node documents = game_.excerpts_of(kind);
  if (documents[given.as_text()].exists()) return false;
  const auto hint = near_miss_hint(game_, given.as_text(), shortlist(given.as_text(), documents));
  if (!shared_.removed.contains(given.as_text())) {
    game_.warning(
        given, codes::dangling_reference,
        kh::format("there is no {} {:?}, so this is taken for one that an old save may have", kind,
                   given.as_text()),
        hint.value_or("check its spelling, and list it under `remove`"));
  }
  return true;
}

Arguments Compiler::gather_as_written(const Signature& verb, const Node& name, const Node& given) {
  const Node manifest = verb.manifest(game_);
  const std::string primary(manifest["primary"].as_text());
  const std::string rest(manifest["rest"].as_text());
  Arguments arguments;
  // `{pop_scene: true}` is how some say that it has no arguments.
  const bool is_bare =
      given.as_bool() && (primary.empty() || verb.field(primary)->type == KH_TYPE_NAME);
  if (!given.is_map() && !given.is_null() && !is_bare) {
    if (!primary.empty()) return {{primary, given}};
    const Words fields = verb.field_names();
    game_.error(given, codes::wrong_type,
                std::string(verb.name()) +
                    (fields.empty() ? " takes no arguments" : " takes a map of arguments"),
                kh::format("write {{{}: {{{}}}}}", name.as_text(),
                           fields.empty() ? ""
                           : rest.empty() ? kh::format("{}: ...", fields[0])
                                          : "KEY: VALUE"));
    return {{"", given}};
  }
  std::vector<std::pair<kh::Text, Value>> gathered;
  for (const auto& [key, value] : given.members()) {
    const bool is_rest = key.as_text() == rest;
    if (is_rest && value.is_map()) {
      for (const auto& [inner, member] : value.members())
        gathered.emplace_back(inner.as_text(), member);
    } else if (verb.field(key.as_text()) != nullptr && !is_rest) {
      arguments.emplace(key.as_text(), value);
    } else if (!rest.empty()) {
      gathered.emplace_back(key.as_text(), value);
    } else {
      const auto [message, hint] = lacks(game_, verb, key.as_text(), "argument");
      game_.error(key, codes::unknown_key, message, hint);
      arguments.emplace("", value);
    }
  }
  if (!gathered.empty()) arguments.emplace(rest, game_.make_map(gathered));
  return arguments;
}

// An argument with no name marks a slip, for which a missing one is no news.
CallSite Compiler::call_site(const Signature& callee, const Node& name,
                             const Arguments& arguments) {
  CallSite site;
  site.callee = callee;
  site.is_for_players = callee.manifest(game_)["player"].as_bool();
  site.is_query = callee.manifest(game_)["kind"].as_text() == "query";
  for (const Node& code : callee.manifest(game_)["mistakes"].items())
    site.mistakes.push_back(code.as_name());
  site.source = name;
  site.record.resize(kh::to_size((callee.record().record_size + 7) / 8));
  auto* record = reinterpret_cast<std::byte*>(site.record.data());
  callee.fill_defaults(record);
  for (const kh::FieldInfo& field : callee.fields()) {
    const auto given = arguments.find(field.name());
    // This also keeps the event's fields that the text's placeholders read.
    if (given != arguments.end() &&
        callee.manifest(game_)["args"][field.name()]["mentions"].as_text() == "text-key")
      check_text(given->second);
    if (given == arguments.end()) {
      site.omitted |= std::uint64_t{1} << callee.index_of(field);
      if (!field.is_required() || arguments.contains("")) continue;
      game_.error(name, codes::missing_key,
                  kh::format("{} needs {:?}", callee.name(), field.name()));
    } else if ((field.type == KH_TYPE_NAME &&
                shared_.added_ids.contains(given->second.as_text())) ||
               asks_about_old_content(callee, field, given->second)) {
      site.computed.push_back({&field, value(given->second)});  // What it names is not there now.
    } else if (holds_entities(field) || is_computed(given->second)) {
      site.computed.push_back(argument(callee, field, given->second));
    } else if (lacks_equals_sign(field, given->second) ||
               !callee.convert(game_, field, given->second, record)) {
      site.omitted |= std::uint64_t{1} << callee.index_of(field);
    }
  }
  place_lists(game_, site);
  return site;
}

void Compiler::keep_result(CallSite& site, const Node& name) {
  const bool has_result = !site.callee.result().fields().empty();
  has_result_ = has_result_ || has_result;
  if (!name.exists()) return;
  site.result_slot = named_local(name);
  if (!has_result)
    game_.error(name, codes::bad_value,
                kh::format("{} gives no result to keep", site.callee.name()));
}

void Compiler::note_uses(const Signature& verb, const Arguments& arguments) {
  Uses uses;
  for (const auto& [name, given] : arguments) {
    const std::string_view kind = verb.manifest(game_)["args"][name]["refersTo"].as_text();
    if (kind.empty() || !given.is_text() || is_expression(given)) continue;
    if (kind == "asset") {
      uses.emplace(kind, given.as_text());
    } else if (const auto found = Signature::find(game_, KH_KIND_CONTENT, kind, {}, verb.kit())) {
      uses.emplace(found->qualified_name(), given.as_text());
    }
  }
  add_uses(uses);
}

void Compiler::add_uses(const Uses& uses) {
  if (uses.empty() || shared_.old_names) return;
  Content& content = shared_.content;
  Uses all = uses;
  for (const auto& [kind, id] : uses) {
    const auto archetype = content.archetypes.find(name_for(id));
    if (kind != "game.engine.archetype" || archetype == content.archetypes.end()) continue;
    all.insert(archetype->second.uses.begin(), archetype->second.uses.end());
  }
  const std::set<Name> scenes = homes();
  if (scenes.empty()) content.world.uses.insert(all.begin(), all.end());
  for (const Name scene : scenes) {
    const auto index = content.scene_indexes.find(scene);
    if (index != content.scene_indexes.end())
      content.scenes[index->second].uses.insert(all.begin(), all.end());
  }
}

}  // namespace kits::game_engine
