// Which plugin wrote which part of the rules.

#include "compiler.hpp"

namespace kits::game_engine {

void Compilation::begin_document(std::string name, const Node& source) {
  document_name = std::move(name);
  document = source;
  is_modded = static_cast<bool>(game.author(source));
}

AuthorId Compilation::author_of(const Node& part) {
  const Name plugin = is_modded ? game.author(part) : Name();
  if (!plugin) return 0;
  std::vector<Author>& authors = content.program.authors;
  const Name key = game.name(game.text(plugin).append("/").append(document_name));
  const auto [known, is_new] = author_ids.emplace(key, static_cast<AuthorId>(authors.size()));
  if (!is_new) return known->second;

  const kh::Api& api = game.api();
  kh_str version{};
  api.check(api.plugins->version(api.context, plugin.hash(), &version));
  // Rules read the config, so a change to it may cure a mistake too.
  kh_value config{};
  api.check(api.content->config(api.context, kh::Text(game.view(plugin)).raw(), &config));
  authors.push_back({plugin, game.name(document_name), key, game.name(kh::Text(version)),
                     digest_of_text(show(game, document) + show(game, Value(config)))});
  return known->second;
}

AuthorId Compiler::author_of(const Action& action) const {
  switch (action.kind) {
    case Action::Kind::attempt: return 0;
    case Action::Kind::branch: return shared_.author_of(action.source["if"]);
    case Action::Kind::for_each: return shared_.author_of(action.source["for_each"]);
    case Action::Kind::delay: return shared_.author_of(action.source["delay"]);
    default: return shared_.author_of(action.source);
  }
}

}  // namespace kits::game_engine
