#include "embed/arguments.hpp"

#include <fmt/core.h>

#include "documents/documents.hpp"

namespace kithost::embed {

void reject(std::string message, std::string hint) {
  throw BadArgument("bad-argument", {}, std::move(message), std::move(hint));
}

std::string_view bytes_in(const void* bytes, std::uint64_t size, const char* name) {
  if (bytes == nullptr && size != 0) reject(fmt::format("{} is null, but has a size", name));
  if (size > PTRDIFF_MAX) reject(fmt::format("{} has an impossible size", name));
  return {static_cast<const char*>(bytes), to_size(size)};
}

std::string_view path_in(kh_str path, const char* name) {
  const std::string_view bytes = bytes_in(path.data, path.size, name);
  if (bytes.find('\0') != std::string_view::npos)
    reject(fmt::format("{} holds a NUL", name), "a size does not count the NUL at the end");
  return bytes;
}

std::string_view text_in(kh_str text, const char* name) {
  const std::string_view bytes = path_in(text, name);
  if (!is_utf8(bytes)) reject(fmt::format("{} is not UTF-8", name));
  return bytes;
}

Value json_in(kh_str text, const char* name) {
  if (text.size == 0) return {};
  Diagnostics faults;
  std::optional<Value> value = parse_json(text_in(text, name), fmt::format("<{}>", name), faults);
  if (!value) throw BadArgument(faults);
  return std::move(*value);
}

void check_size(std::uint64_t size, const char* name) {
  constexpr std::uint64_t word = sizeof(std::uint64_t);
  constexpr std::uint64_t largest = 4096;
  if (size < word || size > largest || size % word != 0)
    reject(fmt::format("{} has the size {}", name, size), "set its `size` to sizeof the struct");
}

}  // namespace kithost::embed
