#pragma once

#pragma GCC visibility push(default)
#include <kithost/embed.h>
#pragma GCC visibility pop

#include <algorithm>
#include <cstring>
#include <string_view>

#include "documents/diagnostics.hpp"
#include "manifest/strings.hpp"

/// Checks of what a caller passes. Each throws BadArgument.
namespace kithost::embed {

/// An Error that is the caller's mistake, and so becomes KH_MISUSE.
class BadArgument : public Error {
 public:
  using Error::Error;
};

[[noreturn]] void reject(std::string message, std::string hint = {});

template <class T>
T& require(T* pointer, const char* name) {
  if (pointer == nullptr) reject(std::string(name) + " is null");
  return *pointer;
}

std::string_view bytes_in(const void* bytes, std::uint64_t size, const char* name);
/// It must be UTF-8, with no NUL.
std::string_view text_in(kh_str text, const char* name);
/// It may be in any encoding.
std::string_view path_in(kh_str path, const char* name);
/// Null for an empty text.
Value json_in(kh_str text, const char* name);

void check_size(std::uint64_t size, const char* name);

/// A copy, with zeros for the members that the caller's version of the struct lacks.
template <class T>
T struct_in(const T* given, const char* name) {
  T copy{};
  if (given == nullptr) return copy;
  check_size(given->size, name);
  std::memcpy(&copy, given, to_size(std::min<std::uint64_t>(given->size, sizeof(T))));
  return copy;
}

/// Fills as much as the caller's version of the struct has. `check_size` must have passed it.
template <class T>
void struct_out(T& target, T value) {
  value.size = target.size;
  std::memcpy(&target, &value, to_size(std::min<std::uint64_t>(target.size, sizeof(T))));
}

}  // namespace kithost::embed
