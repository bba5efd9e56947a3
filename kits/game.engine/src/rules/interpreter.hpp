#pragma once

#include <set>
#include <span>

#include "../content/content.hpp"
#include "arithmetic.hpp"
#include "cells.hpp"
#include "neighbours.hpp"
#include "watchdog.hpp"

namespace kits::game_engine {

/// Why some actions stopped.
struct Stop {
  Name code;
  std::string message;
};

/// A value for a path.
struct Write {
  kh::Path path;
  Entity self;
  Value value;
  std::string_view text;
};

/// Throws Fault.
void write_one(const kh::World& world, const Write& write, std::uint32_t flags = 0);

/// Makes all the writes, or none and throws Fault.
void write_all(const kh::World& world, std::vector<Write>& writes);

/// As `write_all`, for a verb.
kh::Result<> try_writes(const kh::World& world, std::vector<Write>& writes);

/// Runs compiled rules in one world. It holds nothing between callbacks but spare memory.
class Interpreter {
 public:
  /// One run of a scope's code. It is the interpreter's current one for as long as it lives.
  class Frame {
   public:
    /// No self is the world. No actor is the player.
    Frame(Interpreter& interpreter, const Scope& its_scope, Entity its_self, Entity its_actor)
        : scope(its_scope),
          self(its_self ? its_self : kh::world_entity),
          actor(its_actor),
          outer(std::exchange(interpreter.frame_, this)),
          owner_(interpreter),
          base_(interpreter.slots_used_) {
      owner_.slots_used_ += scope.locals.size();
      if (owner_.slots_used_ > owner_.slots_room_) [[unlikely]]
        owner_.add_slots();
      clear_slots();
      if (outer == nullptr) owner_.items_ = owner_.copied_ = 0;
    }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() {
      owner_.slots_used_ = base_;
      owner_.frame_ = outer;
    }

    [[nodiscard]] Value& operator[](std::size_t slot) const { return owner_.slots_[base_ + slot]; }

    void clear_slots() const {
      for (std::size_t slot = base_; slot < owner_.slots_used_; ++slot) owner_.slots_[slot] = {};
    }

    const Scope& scope;
    Entity self;
    Entity actor;
    std::optional<Entity> home;  ///< The scene of `self`, noted before an action can end it.
    Frame* const outer;
    /// While a rule runs for a crowd, the cells of self's fields, each `crowd_block` after the
    /// last. Null once the world has changed in any other way.
    const kh_cell* cells = nullptr;
    bool has_event = false;
    std::optional<Value> returned;  ///< Once it is set, no more actions run.
    /// For the verbs that players may call.
    kh::Origin origin = kh::Origin::game;
    Name sender;

   private:
    Interpreter& owner_;
    std::size_t base_;
  };

  /// The condition that settled a test, and the values in it.
  struct Account {
    Node where;
    std::string text;
  };

  Interpreter(const kh::World& world, const Content& content)
      : watchdog(world, content.program),
        world_(world),
        content_(content),
        program_(content.program) {}

  /// Null outside any rule.
  [[nodiscard]] Frame* frame() const { return frame_; }

  // Each works in the current frame.
  /// Throws Fault.
  Value evaluate(const Expression& expression);
  /// Its result, or null when it refuses. Throws Fault.
  Value ask(const CallSite& query) {
    Value result;
    invoke(query, &result);
    return result;
  }
  bool passes(const std::vector<Test>& tests, const Value& value);
  [[gnu::always_inline]] bool holds(const Condition& condition) {
    if (condition.kind != Condition::Kind::all) return judge(condition, nullptr);
    for (const Condition& part : condition.parts) {
      if (!part.range) {
        if (!judge(part, nullptr)) return false;
        continue;
      }
      const kh_cell* cell = cell_of(part.value.reference.own_field);
      double number = 0;
      const bool is_at_hand = cell != nullptr && load_number(*cell, number);
      if (!(is_at_hand ? lies_in(number, *part.range) : holds_in_range(part))) return false;
    }
    return true;
  }
  /// Loads the frame's slots from the event too.
  bool matches(const Trigger& trigger, const void* record, const Node& where);
  /// As `holds`, and tells a user who asks.
  bool decide(const Condition& condition, const std::string& subject = {});
  /// False when an action was refused, and `stop` then says why. `done` counts those before it.
  bool run(const Block& block, std::size_t* done = nullptr);
  /// `cause` is what tried the rule, if the user asks why things happen. Otherwise it is empty.
  bool run_rule(const Rule& rule, std::string_view cause);
  /// Gives whether the event matched.
  bool run_for_one(const Trigger& trigger, const void* event, Entity self, Entity actor,
                   std::string_view cause);
  /// Runs a trigger's rule for each that still lives. Gives whether the event matched for any.
  bool run_for_crowd(const Trigger& trigger, const void* event, std::span<const Entity> selves,
                     Entity actor, std::string_view cause);
  /// Throws Fault when it does not fit.
  void store(const Signature& owner, const Argument& argument, std::byte* record);
  /// All that a block needs to go on later.
  Resume suspend(Name block);
  void warn(const Node& where, const Fault& fault);

  void resume(const Resume& waiting);
  /// Gives whether no action was refused. Throws Fault before any has run.
  bool call_script(Name id, Entity target, const Node& with, const kh::Call& caller,
                   Value* returned = nullptr);
  [[nodiscard]] bool is_enabled(Name script, bool at_first) const;

