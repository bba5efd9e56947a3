// Checks of the files in content/text/, each by itself and against the game's own language.

#include <algorithm>

#include "../shortlist.hpp"
#include "checks.hpp"

namespace kits::game_engine {
namespace {

using Language = Texts::Language;

/// A language that lacks more texts than this gets one warning for them all.
constexpr std::size_t most_listed = 5;

class TranslationChecker {
 public:
  explicit TranslationChecker(Compilation& shared)
      : shared_(shared), game_(shared.game), texts_(shared.content.texts) {
    const auto learn = [&](const Scope& scope) {
      locals_.insert(scope.locals.begin(), scope.locals.end());
    };
    for (const Rule& rule : shared.content.program.rules) learn(rule.scope);
    for (const HookRule& hook : shared.content.program.hooks) learn(hook.scope);
  }

  void check(const Language& language) {
    const Language& original = *texts_.original();
    for (const auto& [key, text] : language.table) {
      // Only the command knows every built-in message, so it checks their placeholders.
      const bool is_built_in = key.starts_with(built_in_prefix);
      const Message message = parse_message(text.as_text());
      check_plurals(game_, text, message, &language);
      mention_controls(game_, text);
      for (const MessagePart* part : placeholders_of(message)) {
        if (!is_built_in && !texts_.checked.contains(key)) check_unplaced(text, *part);
      }
      const auto model = original.table.find(key);
      if (model != original.table.end() && !is_built_in) compare_placeholders(text, model->second);
      if (!is_built_in && !texts_.checked.contains(key) &&
          (&language == &original || model == original.table.end())) {
        check_stray(key, text);
      }
    }
    // A regional file may leave any text to its parent, which is checked in its turn.
    Texts::Reader spare;
    const Texts::Reader& reader = texts_.reader(language.name.as_text(), spare);
    if (reader.own == 1) report_missing(language, original);
    report_missing(original, language);
  }

 private:
  /// For a key that no rule, panel or dialogue shows: was it meant to override another text?
  void check_stray(const std::string& key, const Node& text) {
    const Words parts = split_path(key);
    // `part` is where the two differ. A kit or a {PATH|KEY.*} may build the key from it.
    const auto warn = [&](const std::string& part, const std::string& meant) {
      if (part.size() < 4 || part.find_first_of("0123456789") != std::string::npos ||
          is_in_content(part) || is_in_content(key)) {
        return false;
      }
      game_.warning(text, codes::unknown_key,
                    kh::format("nothing uses the text {:?}, and it overrides no other", key),
                    kh::format("did you mean {:?}?", meant));
      return true;
    };
    if (parts.size() > 2 && is_one_slip(parts[0], "kithost") &&
        warn(parts[0], "kithost" + key.substr(parts[0].size()))) {
      return;
    }
    const Name plugin = game_.author(text);
    if (!plugin) return;
    const Texts::Table& table = texts_.original()->table;
    for (const std::string& meant : shortlist(key, table)) {
      if (!is_one_slip(key, meant) || game_.author(table.at(meant)) == plugin) continue;
      const auto own = std::ranges::mismatch(parts, split_path(meant)).in1;
      if (warn(own != parts.end() ? *own : key, meant)) return;
    }
  }

  /// Whether it is an id, a key or a value in any document but the texts.
  bool is_in_content(std::string_view word) {
    if (words_.empty()) {
      for (const kh::Declaration& kind : kh::Declaration::all(game_, KH_KIND_CONTENT)) {
        const std::string name = kind.qualified_name();
        if (name != "game.engine.text") learn_words(game_.documents_of(name));
      }
    }
    return words_.contains(word);
  }

  void learn_words(const Node& node) {
    words_.insert(node.as_text());
    for (std::size_t index = 0; index < node.size(); ++index) {
      words_.insert(node.key_at(index).as_text());
      learn_words(node.at(index));
    }
  }

