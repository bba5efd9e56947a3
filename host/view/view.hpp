#pragma once

#include <memory>
#include <string_view>

#include "session/session.hpp"
#include "view/long_lists.hpp"

namespace kithost {

/// Extracts what kits show of a world, as docs/drawing.md describes it, and never changes it.
/// The session must outlive it. Without one, nothing is extracted.
class View {
 public:
  struct Update {
    /// The world was replaced, so every viewer needs `whole` again, and there are no changes.
    bool is_whole = false;
    Value changes = Value::list();
    Value events = Value::list();  ///< Those that are shown, since the last update.
    LongLists long_lists;          ///< Those that `changes` have brought into the state.
  };

  /// `keeps_lists_apart` leaves the long lists of a channel with `chunks` out of the state.
  explicit View(Session& session, bool keeps_lists_apart = false);
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  ~View();

  /// Looks at the world again, for all viewers at once. The first is whole. A stopped world stays
  /// as it was last seen. Throws Error if a kit fails.
  Update update();

  /// Has the next update ask for every channel again.
  void invalidate();

  /// The state that all viewers share, as of the last update: all but `clock` and the personal.
  [[nodiscard]] Value whole() const;
  /// What `whole` leaves out.
  [[nodiscard]] LongLists long_lists() const;

  /// `you`, and the channels that are asked on every frame. Senders with one actor share a value,
  /// which is made on first use after each update. Throws Error if a kit fails.
  std::shared_ptr<const Value> personal(std::string_view sender);

 private:
  class Extractor;
  std::unique_ptr<Extractor> extractor_;
};

/// Appends to the list `changes` those that turn one value into the other. `path` leads to both.
void add_changes(const Value& before, const Value& after, Value& changes,
                 const Value& path = Value::list());

}  // namespace kithost