  /// What a placeholder or a key stands for, by its name alone. None when it leads nowhere.
  std::optional<Value> look_up(std::string_view path, const kh::Call& caller);
  /// The text of a key in the user's language, or else the text itself, filled in.
  std::string resolve_text(std::string_view key, const kh::Call& caller);
  [[nodiscard]] Entity actor_of(Entity given) const;

  /// False while a batch of events is heard in a world where play has switched no script.
  bool may_have_switches = true;
  Stop stop;
  Watchdog watchdog;

 private:
  /// How many entities' cells are found at once.
  static constexpr std::size_t crowd_block = 128;

  /// Gives `stop` the game's own words for that refusal, if it has any. In text/filling.cpp.
  void translate_stop(const Signature& verb, const void* arguments);
  /// Null when the frame has no cells. Number 0 gives an empty cell.
  [[nodiscard]] const kh_cell* cell_of(std::uint32_t own_field) const {
    return frame_->cells != nullptr ? frame_->cells + own_field * crowd_block : nullptr;
  }
  /// Null unless it is a constant or a whole local, which need no working out.
  [[nodiscard]] const Value* at_hand(const Expression& expression) const {
    if (expression.op == Expression::Op::constant) return &expression.constant;
    const bool is_local =
        expression.op == Expression::Op::read && expression.reference.is_whole_local();
    return is_local ? &(*frame_)[expression.reference.slot] : nullptr;
  }
  void add_slots();
  void locate(const Scope& scope, std::span<const Entity> selves);
  Value read(const Reference& reference);
  Value follow_keys(Value value, const Reference& reference);
  Write target_of(const Reference& reference, Entity self);
  Value build(const Expression& expression);
  // functions.cpp
  /// The operations from `lerp` on.
  Value apply(const Expression& expression);
  Value item_at(const Value& whole, const Value& index);
  Value join(const Value& left, const Value& right);
  Value make_range(const Expression& expression);
  /// Counts items that a rule is about to copy or make, since they are freed only after it.
  void charge(std::size_t items);
  void charge_copy(const Value& value, std::size_t depth = 0);
  /// The expression's value, which no later write to the state can change.
  Value hold(const Expression& expression);
  /// A list keeps an entity as a number. This gives back those that `within` found.
  [[nodiscard]] Value item_of(const Expression& list, const Value& item) const;
  Value floor_items(const Value& list);

  /// As `holds`, for a path and a range.
  bool holds_in_range(const Condition& condition);
  bool judge(const Condition& condition, Account* account);
  bool holds_leaf(const Condition& condition, Account* account);
  /// False when it is refused. With `result`, gives what it returned.
  bool invoke(const CallSite& site, Value* result = nullptr);
  void note_refusal(const CallSite& site, kh_status status, const kh_outcome& outcome,
                    const void* args);
  void keep_result(const CallSite& site, std::byte* record, Value* result);
  void* lay_out(const CallSite& site, RecordBuffer& buffer);
  bool store_items(const Argument& argument, std::byte* record);
  bool call_verb(const CallSite& site);
  bool run_actions(const Block& actions, std::size_t* done);
  /// Performs it, and reports a fault or a refusal.
  bool step(const Action& action);
  /// As `step`, for what a plugin wrote or led to.
  bool step_watched(const Action& action);
  bool perform(const Action& action);
  /// For a rule that runs once, or is being explained.
  bool run_with_care(const Rule& rule, std::string_view cause);
  bool increment(const Action& action);
  void assign(const Action& action);
  void assign_each(const Action& action);
  bool store_in_cells(const Action& action);
  bool for_each(const Action& action);
  bool for_each_item(const Action& action);
  void let(const Action& action);
  bool attempt(const Action& action);
  bool call(const Action& action);
  void search(const Action& action);
  void delay(const Action& action);
  void report_stop(const Action& action);
  [[nodiscard]] bool is_spent(const Rule& rule) const;
  void spend(const Rule& rule, Entity self) const;

  const kh::World& world_;
  const Content& content_;
  const Program& program_;
  Frame* frame_ = nullptr;
  std::vector<Value> slots_;  ///< A stack, of which `slots_used_` belong to frames.
  std::size_t slots_used_ = 0;
  std::size_t slots_room_ = 0;
  std::vector<Entity> selected_;  ///< A stack, as `slots_` is.
  std::vector<Write> writes_;
  std::vector<kh_cell> cells_;      ///< Of the crowd's current block. Crowds never nest.
  std::vector<kh_range> writable_;  ///< For each of its fields.
  Neighbours neighbours_;
  std::size_t attempts_ = 0;  ///< How many `try`s the running action lies in.
  std::size_t items_ = 0;  ///< That loops over lists have come to, since the outermost frame began.
  std::size_t copied_ = 0;  ///< See `charge`. Also since then.
  std::size_t call_depth_ = 0;
  std::size_t nested_verbs_ = 0;  ///< Of those that plugins led to.
  std::size_t nested_calls_ = 0;  ///< Since the outermost began.
  bool is_stop_reported_ = false;
  bool is_hearing_refusal_ = false;
  std::set<const kh_node*> warned_;

  friend class Dispatcher;
};

}  // namespace kits::game_engine
