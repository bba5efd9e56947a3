#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace kithost::documents {

/// A fault after which a document cannot be read on. Thrown by the readers, and never seen outside.
struct Refusal {
  std::string_view code;
  std::size_t offset = 0;
  std::string message;
  std::string hint;
};

[[noreturn]] inline void refuse_syntax(std::size_t offset, std::string message, std::string hint) {
  throw Refusal{"syntax", offset, std::move(message), std::move(hint)};
}

}  // namespace kithost::documents
