#pragma once

#include "runtime/world.hpp"
#include "saves/parked_data.hpp"

namespace kithost {

/// Reads one of a kit's saved sections into a world whose entities have been placed.
///
/// The kit's own section is read first. Its parked sections follow, newest first, and fill only
/// what no section before them has. The world's `update` keeps track of that.
class SectionReader {
 public:
  enum class Role : std::uint8_t { own, parked_whole, parked_fields };

  SectionReader(World& world, std::uint32_t kit, const SavedKit& section, Role role)
      : world_(world),
        state_(world.state),
        kit_(kit),
        section_(section),
        role_(role),
        rest_(section) {}

  /// Gives what has no place.
  ParkedData read() &&;

 private:
  using Columns = std::vector<ParkedData::Column>;

  /// Calls `use` for each column that has a field to fill, and gives the columns to keep.
  template <class Use>
  Columns match(const SavedColumns& saved, const RecordType& type, Use use);
  [[nodiscard]] bool is_filled(const Field& field) const;
  void note_filled(const FieldMatch& match);

  void read_state();
  void read_payload();
  void read_component(const Handles& entities, const SavedKit::Component& saved);
  /// Gives the entities that are to get the saved values, with zero in place of the others.
  std::vector<kh_entity> give_back(const Handles& entities, const SavedKit::Component& saved,
                                   std::uint32_t component);
  [[nodiscard]] std::vector<kh_entity> living(const Handles& entities) const;
  [[nodiscard]] bool lie_together(const Handles& entities) const;
  void read_timers();
  Columns read_into(const SavedColumns& saved, Record& record);
  void write_cell(const FieldMatch& match, std::size_t row, std::byte* cell);
  /// The list as it is now, with the returning fields of its items filled in. It is borrowed.
  kh_list with_item_fields(const FieldMatch& match, std::size_t row, const kh_list& now);

  World& world_;
  State& state_;
  std::uint32_t kit_;
  const SavedKit& section_;
  Role role_;
  ParkedData rest_;
  std::set<const Field*> filled_;  ///< By this section.
  Arena scratch_;
};

}  // namespace kithost
