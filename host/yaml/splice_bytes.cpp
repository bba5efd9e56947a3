#include "documents/encoding.hpp"
#include "documents/unicode.hpp"
#include "yaml/splices.hpp"

namespace kithost::documents {
namespace {

/// The size of what decodes to one byte at `offset`.
std::size_t stored_size(std::string_view file, std::size_t offset) {
  return file.substr(offset).starts_with("\r\n") ? 2 : 1;
}

std::string_view commonest_line_end(std::string_view file) {
  std::size_t crlf = 0;
  std::size_t lf = 0;
  std::size_t cr = 0;
  for (std::size_t at = 0; at < file.size(); at += stored_size(file, at)) {
    if (file[at] == '\n') ++lf;
    if (file[at] == '\r') ++(stored_size(file, at) == 2 ? crlf : cr);
  }
  if (crlf > 0 && crlf >= lf && crlf >= cr) return "\r\n";
  return cr > lf ? "\r" : "\n";
}

}  // namespace

std::string splice_bytes(std::string_view bytes, const std::vector<Splice>& splices) {
  const std::string file = to_utf8(bytes);
  const std::string_view new_line = commonest_line_end(file);

  std::size_t in_text = 0;
  std::size_t in_file = skip_byte_order_marks(file);
  const auto advance_to = [&](std::size_t offset) {
    for (; in_text < offset && in_file < file.size(); ++in_text) {
      in_file += stored_size(file, in_file);
    }
    return in_file;
  };

  std::string result;
  std::size_t kept_from = 0;
  for (const Splice& splice : splices) {
    result.append(file, kept_from, advance_to(splice.old.begin) - kept_from);
    for (const char& letter : splice.text) {
      result += letter == '\n' ? new_line : std::string_view(&letter, 1);
    }
    kept_from = advance_to(splice.old.end);
  }
  return result.append(file, kept_from);
}

}  // namespace kithost::documents
