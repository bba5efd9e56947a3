#pragma once

#include "vocabulary.hpp"

namespace kits::game_engine {

/// What all the rules of a game share as they compile.
struct Compilation {
  const kh::Game& game;
  Content& content;
  Vocabulary vocabulary;
  std::set<Link> links;
  std::set<std::string, std::less<>> added;  ///< What some `add_data` makes, as "KIND/ID".
  std::set<std::string, std::less<>> added_ids;
  std::set<std::string, std::less<>> watched;

  /// Set while a migration compiles: the renames from that one on. Its actions may then also read
  /// what the game no longer has.
  std::optional<Renames> old_names{};
  std::set<std::string_view> removed{};       ///< The ids that any migration removes.
  bool changes_sprites = false;               ///< So an entity may come to have any sprite's clips.
  std::set<std::string_view> played_clips{};  ///< An empty name stands for a computed one.

  /// The document whose rules are being compiled, and its name. Set by `begin_document`.
  std::string document_name{};
  Node document{};
  bool is_modded = false;  ///< Whether a plugin wrote any of it.
  std::map<Name, AuthorId> author_ids{};

  // authors.cpp
  void begin_document(std::string name, const Node& source);
  /// Who wrote this part of the document, or anything in it.
  AuthorId author_of(const Node& part);

  // clip_checks.cpp
  /// Warns of clips whose names are so misspelt that they never show. Call it after the rules.
  void check_clip_names() const;

  /// `on`, or what `for_each` and `match` take.
  Selectors selectors(const Node& source);
};

/// A verb's or event's arguments as written, by name.
using Arguments = std::map<std::string, Node, std::less<>>;

bool is_expression(const Value& value);
/// Whether it is or holds an expression.
bool is_computed(const Node& value);

/// Compiles the code of one scope, whose triggers come first. Each fault is reported, and what it
/// then gives does nothing.
class Compiler {
 public:
  /// `script` is none for a hook or another kit's code.
  Compiler(Compilation& compilation, Scope& scope, Name script)
      : shared_(compilation), game_(compilation.game), scope_(scope), script_(script) {}

  // triggers.cpp
  void add_triggers(const Node& when);
  void add_hook_trigger(const Signature& hook, const Node& match);
  /// Once all the code is compiled, since each loads only the fields that are read.
  std::vector<Trigger> take_triggers();

  // conditions.cpp
  Condition conditions(const Node& source);

  // calls.cpp
  /// Any query or condition, a personal one too. None after a fault.
  std::optional<CallSite> query(const Node& source);

  // actions.cpp
  /// `key` and `guard` help to name the blocks that its delays leave waiting.
  Block actions(const Node& source, std::string key, const Node& guard = {});
  /// Compiles them to run later, and gives their name.
  Name waiting_actions(const Node& source, std::string key);

  // operands.cpp
  Expression value(const Node& source);
  Argument argument(const Signature& owner, const kh::FieldInfo& field, const Node& source);

  // text/checks.cpp
  void check_text(const Node& source);

 private:
  // triggers.cpp
  void add_trigger(const Node& source);
  Trigger& begin_trigger(const Signature& event);
  void add_subject(Trigger& trigger, const char* field, const Node& source);
  void add_tick_trigger(const Node& period);
  void add_scene_trigger(const Node& source);
  void add_quest_trigger(const Node& source);
  void add_state_trigger(const Node& path, const Node& wanted);
  void add_matches(Trigger& trigger, const Node& match);
  void add_match(Trigger& trigger, const kh::FieldInfo& field, const Node& source);
  void claim_self(Trigger& trigger, const kh::FieldInfo& field, const Node& source);

  // conditions.cpp
  Condition condition(const Node& source);
  /// Those of the map's keys that are comparisons.
  std::vector<Test> tests(const Node& map);
  /// Reports comparisons with this path that could never hold, or never fail.
  void check_comparisons(std::string_view path, const Node& map) const;
  /// Warns when a field's manifest says which names it can hold, and this is not one.
  void check_compared_name(std::string_view path, const Node& name) const;
  void check_compared_names(const Node& where, const Expression& formula) const;

