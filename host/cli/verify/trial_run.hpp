#pragma once

#include "child.hpp"
#include "script.hpp"

namespace kithost::cli::verify {

/// A world that takes steps, and tells the guard of each.
class Run {
 public:
  /// A new world, or with `save` a loaded one. `label` tells it from others in a failure.
  Run(Guarded& guarded, std::string label, GamePtr game, std::uint64_t seed,
      std::optional<SaveData> save = {});

  Run fork(std::string label);
  /// A fork that gathers no events, and so is quicker.
  Run fork_unwatched(std::string label);
  CommandResult take(const Step& step);
  void tick(std::uint64_t count);
  /// Forgets the answer and events that it shows.
  Sight look();
  /// Those since the last `look`, each as {NAME: data}.
  [[nodiscard]] const Value& events() const { return *events_; }

  /// Tells the guard that what follows is no step of the script.
  void begin(std::string label);

  Session& world() { return world_; }

 private:
  Run(Guarded& guarded, std::string label, Session twin);
  [[nodiscard]] Watch watch() const;
  [[nodiscard]] Session make_world(GamePtr game, std::uint64_t seed,
                                   std::optional<SaveData> save) const;

  Guarded* guarded_;
  std::string label_;
  std::string answer_;
  std::shared_ptr<Value> events_ = std::make_shared<Value>(Value::list());
  Session world_;
};

/// The first few, for a message.
std::string summarise(const std::vector<Difference>& differences);

/// One kit's counts, each as {kind, name, calls, successes}.
Value counts_of(const Session& world, std::string_view kit);

}  // namespace kithost::cli::verify
