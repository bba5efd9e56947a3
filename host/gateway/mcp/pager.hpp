#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "documents/value.hpp"

namespace kithost::mcp {

/// Cuts long results into pages, and keeps the latest few. So a later page agrees with the first,
/// and asking for it does nothing a second time.
class Pager {
 public:
  /// `result` has `ok` and `diagnostics`, and so has each page. A list or text goes on under its
  /// own key. Anything else that is too long goes as JSON text, under its key in `json`.
  Value first_page(Value result);
  /// Throws Error for a cursor that is not, or is no longer, a page's.
  [[nodiscard]] Value page(std::string_view cursor) const;

 private:
  std::uint64_t issued_ = 0;
  std::map<std::uint64_t, std::vector<Value>> results_;
};

}  // namespace kithost::mcp
