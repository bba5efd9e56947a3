#include "documents/parsing.hpp"

#include <fmt/core.h>

#include <utility>

#include "documents/documents.hpp"
#include "documents/encoding.hpp"
#include "documents/refusal.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

std::shared_ptr<const SourceFile> make_source(std::string path, std::string_view bytes) {
  return std::make_shared<const SourceFile>(SourceFile{std::move(path), decode(bytes)});
}

std::optional<Value> parse_text(Reader reader, const TextIndex& index, Diagnostics& diagnostics) {
  const std::size_t errors_before = diagnostics.error_count();
  try {
    check_text(index.text());
    Value value = reader(index, diagnostics);
    if (diagnostics.error_count() == errors_before) return value;
  } catch (const Refusal& refusal) {
    diagnostics.error(refusal.code, index.locate(refusal.offset), refusal.message, refusal.hint);
  }
  return std::nullopt;
}

/// One value spread over many lines would otherwise give a puzzling fault on each.
bool opens_spread_value(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  const std::size_t last = line.find_last_not_of(" \t");
  if (first == last) return line[first] == '[' || line[first] == '{';
  return line[first] == '[' && line[last] == ',' && line.find(']') == std::string_view::npos;
}

}  // namespace

bool fits(std::uintmax_t size, const InputRules& rules, const Location& location,
          Diagnostics& diagnostics) {
  if (size <= rules.most_bytes) return true;
  diagnostics.error("limit-exceeded", location,
                    fmt::format("this is larger than the limit of {} MiB for {}",
                                rules.most_bytes / limits::mebibyte, rules.name),
                    "split it into smaller parts");
  return false;
}

std::optional<Value> parse_with(Reader reader, std::string_view bytes, std::string shown_path,
                                Diagnostics& diagnostics) {
  if (!fits(bytes.size(), document_rules, Location::of_path(shown_path), diagnostics)) {
    return std::nullopt;
  }
  const auto source = make_source(std::move(shown_path), bytes);
  return parse_text(reader, {source, source->text}, diagnostics);
}

}  // namespace kithost::documents

namespace kithost {

std::shared_ptr<const SourceFile> decode_text(std::string_view bytes, std::string shown_path,
                                              Diagnostics& diagnostics) {
  auto source = documents::make_source(std::move(shown_path), bytes);
  try {
    documents::check_text(source->text);
    return source;
  } catch (const documents::Refusal& refusal) {
    diagnostics.error(refusal.code,
                      documents::TextIndex(source, source->text).locate(refusal.offset),
                      refusal.message, refusal.hint);
    return nullptr;
  }
}

std::optional<Value> parse_json(std::string_view bytes, std::string shown_path,
                                Diagnostics& diagnostics) {
  return documents::parse_with(documents::read_json, bytes, std::move(shown_path), diagnostics);
}

std::vector<Value> parse_json_lines(std::string_view bytes, std::string shown_path,
                                    Diagnostics& diagnostics) {
  if (!fits(bytes.size(), documents::json_lines_rules, Location::of_path(shown_path), diagnostics))
    return {};
  const auto source = documents::make_source(std::move(shown_path), bytes);
  const std::string_view text = source->text;

  std::vector<Value> values;
  std::uint32_t number = 0;
  bool is_first = true;
  for (std::size_t start = 0; start < text.size();) {
    std::string_view line = text.substr(start, text.find('\n', start) - start);
    start += line.size() + 1;
    ++number;
    // Files that were joined keep their marks.
    if (line.starts_with(documents::byte_order_mark)) {
      line.remove_prefix(documents::byte_order_mark.size());
    }
    if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
    if (std::exchange(is_first, false) && documents::opens_spread_value(line)) {
      diagnostics.error("syntax", {source, number, 1}, "this value goes on over several lines",
                        "JSON Lines has one whole value on each line, with no brackets around "
                        "the lines and no commas between them");
      return {};
    }
    if (!fits(line.size(), documents::document_rules, {source, number, 1}, diagnostics)) continue;
    if (std::optional<Value> value =
            documents::parse_text(documents::read_json, {source, line, number}, diagnostics)) {
      values.push_back(std::move(*value));
    }
  }
  return values;
}

}  // namespace kithost
