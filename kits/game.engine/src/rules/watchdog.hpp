#pragma once

#include <utility>

#include "program.hpp"

namespace kits::game_engine {

/// What a plugin's script may do before it is switched off. Each is reached before the host's own
/// limit, which would stop the world. docs/rules.md lists them for users.
namespace budget {

/// In one cascade: a command, or a phase of a tick, with the events that follow.
inline constexpr std::size_t steps = 5'000'000;
inline constexpr std::size_t steps_per_instance = 64;
inline constexpr std::size_t verb_steps = 8;
inline constexpr std::size_t scanned_per_step = 32;
inline constexpr std::size_t event_bytes_per_step = 2;
inline constexpr std::size_t value_bytes_per_step = 16;

inline constexpr std::size_t item_bytes = 64;  ///< What an item of a list or map counts as.
inline constexpr std::size_t value_bytes = 8 << 20;
inline constexpr std::size_t nested_verbs = 12;

/// For a rule that has set itself off twice. Events that pile up end a loop sooner.
inline constexpr std::uint64_t rounds = 48;
inline constexpr std::uint64_t swollen_rounds = 12;
inline constexpr std::uint64_t swollen_bytes = 256 << 10;
/// For any events that follow from a plugin's action.
inline constexpr std::uint64_t last_round = 56;
inline constexpr std::uint64_t last_swollen_round = 15;

inline constexpr std::size_t scene_changes = 16;
inline constexpr std::uint64_t scene_steps = 160;
inline constexpr std::uint64_t edit_steps = 64;
inline constexpr std::uint64_t waiting_edits = 512;

inline constexpr std::size_t delays = 100'000;
inline constexpr std::size_t delays_per_instance = 4;

/// From `crowd` instances of an archetype on, a script's spawns are marked and counted.
struct Spawns {
  std::size_t crowd;
  std::size_t most;
};
inline constexpr Spawns spawns{20'000, 200'000};
inline constexpr Spawns breeding{1'000, 25'000};  ///< For spawns that lead to more of their kind.

}  // namespace budget

/// Switches off a plugin's script when it runs away, so that the game can go on.
///
/// Which scripts are off is state. All else that it counts starts anew with each cascade, or is
/// worked out from state, so a replay or a loaded save does the same at the same tick.
class Watchdog {
  /// On whose behalf the engine is working.
  struct Account {
    AuthorId author = 0;  ///< Who wrote the running action or rule, or the one that called it.
    AuthorId payer = 0;   ///< Whose steps these are: the first plugin to lead here, or a loop's.
    const Node* where = nullptr;
    const Node* payers_place = nullptr;
    std::size_t steps_before = 0;  ///< The payer's, when `author` began.
    bool is_repeat = false;        ///< Whether `author`'s rule has set itself off.
  };

 public:
  /// Nothing is charged while one lives. It is for work that depends on the user.
  class Pause {
   public:
    explicit Pause(Watchdog& owner) : owner_(owner), saved_(std::exchange(owner.now_, {})) {}
    Pause(const Pause&) = delete;
    Pause& operator=(const Pause&) = delete;
    ~Pause() { owner_.now_ = saved_; }

   private:
    Watchdog& owner_;
    Account saved_;
  };

  Watchdog(const kh::World& world, const Program& program)
      : world_(world), program_(program), tallies_(program.authors.size()) {}

  /// Reads which scripts are off, after the state has been replaced.
  void restore();

  /// False in a game where no plugin wrote a rule.
  [[nodiscard]] bool is_needed() const { return tallies_.size() > 1; }
  [[nodiscard]] bool is_off(AuthorId author) const { return tallies_[author].is_off; }
  [[nodiscard]] AuthorId payer() const { return now_.payer; }
  /// Whether what is running has just been switched off, and must end.
  [[nodiscard]] bool is_halted() const { return is_off(now_.payer) || is_off(now_.author); }

  /// Runs `body` for an event, unless the event follows from a script that has run away.
  template <class Body>
  void hear(const void* event, Body body) {
    const Account outer = now_;
    ++depth_;
    if (follow(event)) body();
    leave(outer);
  }

  /// Runs `body` as what `author` wrote at `where`, unless that is off. Gives whether it is off
  /// now.
  template <class Body>
  bool run_as(AuthorId author, const Node& where, Body body) {
    if (is_off(author)) return true;
    const Account outer = now_;
    ++depth_;
    const std::optional<std::uint64_t> outer_cause = enter(author, where);
    if (!is_off(author)) body();
    if (outer_cause) set_cause(*outer_cause);
    leave(outer);
    return is_off(author);
  }

  void charge(std::size_t steps) {
    if (now_.payer != 0) [[unlikely]]
      spend(steps);
  }
  /// For the events that the last action emitted.
  void charge_events();
  /// For a value that is about to be copied or stored.
  void charge_value(const Value& value) {
    if (now_.payer != 0) [[unlikely]]
      spend_on(value);
  }
  /// Switches off the script whose action is running, if a plugin wrote it. Gives whether one did.
  bool blame(const std::string& reason);

  // growth.cpp. Each does nothing unless a plugin has led to it.
  void note_delay(kh::Timer timer, const Resume& waiting);
  void note_spawn(Entity entity, Name archetype, Entity maker);
  bool allows_scene_change(bool is_another_queued);
  bool allows_edit();
  /// Whether scene changes have gone on so long that a hook which steers them is at fault.
  bool is_in_scene_loop();
  void stop_hook(const HookRule& rule);

 private:
  struct Tally {
    bool is_off = false;
    bool is_saved = true;
    std::uint64_t serial = 0;  ///< Of the cascade that the rest are for.
    std::size_t steps = 0;
    std::size_t most_steps = 0;
    std::optional<std::size_t> spawns;
  };

  /// One plugin's rule or action in the chain of causes that leads to an event. An event's mark is
  /// the number of its last link, counting from 1.
  struct Link {
    std::uint64_t parent;
    const Node* where;
    AuthorId author;
    AuthorId payer;
    const Node* payers_place;
  };

  kh_cascade look(const void* event = nullptr);
  void set_cause(std::uint64_t cause) const;
  bool follow(const void* event);
  /// Gives the mark to go back to, if it has set another.
  std::optional<std::uint64_t> enter(AuthorId author, const Node& where);
  void leave(const Account& outer);
  Tally& tally_of(AuthorId author);
  void spend(std::size_t steps);
  void spend_on(const Value& value);
  [[nodiscard]] std::size_t bytes_of(const Value& value) const;
  /// The running author, or else the plugin that led to the game's own rule.
  [[nodiscard]] AuthorId culprit() const { return now_.author != 0 ? now_.author : now_.payer; }
  void stop_culprit(const std::string& reason, std::string_view cure);
  void stop(AuthorId author, const Node& where, const std::string& reason, std::string_view cure);
  void save();

  // growth.cpp
  [[nodiscard]] std::size_t count_instances() const;
  template <class Visit>
  void each_delay(Visit visit) const;
  void drop_pending(AuthorId author) const;

  const kh::World& world_;
  const Program& program_;
  std::vector<Tally> tallies_;  ///< By author.
  Account now_;
  std::size_t depth_ = 0;
  bool has_unsaved_ = false;
  std::uint64_t serial_ = 0;
  std::uint64_t emitted_ = 0;  ///< The bytes of events that have been charged for.
  std::vector<Link> links_;
  std::vector<std::pair<Name, std::size_t>> crowds_;  ///< Archetypes, with their counts.
};

}  // namespace kits::game_engine
