#include "handlers.hpp"

#include <algorithm>
#include <string>

namespace kits::intent {
namespace {

constexpr std::int32_t interact_rank = 100;

/// Adds the selectors of each `when: {interact: ...}` in a document, however deep.
void gather_awaited(const kh::Node& node, const kh::Node& on, std::vector<kh::Value>& selectors) {
  for (const kh::Node& trigger : node["when"].items()) {
    kh::Node target = trigger["interact"];
    if (trigger["event"].as_text() == "interact") target = trigger["match"]["target"];
    const bool is_bare = trigger["interact"].exists() && target.is_null();
    if (is_bare || trigger.as_text() == "interact") target = on;
    for (const kh::Node& each : target.items()) {
      for (const kh::Node& selector : (each.as_text() == "self" ? on : each).items()) {
        selectors.push_back(selector);
      }
    }
  }
  for (std::size_t index = 0; index < node.size(); ++index) {
    gather_awaited(node.at(index), on, selectors);
  }
}

// Any kit's documents may hold rules, and they all say `on` and `when` as scripts do.
std::vector<std::uint32_t> find_awaited(const kh::Game& game) {
  std::vector<std::uint32_t> scopes;
  for (const kh::Declaration& kind : kh::Declaration::all(game, KH_KIND_CONTENT)) {
    if (!kind.manifest(game)["schema"]["properties"]["on"].exists()) continue;
    const std::string name = kind.qualified_name();
    for (const auto& [key, document] : game.documents_of(name).members()) {
      std::vector<kh::Value> selectors;
      gather_awaited(document, document["on"], selectors);
      if (selectors.empty()) continue;
      scopes.push_back(*game.call(game_engine::RulesScope{.on = game.make_list(selectors)}));
    }
  }
  return scopes;
}

void report_unknown(const kh::Game& game, const kh::Node& entry,
                    const std::vector<Handler>& registered) {
  std::vector<kh::Name> known{game.name("others"), game.name("refuse")};
  std::string listed;
  for (const Handler& handler : registered) {
    known.push_back(handler.name);
    listed.append(listed.empty() ? "" : ", ").append(game.view(handler.name));
  }
  const auto hint = game.near_miss_hint(entry.as_name(), known);
  game.error(entry, codes::unknown_handler,
             kh::format("no kit of this game has a handler or verb {:?}", entry.as_text()),
             hint.value_or(kh::format(
                 "add the kit that has it to game.yaml; the handlers now are {}", listed)));
}

}  // namespace

Handlers Handlers::compile(const kh::Game& game) {
  return {.registered = {{game.name("interact"), interact_rank, {}}},
          .order = {},
          .awaited = find_awaited(game),
          .step = game.name("step"),
          .walk = game.name("walk"),
          .turn = game.name("turn")};
}

void Handlers::intents_add_handler(const IntentsAddHandler& args, const kh::Game& game) {
  if (!args.name || args.name.is("others") || args.name.is("refuse")) {
    throw kh::Error("a handler needs a name, other than `others` and `refuse`");
  }
  if (std::ranges::find(registered, args.name, &Handler::name) != registered.end()) {
    game.error({}, codes::duplicate_name, game.format("two kits add the handler {:?}", args.name),
               "remove one of them");
    return;
  }
  const auto later = std::ranges::upper_bound(registered, args.rank, {}, &Handler::rank);
  registered.insert(later, {args.name, args.rank, Callee::callback(game, args.callback)});
}

void Handlers::finish(const kh::Game& game) {
  const kh::Node configured = game.config<Config>().source["order"];
  if (!configured.is_list()) {
    order = registered;
    return;
  }
  const std::vector<kh::Node> entries = configured.items();
  for (const kh::Node& entry : entries) {
    const auto handler = std::ranges::find(registered, entry.as_name(), &Handler::name);
    if (entry.as_text() == "refuse") {
      if (&entry == &entries.back()) break;
      game.error(entry, codes::bad_handler, "nothing after `refuse` could be tried", "put it last");
    } else if (entry.as_text() == "others") {
      for (const Handler& other : registered) {
        if (std::ranges::count(entries, other.name, &kh::Node::as_name) == 0) {
          order.push_back(other);
        }
      }
    } else if (handler != registered.end()) {
      order.push_back(*handler);
    } else if (auto verb = Callee::verb(game, entry)) {
      order.push_back({entry.as_name(), 0, std::move(verb)});
    } else {
      report_unknown(game, entry, registered);
    }
  }
}

}  // namespace kits::intent
