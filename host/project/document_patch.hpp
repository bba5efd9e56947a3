#pragma once

#include <span>
#include <string>
#include <vector>

#include "project/json_pointer.hpp"
#include "project/plugins.hpp"

namespace kithost {

/// Gives a value, and all that is in it, one location.
void relocate(Value& value, const Location& location);

/// Changes one document, and notes in its history each value that is lost. What it writes has the
/// location of the patch.
class DocumentPatch {
 public:
  using Path = std::vector<std::string>;
  /// Whether a place is in another plugin, which this patch's author may know nothing of.
  using IsRival = std::function<bool(const Location&)>;

  /// An item was added to a list or removed from it, so the indexes from there on mean others.
  struct Shift {
    Path item;
    Location by;
    bool is_removal = false;
  };
  /// An index in this patch that a rival has shifted.
  struct ShiftedIndex {
    Path item;
    Location pointer;
    Shift shift;
  };
  /// An operation that cannot go on: a `test` that fails, or one whose place a rival has removed.
  struct Halt {
    const Value* operation = nullptr;
    std::optional<Location> remover;
  };

  DocumentPatch(Value& document, std::vector<PatchHistory::Loss>& losses,
                std::vector<Shift>& shifts, IsRival is_rival)
      : document_(document), losses_(losses), shifts_(shifts), is_rival_(std::move(is_rival)) {}

  /// RFC 7396.
  void merge(const Value& patch) { merge(document_, patch, false); }
  /// As `merge`, but a list is added to the end of the list that is there.
  void join(const Value& part) { merge(document_, part, true); }
  /// RFC 6902. When it halts, it has changed nothing. Throws Error.
  std::optional<Halt> apply(const Value& operations);

  /// The paths that it gave a value where there was none.
  std::vector<std::pair<Path, Location>> additions;
  std::vector<ShiftedIndex> shifted;

 private:
  enum class Use : std::uint8_t { test, add, change };

  void merge(Value& target, const Value& patch, bool joins_lists);
  /// False when it is a `test` that fails.
  bool apply_one(const Value& operation);
  /// With an index in place of each selector that matches.
  Path resolve(const Value& pointer, Use use);
  void note_shift(std::span<const std::string> item, const Value& pointer);
  void halt_if_removed(const Value& parent, std::span<const std::string> path) const;
  Value& existing(std::span<const std::string> path, const Value& pointer);
  void add(Path path, Value value, const Value& pointer);
  Value remove(const Path& path, const Value& pointer);
  void overwrite(const Path& path, Value& target, Value value);
  void renumber(const Path& item, int by);

  Value& document_;
  std::vector<PatchHistory::Loss>& losses_;
  std::vector<Shift>& shifts_;
  IsRival is_rival_;
  Path path_;  ///< Where `merge` is.
  std::vector<Path> tested_;
};

}  // namespace kithost
