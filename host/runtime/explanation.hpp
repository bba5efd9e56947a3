#pragma once

#include <cstdint>
#include <string>

#include "documents/value.hpp"

namespace kithost {

/// A kit's account of what it decided at one place in a document.
struct Explanation {
  std::uint64_t tick = 0;
  std::string kit;
  Location location;
  std::string message;
};

/// {tick, kit, file, line, column, message}, with null for what is not known.
inline Value to_value(const Explanation& explanation) {
  const Location& location = explanation.location;
  const auto known = [](std::int64_t number) { return number != 0 ? Value(number) : Value(); };
  return Value::map({{"tick", static_cast<std::int64_t>(explanation.tick)},
                     {"kit", explanation.kit},
                     {"file", location.file ? location.file->path : Value()},
                     {"line", known(location.line)},
                     {"column", known(location.column)},
                     {"message", explanation.message}});
}

}  // namespace kithost
