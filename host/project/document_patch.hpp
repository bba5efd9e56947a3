#pragma once

#include <span>
#include <string>
#include <vector>

#include "project/plugins.hpp"

namespace kithost {

/// Gives a value, and all that is in it, one location.
void relocate(Value& value, const Location& location);

/// The keys of an RFC 6901 pointer. Throws Error, at the value.
std::vector<std::string> pointer_keys(const Value& pointer);
std::string to_pointer(std::span<const std::string> keys);

/// Changes one document, and notes in its history each value that is lost. What it writes has the
/// location of the patch.
class DocumentPatch {
 public:
  DocumentPatch(Value& document, std::vector<PatchHistory::Loss>& losses)
      : document_(document), losses_(losses) {}

  /// RFC 7396.
  void merge(const Value& patch) { merge(document_, patch, false); }
  /// As `merge`, but a list is added to the end of the list that is there.
  void join(const Value& part) { merge(document_, part, true); }
  /// RFC 6902. Gives the `test` that fails, and then changes nothing; else null. Throws Error.
  const Value* apply(const Value& operations);

  /// The paths that it gave a value where there was none.
  std::vector<std::pair<std::vector<std::string>, Location>> additions;

 private:
  using Path = std::vector<std::string>;

  void merge(Value& target, const Value& patch, bool joins_lists);
  /// False when it is a `test` that fails.
  bool apply_one(const Value& operation);
  Value& existing(std::span<const std::string> path, const Value& pointer);
  void add(Path path, Value value, const Value& pointer);
  Value remove(const Path& path, const Value& pointer);
  void overwrite(const Path& path, Value& target, Value value);
  void renumber(const Path& item, int by);

  Value& document_;
  std::vector<PatchHistory::Loss>& losses_;
  Path path_;  ///< Where `merge` is.
};

}  // namespace kithost
