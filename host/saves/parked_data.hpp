#pragma once

#include <set>

#include "saves/carry_over.hpp"
#include "saves/saved.hpp"

namespace kithost {

/// What one of a kit's saved sections holds that has no place today. It borrows that section.
class ParkedData {
 public:
  /// Where some columns came from: the kit's state, a component or a timer.
  struct Source {
    const SavedKit::Component* component = nullptr;
    std::vector<kh_entity> entities{};  ///< One for each row. Zero for a row that is not wanted.
    const SavedKit::Timer* timer = nullptr;
    /// Whether the component or timer itself has no place, and not only some of its fields.
    bool is_whole = false;
  };
  struct Column {
    const SavedColumn* saved;
    std::vector<LostField> lost;  ///< Itself, or fields of its items.
  };

  explicit ParkedData(const SavedKit& section) : section_(section) {}

  /// Does nothing when there is nothing to keep.
  void add(Source source, std::vector<Column> columns);
  /// Adds a component or timer with all its columns.
  void add_whole(Source source);
  void add_payload() { has_payload_ = true; }

  /// Lets go of what a `migrate` has read in `described`, the traced value that it was given. Gives
  /// the entities whose lost fields it read, with zero for those of its state or timers.
  std::set<kh_entity> drop_what_was_read(const Value& described);

  /// Each as "OWNER.FIELD was TYPE and is now TYPE".
  [[nodiscard]] std::set<std::string> retyped() const;
  /// All that it holds, for a message.
  [[nodiscard]] std::set<std::string> names() const;

  /// Adds it to the state's parked sections.
  void park(const std::string& kit, State& state) const;

 private:
  struct Piece {
    Source source;
    std::vector<Column> columns;
  };

  [[nodiscard]] std::string write_section(bool is_whole) const;

  const SavedKit& section_;
  std::vector<Piece> pieces_;
  bool has_payload_ = false;
};

/// Makes a value, and all in it, note when a kit reads it.
void trace_reads(Value& value);

}  // namespace kithost
