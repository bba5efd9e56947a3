#pragma once

#include <kithost/abi/base.h>

#include <cstddef>
#include <list>
#include <string_view>
#include <vector>

#include "documents/value.hpp"

namespace kithost {

/// Memory for what lasts until the events have drained. It keeps its blocks, so a steady tick
/// allocates nothing.
class Arena {
 public:
  /// Aligned to 8.
  std::byte* allocate(std::size_t size);
  kh_str keep(std::string_view text);
  const Value& keep(Value value);

  void reset() {
    block_ = 0;
    used_ = 0;
    if (!values_.empty()) values_.clear();
  }

 private:
  std::vector<std::vector<std::byte>> blocks_;
  std::size_t block_ = 0;
  std::size_t used_ = 0;
  std::list<Value> values_;
};

}  // namespace kithost
