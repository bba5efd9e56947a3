#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_map>

#include "../signature.hpp"
#include "identities.hpp"
#include "mirror.hpp"

/// Rules as they are once compiled: every name is an id, a path or a slot.
namespace kits::game_engine {

/// What one plugin wrote of one script, or of another document with rules. It is switched off as a
/// whole.
struct Author {
  Name plugin;
  Name script;  ///< Such as "script/gift".
  Name key;     ///< Both, as "PLUGIN/SCRIPT".
  Name version;
  std::int64_t digest = 0;  ///< Of the document and the plugin's config.
};
/// An index into `Program::authors`. Zero is the game itself.
using AuthorId = std::uint32_t;

/// Something to read or write.
struct Reference {
  enum class Root : std::uint8_t { path, self, actor, local };

  Root root = Root::path;
  std::uint32_t slot = 0;
  std::uint32_t own_field = 0;  ///< Its number among its scope's `own_fields`, counting from 1.
  kh::Path path;
  std::optional<kh::Path> owner;  ///< The entity that `path` begins with, if it does.
  Words keys;                     ///< What follows any other root.
  std::vector<kh::Path> tails;    ///< For each key, it and the rest as a path from `self`.
  std::string text;
  Value declared;  ///< The first value that content gives it, if that is known.

  [[nodiscard]] bool is_whole_local() const { return root == Root::local && keys.empty(); }
};

enum class Comparison : std::uint8_t { eq, ne, lt, lte, gt, gte, in };
inline constexpr std::array<std::string_view, 7> comparison_names = {"eq", "ne",  "lt", "lte",
                                                                     "gt", "gte", "in"};

struct Expression {
  enum class Op : std::uint8_t {
    constant,
    read,
    list,
    map,
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    min,
    max,
    clamp,
    abs,
    floor,
    ceil,
    round,
    sqrt,
    hypot,
    atan2,
    sin,
    cos,
    sign,
    lerp,
    index,
    length,
    range,
    compare,
    both,
    either,
    negation,
    choice
  };

  Op op = Op::constant;
  Comparison comparison = Comparison::eq;
  Value constant;
  /// What `read` reads. For an `index`, only the keys that follow the brackets.
  Reference reference;
  std::vector<Expression> operands;
  std::vector<kh::Text> keys;  ///< Of a map.
};

struct Test {
  Comparison comparison = Comparison::eq;
  Expression operand;
};

struct Argument {
  const kh::FieldInfo* field = nullptr;
  Expression value;
  /// For a list of plain numbers: where its items go, after the record. Otherwise zero.
  std::size_t items_offset = 0;
};

/// A call of a verb, or an event to emit.
struct CallSite {
  Signature callee;
  std::vector<std::uint64_t> record;  ///< With its constants in place.
  std::uint64_t omitted = 0;
  std::vector<Argument> computed;
  std::optional<std::uint32_t> result_slot;
  bool is_for_players = false;
  bool is_query = false;
  Name plugin;                 ///< The one that wrote it, if any did.
  std::vector<Name> mistakes;  ///< The refusals that only a fault in the rule can cause.
  Node source;
};

struct Condition {
  enum class Kind : std::uint8_t { all, any, negation, value, call };

  Kind kind = Kind::all;
  std::vector<Condition> parts;
  Expression value;
  CallSite call;
  std::vector<Test> tests;  ///< With none, the value or result must be true.
  /// The numbers that pass, if each test compares with a constant number.
  std::optional<kh_range> range;
  Node source;
};

struct Selector {
  enum class Kind : std::uint8_t { name, archetype, tag, scene };

  Kind kind = Kind::name;
  Name value;
  Name scene;                   ///< Of a name, when it is given.
  std::vector<kh::Path> paths;  ///< Where entities of that name may be.

  [[nodiscard]] bool is_by_mark() const { return kind == Kind::archetype || kind == Kind::tag; }
  [[nodiscard]] bool marks(Name archetype, kh::List<Name> tags) const {
    return kind == Kind::archetype
               ? archetype == value
               : kind == Kind::tag && std::ranges::find(tags, value) != tags.end();
  }
};
using Selectors = std::vector<Selector>;

inline constexpr double longest_delay = 0x1p53;

struct Assignment {
  Reference target;
  Expression value;
};

struct Action {
  enum class Kind : std::uint8_t {
    verb,
    emit,
    set,
    add,
    call,
    branch,
    for_each,
    delay,
    let,
    attempt,
    give_back,
    nearest,
    within
  };

