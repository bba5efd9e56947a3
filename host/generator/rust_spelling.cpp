#include "rust_spelling.hpp"

#include <fmt/format.h>
#include <kithost/abi/names.h>

namespace kithost::generator {
namespace {

constexpr std::string_view rust_keywords =
    " _ Self abstract as async await become box break const continue crate do dyn else enum extern "
    "false final fn for gen if impl in let loop macro match mod move mut override priv pub ref "
    "return self static struct super trait true try type typeof unsafe unsized use virtual where "
    "while yield ";

std::string lower_words(std::string_view name) {
  const auto is_small = [](char c) { return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9'); };
  std::string words = name.empty() || (name[0] >= '0' && name[0] <= '9') ? "_" : "";
  char before = '_';
  for (const char c : name) {
    const bool is_capital = c >= 'A' && c <= 'Z';
    if (is_capital && is_small(before)) words += '_';
    words += is_capital ? static_cast<char>(c - 'A' + 'a') : is_small(c) ? c : '_';
    before = c;
  }
  return words == "_" ? "__" : words;
}

}  // namespace

bool is_rust_keyword(std::string_view word) {
  return rust_keywords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

std::string snake_case(std::string_view name) {
  const std::string words = lower_words(name);
  return is_rust_keyword(words) ? words + "_" : words;
}

std::string rust_constant(std::string_view name) { return upper_case(lower_words(name)); }

std::string rust_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const auto byte = static_cast<std::uint8_t>(c);
    const bool is_plain = byte >= ' ' && c != '"' && c != '\\';
    literal += is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
  }
  return literal + "\"";
}

std::string rust_hash(std::string_view text) {
  return fmt::format("{:#x}", kh_hash_name({text.data(), text.size()}));
}

std::string rust_number(const Field& field) {
  const Value& value = field.default_value;
  if (field.type == KH_TYPE_BOOL) return value.as_bool() ? "true" : "false";
  if (!is_real(field.type)) return std::to_string(value.as_integer());
  return fmt::format("{}f64 as {}", value.as_real(), type_name(field.type));
}

std::string rust_imports(const Model& model) {
  std::string table;
  for (const Declaration* each : model.imports) {
    table += fmt::format(
        "    kh_import {{ kind: {} as u64, kit: kh_text({}), name: kh_text({}), "
        "layout: kh_text({}) }},\n",
        kind_constant(each->kind), rust_string(each->kit), rust_string(each->name),
        rust_string(model.layout_of(*each)));
  }
  return table;
}

}  // namespace kithost::generator
