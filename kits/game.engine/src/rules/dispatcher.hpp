#pragma once

#include "interpreter.hpp"

namespace kits::game_engine {

/// Listens for the events and hooks that rules wait on, and for no others.
class Dispatcher {
 public:
  /// In `setup`.
  Dispatcher(const kh::World& world, const Program& program, Interpreter& interpreter);
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;

  void run_tick_rules(const RuleTick& now) {
    if (tick_channel_ == nullptr) return;
    is_explaining_ = world_.is_explaining();
    dispatch(*tick_channel_, &now);
  }

 private:
  template <class Subject>
  struct Subscription {
    Dispatcher* dispatcher;
    const Subject* subject;
  };

  static kh_status on_events(void* user, kh_context* context, const kh_list* batch) noexcept;
  static kh_status on_hook(void* user, kh_context* context, const kh_call* call) noexcept;

  void hear(const Channel& channel, const kh_list& batch);
  void dispatch(const Channel& channel, const void* event);
  void dispatch_by_index(const Channel& channel, const void* event);
  void try_candidates(std::span<const Candidate> candidates, const void* event,
                      const void* mirrored);
  void find_candidates(const Channel& channel, const void* event, bool is_mirrored);
  void add_candidate(std::uint32_t index, bool is_mirrored);
  void look_up(const Channel::Probe& probe, const void* event, bool is_mirrored);
  /// Gives whether it ran for anyone.
  bool fire(const Trigger& trigger, const void* event);
  bool fire_for_selves(const Trigger& trigger, const void* event);
  bool fire_for(const Trigger& trigger, const void* event, Entity self);
  /// As `Interpreter::run_rule` takes it.
  [[nodiscard]] std::string_view cause_of(const Trigger& trigger) const {
    return is_explaining_ ? trigger.event.name() : std::string_view();
  }
  kh_status decide(const HookRule& rule, const kh_call& call);

  const kh::World& world_;
  const Program& program_;
  Interpreter& interpreter_;
  const Channel* tick_channel_ = nullptr;
  const Channel* refusals_ = nullptr;
  std::deque<Subscription<Channel>> channels_;
  std::deque<Subscription<HookRule>> hooks_;
  // Listeners never nest, so one of each will do.
  std::vector<Candidate> candidates_;
  std::vector<Entity> selves_;
  std::int64_t serial_ = 0;
  bool is_explaining_ = false;
};

}  // namespace kits::game_engine
