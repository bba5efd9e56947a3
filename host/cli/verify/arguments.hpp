#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "session/session.hpp"

namespace kithost::cli::verify {

/// The standard's distributions differ between libraries, and a seed must mean one script.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::uint64_t below(std::uint64_t bound) { return bits() % bound; }
  bool one_in(std::uint64_t count) { return below(count) == 0; }
  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

/// Makes up commands that fit their schemas, from boundaries and from what a game really holds.
class CommandMaker {
 public:
  CommandMaker(const Project& project, Dice& dice);

  /// Learns the texts, keys and numbers in a value that was found under `key`.
  void learn(std::string_view key, const Value& value);
  /// Learns the entities, scenes, paths and state of a world.
  void look_at(const Session& world);
  /// Later commands will often be near these arguments.
  void note_success(const Declaration& callee, const Value& args);

  /// Nothing when no arguments were found that fit.
  std::optional<Command> make(const Declaration& callee);
  /// Nothing when no value was found that fits. `source` is the schema as it is written.
  std::optional<Value> make_fitting(const Schema& schema, const Value& source, std::string_view key,
                                    const Manifest& kit);

 private:
  /// Distinct values, in the order first seen.
  struct Pool {
    void add(const Value& value);

    std::vector<Value> values;
    std::set<std::string> seen;
  };

  /// Where in a field's schema a value is wanted.
  struct Spot {
    const Manifest& kit;
    const Value& root;
    std::string_view key;
    int depth = 0;

    [[nodiscard]] Spot inside(std::string_view its_key) const {
      return {kit, root, its_key, depth + 1};
    }
  };

  /// Takes each {VERB: ARGUMENTS} in content for a success, since some arguments cannot be guessed.
  void learn_calls(const Value& value);
  void learn_paths(const std::string& prefix, const Value& value);
  [[nodiscard]] bool fits(const Schema& schema, const Value& value, const Manifest& kit) const;
  void make_plain(const RecordType& record, Value& args);
  std::optional<Value> make_field(const Field& field, const Manifest& kit);

  Value make_value(const Value& schema, const Spot& spot);
  Value make_of_type(std::string_view type, const Value& schema, const Spot& spot);
  Value make_integer(const Value& schema);
  Value make_real(const Value& schema);
  Value make_text(const Value& schema);
  Value make_reference(std::string_view kind, const Manifest& kit);
  Value make_entity();
  Value make_list(const Value& schema, const Spot& spot);
  Value make_map(const Value& schema, const Spot& spot);

  const Project& project_;
  Dice& dice_;
  Pool texts_;
  Pool numbers_;
  std::map<std::string, Pool, std::less<>> by_key_;
  Pool ever_alive_;
  std::vector<Value> alive_;  ///< Handles and names.
  /// By qualified name, since callees come from another reading of the game.
  std::map<std::string, Pool> successes_;
  std::set<std::string> proven_;  ///< Those that have really succeeded.
};

}  // namespace kithost::cli::verify