  // actions.cpp
  Block block(const std::vector<Node>& items, std::size_t first = 0);
  Action action(const Node& source);
  /// A patch may have added an action to the game's own list, or changed the head of a block.
  [[nodiscard]] AuthorId author_of(const Action& action) const;
  Action for_each(const Node& source);
  /// `later`, from `first` on, are what waits.
  Action delay(const Node& source, const std::vector<Node>& later, std::size_t first);
  void emit(Action& action, const Node& verb, const Node& given);
  Name keep_waiting(const std::vector<Node>& items, std::size_t first, AuthorId author);

  // keywords.cpp
  /// `let`, `try`, `return`, `nearest` or `within`. None for any other item.
  std::optional<Action> keyword(const Node& source);
  void let(Action& action, const Node& values);
  void search(Action& action, const Node& given);

  // assignments.cpp
  void assignments(Action& action, const Node& verb, const Node& given);
  void assignment(Action& action, const Node& key, const Node& given);
  /// Reports a literal of another type than the path has, or one that was meant as an expression.
  void check_literal(const Reference& path, const Node& literal) const;

  // calls.cpp
  /// The one key of an item that is not among `others`, and its value. Reports any other shape.
  std::optional<std::pair<Node, Node>> verb_of(const Node& item, const Words& others);
  std::optional<Signature> find_verb(const Node& name, const Words& keywords);
  Arguments gather(const Signature& verb, const Node& name, const Node& given);
  Arguments gather_as_written(const Signature& verb, const Node& name, const Node& given);
  /// Whether an argument names a document that has gone, for a migration to ask about.
  [[nodiscard]] bool asks_about_old_content(const Signature& verb, const kh::FieldInfo& field,
                                            const Node& given) const;
  CallSite call_site(const Signature& callee, const Node& name, const Arguments& arguments);
  void keep_result(CallSite& site, const Node& name);
  void note_uses(const Signature& verb, const Arguments& arguments);

  // verb_checks.cpp
  void check_own_verb(std::string_view verb, const Node& name, Arguments& arguments);
  void check_scene_change(std::string_view verb, const Arguments& arguments);
  void check_call(const Arguments& arguments);
  void check_place(const Node& place);
  void check_target(const Node& target, bool is_new);
  void check_settings(const Node& values);
  void check_component(const Arguments& arguments);
  void check_clip(const Arguments& arguments);
  void check_objective(const Arguments& arguments);
  void add_uses(const Uses& uses);

  // rights.cpp. `action` is the whole item, since a patch may have written any part of it.
  void check_rights(std::string_view verb, const Node& action, const Arguments& arguments) const;
  void permit_named(const Node& action, kh_kind kind, const Node& name) const;
  void permit_write(const Node& action, const Reference& path) const;

  // operands.cpp
  Expression formula(const Node& where, std::string_view text);
  /// What `config.KIT.KEY` stands for. None for any other path.
  [[nodiscard]] std::optional<Value> config_at(const Node& where, std::string_view path) const;
  Expression entity(const Node& source);
  /// Reports a path that was given as plain text where no text fits.
  bool lacks_equals_sign(const kh::FieldInfo& field, const Node& source) const;
  Reference reference(const Node& where, std::string_view written, bool is_write);
  Reference event_reference(const Node& where, const Words& parts, bool is_write);
  Reference named_reference(const Node& where, std::string_view text, bool is_write);
  void add_keys(Reference& reference, const Node& where, const Words& parts, std::size_t first);
  [[nodiscard]] bool is_own_field(std::string_view word, bool is_write) const;
  [[nodiscard]] std::optional<std::uint32_t> find_local(std::string_view name) const;
  std::uint32_t own_field(kh::Path path, bool is_write);
  std::uint32_t local(std::string_view name);
  std::uint32_t named_local(const Node& name);
  /// Whom `self` may be just here. None when it may be anything.
  [[nodiscard]] Selectors selves() const;
  [[nodiscard]] std::set<Name> homes() const;

  Compilation& shared_;
  const kh::Game& game_;
  Scope& scope_;
  Name script_;
  std::vector<Trigger> triggers_;
  std::optional<Selectors> each_;  ///< Within a `for_each` that replaces `self`.
  Words let_names_;
  std::string key_;
  std::string guard_;
  std::size_t delays_ = 0;
  std::size_t depth_ = 0;        ///< Of delays that hold the rest of a list.
  bool has_left_scene_ = false;  ///< By an earlier action.
  bool has_result_ = false;
  bool has_faulty_trigger_ = false;
};

}  // namespace kits::game_engine
