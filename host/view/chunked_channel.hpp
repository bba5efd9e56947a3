#pragma once

#include <map>
#include <set>

#include "session/stepper.hpp"
#include "view/long_lists.hpp"

namespace kithost {

/// The long lists of a channel that has `chunks`. It reads them once for each scene, and after that
/// only the parts that events tell of.
class ChunkedChannel {
 public:
  ChunkedChannel(Stepper& stepper, const Manifest& kit, const Member& channel);

  /// False for an event, by its qualified name, that is not about a part of the lists.
  bool hear(const std::string& event, const Value& data);

  /// `outlines` is the channel as it is now, and `changes` from `first` on say how it came to be.
  /// Adds the lists' own changes to them, and to `added` each list that must be sent whole.
  void update(const Value& outlines, Value& changes, std::size_t first, LongLists& added);
  void list_all(LongLists& lists) const;

 private:
  struct Scene {
    kh_entity entity = 0;
    std::vector<std::shared_ptr<LongList>> lists;
    std::vector<Value> heard;  ///< The arguments for each part to read again.
    bool is_stale = false;     ///< So much was heard that all of it is read again.
  };

  [[nodiscard]] kh_entity entity_of(std::string_view scene) const;
  /// Without `changes` the lists may grow. Each gives false when a part does not fit them.
  bool read_all(const std::string& id, Scene& scene, Value* changes);
  bool write_parts(const std::string& id, Scene& scene, const Value& parts, Value* changes) const;
  bool read_changes(const std::string& id, Scene& scene, Value& changes);
  Value ask(Value args);

  Stepper& stepper_;
  std::string name_;
  const Declaration* query_;
  std::set<std::string> events_;
  std::map<std::string, Scene, std::less<>> scenes_;
};

}  // namespace kithost