  Kind kind = Kind::verb;
  /// Of the action itself. The actions inside it have their own.
  AuthorId author = 0;
  /// Set when all that it does is to add a constant integer to this one of `own_fields`.
  std::uint32_t counter = 0;
  std::int64_t increment = 0;
  bool is_plain_set = false;  ///< It only sets one variable to a constant or a local.
  CallSite call;
  std::vector<Assignment> assignments;
  /// Stands for `self` in the assignments' keys, or as the centre of a search.
  std::optional<Expression> target;
  /// A `for_each`'s list, what is returned, or the radius of a search.
  std::optional<Expression> operand;
  bool may_move = false;  ///< Whether its assignments may change what a search finds.
  Condition condition;
  std::vector<Action> then;
  std::vector<Action> otherwise;
  Selectors selectors;
  std::optional<std::uint32_t> slot;  ///< What `as` names.
  Expression duration;
  bool is_in_seconds = false;
  bool waits_with_scene = false;
  Name waiting;  ///< The block that a delay leaves.
  Node source;
};
using Block = std::vector<Action>;

/// A path from `self` that some code reads or writes.
struct OwnField {
  kh_id path = 0;
  bool is_written = false;
};

/// Whom some code is for, and the names of its slots. An event's field is the slot "event.FIELD".
struct Scope {
  Selectors on;
  bool is_everywhere = false;
  bool waits = false;  ///< Whether it has a delay.
  Words locals;
  std::size_t given = 0;  ///< How many of them a caller passes.
  std::optional<std::uint32_t> result_slot;
  std::vector<std::uint32_t> found_lists;  ///< The slots that `within` fills.
  std::vector<OwnField> own_fields;
};

/// What one field of an event or hook must be.
struct Match {
  const kh::FieldInfo* field = nullptr;
  Selectors selectors;
  std::vector<Test> tests;
};

struct Rule;

struct Trigger {
  struct Load {
    std::uint32_t slot;
    const kh::FieldInfo* field;
  };

  /// A name, integer or bool that a field must equal.
  struct Constant {
    const kh::FieldInfo* field;
    std::int64_t value;
  };

  Signature event;
  std::vector<Constant> constants;  ///< The matches that need no frame, taken out of `matches`.
  std::vector<Match> matches;
  const kh::FieldInfo* self = nullptr;  ///< It is `self`, and so must be one that the scope is on.
  const kh::FieldInfo* subject = nullptr;  ///< It is `self` where the scope is on no entity.
  const kh::FieldInfo* actor = nullptr;
  const kh::FieldInfo* scene =
      nullptr;                     ///< That scene's entities hear this though it is not running.
  bool is_for_that_scene = false;  ///< And no other scene's do.
  std::vector<Load> loads;
  std::uint32_t rule = 0;
  const Rule* its_rule = nullptr;
  /// Its rule is the game's, is `on` nothing and is not another kit's, so it just runs once.
  bool is_direct = false;
  double period = 0;  ///< Of `every`.
  bool is_in_seconds = false;
  bool is_two_sided = false;  ///< It says who is on one side of an event that has a `mirror`.
  AuthorId author = 0;        ///< Of it, or of its rule's `on` or `if`.
  Node source;                ///< What that author wrote.
};

struct Script {
  bool is_enabled = true;
  bool returns = false;  ///< Whether any of its rules has a `return` with a value.
  Selectors on;
  Words params;
  std::vector<std::uint32_t> callable;  ///< Its rules that have no trigger.
};

struct Rule {
  Scope scope;
  Name script;
  Name key;  ///< Names it in saves.
  bool is_once = false;
  bool is_enabled = true;  ///< As its script is at first.
  Condition condition;
  Block then;
  Block otherwise;
  /// Another kit's rule has only this, and the token to pass.
  std::optional<kh_id> callback;
  std::uint32_t token = 0;
  Node source;
};

struct HookRule {
  Scope scope;
  Trigger trigger;
  std::int32_t priority = 0;
  Condition condition;
  std::vector<Argument> changes;
  bool cancels = false;
  std::string_view reason;
  Name waiting;
  Node source;
  bool is_a_plugins = false;
  AuthorId author = 0;
};

/// A trigger that is worth trying for an event. They are tried in this order.
struct Candidate {
  std::uint32_t rule;
  bool is_mirrored;
  std::uint32_t trigger;

  auto operator<=>(const Candidate&) const = default;
};

/// The triggers of one event, arranged so that those for other values are never looked at.
struct Channel {
  struct Probe {
    enum class By : std::uint8_t { value, name, archetype, tag };
    const kh::FieldInfo* field;
    By by;
    std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> triggers;
  };

  std::vector<Candidate> unkeyed;  ///< Sorted.
  std::vector<Probe> probes;
  std::optional<Mirror> mirror;  ///< Only if some trigger is two-sided.
};

/// Conditions, actions or a value that another kit has handed in.
struct Code {
  enum class Kind : std::uint8_t { conditions, actions, expression, text };

  Kind kind = Kind::conditions;
  std::uint32_t rule = 0;  ///< Whose scope it has.
  Node source;
  std::string key;
  Condition condition;
  Block block;
  Expression value;
  bool is_query = false;  ///< Whether, as an expression, it is the result of `query`.
  std::optional<CallSite> query;
};

struct WaitingBlock {
  const Scope* scope = nullptr;
  Block block;
  AuthorId author = 0;
};

struct Program {
  std::vector<Author> authors{Author()};
  std::map<Name, Script> scripts;
  std::deque<Rule> rules;  ///< Other kits' first, so that each is at the number that it was given.
  std::deque<HookRule> hooks;
  std::deque<Rule> migrations;  ///< As the host numbers them. Each has only a `then`.
  std::vector<Trigger> triggers;
  std::map<kh_id, Channel> channels;
  std::vector<Code> code;
  std::size_t foreign_rules = 0;
  std::map<Name, WaitingBlock> waiting;
  Identities waiting_names;
  Identities once_names;
  Words watched;  ///< The fields that `state` triggers wait on.
};

/// Fills `channels` from `triggers`.
void index_triggers(const kh::Game& game, Program& program);

}  // namespace kits::game_engine
