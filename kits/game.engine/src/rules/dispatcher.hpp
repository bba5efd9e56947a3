#pragma once

#include "interpreter.hpp"
#include "sweep.hpp"

namespace kits::game_engine {

/// Listens for the events and hooks that rules wait on, and for no others.
class Dispatcher {
 public:
  /// In `setup`.
  Dispatcher(const kh::World& world, const Program& program, Interpreter& interpreter);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  void run_tick_rules(const RuleTick& now) {
    if (tick_channel_ != nullptr) dispatch(*tick_channel_, &now);
  }

 private:
  template <class Subject>
  struct Subscription {
    Dispatcher* dispatcher;
    const Subject* subject;
  };

  struct Candidate {
    std::uint32_t rule;
    bool is_mirrored;
    std::uint32_t trigger;

    auto operator<=>(const Candidate&) const = default;
  };

  static kh_status on_events(void* user, kh_context* context, const kh_list* batch) noexcept;
  static kh_status on_hook(void* user, kh_context* context, const kh_call* call) noexcept;

  void dispatch(const Channel& channel, const void* event);
  void find_candidates(const Channel& channel, const void* event, bool is_mirrored);
  void add_candidates(const std::vector<std::uint32_t>& triggers, bool is_mirrored);
  void look_up(const Channel::Probe& probe, const void* event, bool is_mirrored);
  /// Gives whether it ran for anyone.
  bool fire(const Trigger& trigger, const void* event);
  /// Whether the rule has run for all but those that it leaves in `selves_`.
  bool sweep(const Trigger& trigger, const void* event);
  bool fire_for(const Trigger& trigger, const void* event, Entity self);
  /// Loads the current frame's slots too.
  bool matches(const Trigger& trigger, const void* record, const Node& where);
  kh_status decide(const HookRule& rule, const kh_call& call);

  const kh::World& world_;
  const Program& program_;
  Interpreter& interpreter_;
  const Channel* tick_channel_ = nullptr;
  std::deque<Subscription<Channel>> channels_;
  std::deque<Subscription<HookRule>> hooks_;
  // Listeners never nest, so one of each will do.
  std::vector<Candidate> candidates_;
  Sweeper sweeper_;
  std::vector<Entity> selves_;
  std::int64_t serial_ = 0;
};

}  // namespace kits::game_engine
