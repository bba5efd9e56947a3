#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "documents/diagnostics.hpp"

/// What a caller that plays a game for a person gives a `Session`, and learns from it.
namespace kithost {

struct AutosaveOptions {
  /// Begins a write on another thread. When empty, the world waits for each write.
  std::function<std::future<void>(std::function<void()>)> run_in_background;
  /// If there are saves, the player is to be asked whether to continue.
  bool offers_continue = false;
  /// Nothing is autosaved until that is answered, so a world that no one chose never becomes the
  /// newest save.
  bool waits_for_answer = true;
};

struct SaveStatus {
  /// As the query `get_saves` gives it. The same pointer until it is listed again. Null when the
  /// session uses no slots.
  std::shared_ptr<const Value> saves;
  bool offers_continue = false;

  bool operator==(const SaveStatus&) const = default;
};

/// A plain sentence about a save or a load.
struct SaveMessage {
  std::string kind;  ///< "saved", "not-saved", "not-loaded" or "changed".
  std::string text;
};

struct SaveNews {
  std::vector<SaveMessage> for_player;
  Diagnostics for_author;
};

}  // namespace kithost