  /// For a text whose place of use is not known, so that any local or field might be meant.
  void check_unplaced(const Node& text, const MessagePart& part) const {
    if (!has_known_format(part)) {
      game_.warning(text, codes::bad_value,
                    kh::format("{:?} is no way to show a value", part.format.value_or("")),
                    format_hint);
    }
    const std::string root = split_path(part.path).front();
    const Vocabulary& known = shared_.vocabulary;
    if (is_reserved_root(root) || locals_.contains(root) || known.is_entity(root) ||
        known.may_be_read(part.path) || read_config_path(game_, part.path).exists()) {
      return;
    }
    game_.warning(text, codes::unknown_path,
                  kh::format("there is nothing at {:?}, so it is shown as it is", part.path),
                  "name a variable, an entity's field or config.KIT.KEY");
  }

  void compare_placeholders(const Node& text, const Node& model) const {
    const auto paths_in = [](const Node& each) {
      const Message message = parse_message(each.as_text());
      std::set<std::string_view> paths;
      for (const MessagePart* part : placeholders_of(message)) paths.insert(part->path);
      return message.fault == nullptr ? std::optional(paths) : std::nullopt;
    };
    const auto own = paths_in(text);
    const auto wanted = paths_in(model);
    if (!own || !wanted || own == wanted) return;
    const auto list = [](const std::set<std::string_view>& paths) {
      std::string all;
      for (const std::string_view path : paths)
        all.append(all.empty() ? "{" : ", {").append(path).append("}");
      return all.empty() ? "no placeholder" : all;
    };
    game_.warning(text, codes::placeholder_mismatch,
                  kh::format("this text has {}, but in {:?} it has {}", list(*own),
                             texts_.original()->name.as_text(), list(*wanted)),
                  "keep each placeholder's name as it is, and translate only the words around it");
  }

  /// Warns of the keys that `source` has and `lacking` has not, at their lines in `source`.
  void report_missing(const Language& lacking, const Language& source) const {
    Texts::Reader spare;
    Texts::Reader reader = texts_.reader(lacking.name.as_text(), spare);
    reader.order.resize(reader.own);
    // A plugin need not be written in every language that the game has.
    // Nor need it translate the game, until it begins to.
    std::set<Name> translators{game_.author(lacking.name)};
    for (const auto& [key, text] : lacking.table) {
      translators.insert(game_.author(text));
      const auto model = source.table.find(key);
      if (model != source.table.end() && !game_.author(model->second)) translators.emplace();
    }

    std::vector<const Texts::Table::value_type*> missing;
    for (const auto& entry : source.table) {
      if (!entry.first.starts_with(built_in_prefix) &&
          texts_.find(reader, entry.first).text == nullptr &&
          translators.contains(game_.author(entry.second))) {
        missing.push_back(&entry);
      }
    }
    const std::string name(lacking.name.as_text());
    const std::string subject = kh::format("the language {:?} lacks ", name);
    if (missing.size() <= most_listed) {
      for (const auto* entry : missing) {
        std::string hint = kh::format("add it to content/text/{}.yaml", name);
        for (const std::string& meant : shortlist(entry->first, lacking.table)) {
          if (&lacking == texts_.original() && !source.table.contains(meant) &&
              is_one_slip(entry->first, meant)) {
            hint = kh::format("did you mean {:?}? If not, {}", meant, hint);
            break;
          }
        }
        game_.warning(entry->second, codes::missing_translation,
                      kh::format("{}the text {:?}", subject, entry->first), hint);
      }
      return;
    }
    std::string message = kh::format("{}{} texts, such as ", subject, missing.size());
    for (std::size_t index = 0; index < most_listed; ++index)
      message += (index == 0 ? "" : ", ") + kh::format("{:?}", missing[index]->first);
    game_.warning(missing.front()->second, codes::missing_translation, message,
                  kh::format("`kithost messages GAME --missing {}` lists them all", name));
  }

  Compilation& shared_;
  const kh::Game& game_;
  Texts& texts_;
  std::set<std::string, std::less<>> locals_;  ///< Of every rule and panel.
  std::set<std::string_view> words_;           ///< Filled when `is_in_content` is first called.
};

}  // namespace

void check_translations(Compilation& shared) {
  if (shared.content.texts.languages().empty()) return;
  TranslationChecker checker(shared);
  for (const Language& language : shared.content.texts.languages()) checker.check(language);
}

}  // namespace kits::game_engine
