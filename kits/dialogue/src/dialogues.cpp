#include "dialogues.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>

namespace kits::dialogue {
namespace {

/// Compiles one document, whatever its shape: the host has reported what breaks the schema.
class DocumentReader {
 public:
  DocumentReader(const kh::Game& game, kh::Name id, const kh::Node& source)
      : game_(game),
        id_(game.text(id)),
        source_(source),
        scope_(*game.call(game_engine::RulesScope{.everywhere = true})) {
    for (const auto& [name, node] : source["nodes"].members()) names_.push_back(name.as_name());
  }

  [[nodiscard]] Document read() const {
    Document document{.start = read_way(source_["start"])};
    const std::string_view speaker = read_text(source_["speaker"]);
    for (const auto& [name, node] : source_["nodes"].members()) {
      document.nodes.emplace(name.as_name(), read_node(name, node, speaker));
    }
    report_unreachable(document);
    return document;
  }

 private:
  [[nodiscard]] Node read_node(const kh::Node& name, const kh::Node& source,
                               std::string_view speaker) const {
    const std::string key = "dialogue/" + id_ + "/nodes/" + std::string(name.as_text());
    Node node{.id = name.as_name(),
              .speaker = source["speaker"].is_text() ? read_text(source["speaker"]) : speaker,
              .text = read_text(source["text"]),
              .conditions = conditions(source["if"]),
              .actions = actions(source["then"], key),
              .next = read_way(source["next"]),
              .source = name};
    for (const kh::Node& choice : source["choices"].items()) {
      const kh::Name id = choice["id"].as_name();
      if (id && std::ranges::find(node.choices, id, &Choice::id) != node.choices.end()) {
        game_.error(choice["id"], codes::duplicate_choice,
                    game_.format("this node already has a choice {:?}", id),
                    "give it another id, since `choose` goes by that");
      }
      node.choices.push_back(
          {.id = id,
           .text = read_text(choice["text"]),
           .conditions = conditions(choice["if"]),
           .actions = actions(choice["then"], key + "/choices/" + game_.text(id)),
           .next = read_way(choice["next"])});
    }
    return node;
  }

  [[nodiscard]] Way read_way(const kh::Node& source) const {
    Way way;
    for (const kh::Node& branch : source.items()) {
      const kh::Node node = branch.is_map() ? branch["node"] : branch;
      const kh::Name name = node.as_name();
      if (node.is_text() && !names_.empty() && std::ranges::find(names_, name) == names_.end()) {
        game_.error(node, codes::dangling_node, game_.format("{} has no node {:?}", id_, name),
                    game_.suggest(name, names_));
      }
      way.push_back({name, conditions(branch["if"])});
    }
    return way;
  }

  [[nodiscard]] std::string_view read_text(const kh::Node& source) const {
    if (source.is_text()) {
      static_cast<void>(*game_.call(game_engine::TextCheck{.scope = scope_, .source = source}));
    }
    return source.as_text();
  }

  [[nodiscard]] Code conditions(const kh::Node& source) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesConditions{.scope = scope_, .source = source});
  }

  [[nodiscard]] Code actions(const kh::Node& source, const std::string& key) const {
    if (source.is_null()) return std::nullopt;
    return *game_.call(game_engine::RulesActions{.scope = scope_, .source = source, .key = key});
  }

  void report_unreachable(const Document& document) const {
    std::set<kh::Name> reached;
    std::vector<const Node*> open;
    const auto follow = [&](const Way& way) {
      for (const Branch& branch : way) {
        const auto found = document.nodes.find(branch.node);
        if (found == document.nodes.end()) continue;
        if (reached.insert(branch.node).second) open.push_back(&found->second);
        if (!branch.conditions && !found->second.conditions) break;  // It always holds.
      }
    };
    follow(document.start);
    if (open.empty()) return;  // The fault is in `start`, and has been reported.
    while (!open.empty()) {
      const Node& node = *open.back();
      open.pop_back();
      follow(node.next);
      for (const Choice& choice : node.choices) follow(choice.next);
    }
    for (const kh::Name name : names_) {
      if (reached.contains(name)) continue;
      game_.warning(document.nodes.at(name).source, codes::unreachable_node,
                    game_.format("nothing leads to the node {:?}", name),
                    "name it in `start` or a `next`, before any node there that always holds");
    }
  }

  const kh::Game& game_;
  std::string id_;
  kh::Node source_;
  std::uint32_t scope_;
  std::vector<kh::Name> names_;
};

bool speaks_of_dialogue(const kh::Node& node) {
  for (std::size_t index = 0; index < node.size(); ++index) {
    if (speaks_of_dialogue(node.key_at(index)) || speaks_of_dialogue(node.at(index))) return true;
  }
  const std::string_view text = node.as_text();
  return std::ranges::any_of(
      std::array{"_dialogue", "-dialogue", "dialogue."},
      [&](const char* part) { return text.find(part) != std::string_view::npos; });
}

// A game with no panels at all has some other interface, such as a program that embeds it.
void warn_if_never_shown(const kh::Game& game) {
  const auto has_words = [](const auto& dialogue) {
    return std::ranges::any_of(dialogue.second["nodes"].members(), [](const auto& node) {
      return node.second["text"].exists() || node.second["choices"].exists();
    });
  };
  const auto dialogues = game.documents_of("dialogue.dialogue").members();
  const auto first = std::ranges::find_if(dialogues, has_words);
  if (first == dialogues.end() || !game.has_kit("presentation")) return;
  const kh::Node panels = game.documents_of("presentation.panel");
  if (panels.size() == 0 || speaks_of_dialogue(panels)) return;
  game.warning((*first).first, codes::missing_content,
               "no panel calls `get_dialogue`, so players cannot see any dialogue",
               "copy content/panels/dialogue.yaml from `kithost docs dialogue`");
}

}  // namespace

Dialogues Dialogues::compile(const kh::Game& game) {
  Dialogues dialogues;
  for (const auto& entry : game.documents<DialogueContent>()) {
    dialogues.documents.emplace(entry.key, DocumentReader(game, entry.key, entry.source).read());
  }
  warn_if_never_shown(game);
  return dialogues;
}

}  // namespace kits::dialogue
