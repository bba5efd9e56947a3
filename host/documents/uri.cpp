#include "documents/uri.hpp"

#include <algorithm>
#include <charconv>
#include <vector>

namespace kithost::documents {
namespace {

/// Each part keeps its punctuation, so an absent part is an empty one.
struct Parts {
  std::string_view scheme;
  std::string_view authority;
  std::string_view path;
  std::string_view query;
};

std::string_view take(std::string_view& text, std::size_t count) {
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(taken.size());
  return taken;
}

Parts split_uri(std::string_view text) {
  Parts parts;
  const std::size_t mark = text.find_first_of(":/?");
  if (mark != std::string_view::npos && text[mark] == ':') parts.scheme = take(text, mark + 1);
  if (text.starts_with("//")) parts.authority = take(text, text.find_first_of("/?", 2));
  parts.path = take(text, text.find('?'));
  parts.query = text;
  return parts;
}

std::string remove_dot_segments(std::string_view path) {
  std::string result(take(path, path.starts_with('/') ? 1 : 0));
  std::vector<std::string_view> segments;
  while (!path.empty()) {
    const std::string_view segment = take(path, std::min(path.find('/'), path.size()) + 1);
    if (segment == ".." || segment == "../") {
      if (!segments.empty()) segments.pop_back();
    } else if (segment != "." && segment != "./") {
      segments.push_back(segment);
    }
  }
  for (const std::string_view segment : segments) result += segment;
  return result;
}

std::string decode_percents(std::string_view text) {
  std::string decoded;
  for (std::size_t index = 0; index < text.size(); ++index) {
    unsigned char byte = 0;
    const char* digits = text.data() + index + 1;
    if (text[index] == '%' && index + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      index += 2;
    } else {
      decoded += text[index];
    }
  }
  return decoded;
}

}  // namespace

Uri resolve_uri(std::string_view base, std::string_view reference) {
  Parts target = split_uri(take(reference, reference.find('#')));
  const Parts origin = split_uri(base);
  std::string path(target.path);

  if (target.scheme.empty()) {
    target.scheme = origin.scheme;
    if (target.authority.empty()) {
      target.authority = origin.authority;
      if (path.empty()) {
        path = origin.path;
        if (target.query.empty()) target.query = origin.query;
      } else if (!path.starts_with('/')) {
        const bool is_bare_host = origin.path.empty() && !origin.authority.empty();
        path.insert(0, is_bare_host ? "/" : origin.path.substr(0, origin.path.rfind('/') + 1));
      }
    }
  }

  Uri uri;
  uri.resource.append(target.scheme).append(target.authority);
  uri.resource.append(remove_dot_segments(path)).append(target.query);
  if (!reference.empty()) uri.fragment = decode_percents(reference.substr(1));
  return uri;
}

}  // namespace kithost::documents
