#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>
#include <limits>

#include "documents/numbers.hpp"
#include "documents/readers.hpp"
#include "documents/refusal.hpp"
#include "documents/tree_builder.hpp"
#include "documents/unicode.hpp"

namespace kithost::documents {
namespace {

using Json = nlohmann::json;

/// Tells how far the parser has read, which its events do not.
class CountingIterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  CountingIterator(std::string_view::iterator position, std::size_t& count)
      : position_(position), count_(&count) {}

  reference operator*() const { return *position_; }
  CountingIterator& operator++() {
    ++position_;
    ++*count_;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return position_ == other.position_; }

 private:
  std::string_view::iterator position_;
  std::size_t* count_;
};

class JsonReader final : public nlohmann::json_sax<Json> {
 public:
  JsonReader(const TextIndex& index, Diagnostics& diagnostics)
      : text_(index.text()), builder_(index, diagnostics) {}

  Value read() {
    if (skip(" \t\n", token_end_) < text_.size()) {
      Json::sax_parse(CountingIterator(text_.begin(), consumed_),
                      CountingIterator(text_.end(), consumed_), this);
    }
    return builder_.finish();
  }

  bool null() override { return add_scalar({}); }
  bool boolean(bool value) override { return add_scalar(value); }
  bool string(string_t& text) override { return add_scalar(std::move(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool number_integer(number_integer_t value) override { return add_number(std::int64_t{value}); }
  bool number_unsigned(number_unsigned_t value) override {
    if (value > std::numeric_limits<std::int64_t>::max()) {
      return add_number(static_cast<double>(value));
    }
    return add_number(static_cast<std::int64_t>(value));
  }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    // The library's own conversion goes through the C locale.
    return add_number(parse_real(number_token()).value_or(value));
  }

  bool start_object(std::size_t /*size*/) override {
    builder_.open_map(token_start());
    return end_token(no_separator);
  }
  bool start_array(std::size_t /*size*/) override {
    builder_.open_list(token_start());
    return end_token(no_separator);
  }
  bool key(string_t& text) override {
    builder_.add_key(std::move(text), token_start());
    return end_token(':');
  }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    builder_.close();
    return end_token(',');
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr int number_overflow = 406;
    if (error.id == number_overflow) {
      throw Refusal{"bad-number", token_start(),
                    fmt::format("the number {} is too large", quoted(number_token())),
                    "use a smaller number, or put it in quotes if it is text"};
    }
    refuse_next_token();
  }

 private:
  static constexpr char no_separator = '\0';

  [[nodiscard]] std::size_t skip(std::string_view letters, std::size_t from) const {
    return std::min(text_.find_first_not_of(letters, from), text_.size());
  }
  [[nodiscard]] char at(std::size_t offset) const {
    return offset < text_.size() ? text_[offset] : '\0';
  }
  [[nodiscard]] std::size_t token_start() const { return skip(" \t\n,:", token_end_); }
  [[nodiscard]] std::string_view number_token() const {
    const std::size_t start = token_start();
    return text_.substr(start, std::min(skip("+-.0123456789eE", start), consumed_) - start);
  }

  bool end_token(char separator) {
    token_end_ = consumed_;
    separator_ = separator;
    return true;
  }

  bool add_scalar(Value value) {
    builder_.add_scalar(std::move(value), token_start(), 0);
    return end_token(',');
  }

  bool add_number(Value value) {
    // The parser has looked one character past the number.
    const std::size_t start = token_start();
    const std::string_view token = number_token();
    if (token.starts_with("0") || token.starts_with("-0")) {
      if (is_digit(at(start + token.find('0') + 1))) refuse_number(start);
    }
    add_scalar(std::move(value));
    token_end_ = start + token.size();
    return true;
  }

  /// The library speaks of tokens and grammar, so the fault is worked out afresh from the text.
  [[noreturn]] void refuse_next_token() const {
    const std::size_t first = skip(" \t\n", token_end_);
    const bool inside = builder_.depth() > 0;
    const bool separated = inside && separator_ != no_separator && at(first) == separator_;
    const std::size_t offset = separated ? skip(" \t\n", first + 1) : first;
    const char found = at(offset);
    const char closer = builder_.in_map() ? '}' : ']';

    if (found == '/' || found == '#') {
      refuse_syntax(offset, "JSON has no comments",
                    "remove the comment, or write the file as YAML, which has them");
    }
    if (!inside && builder_.has_root()) {
      refuse_syntax(offset, "there is more text after the end of the value",
                    "remove it, or look for a bracket that closes too early");
    }
    if (inside && offset == text_.size()) {
      refuse_syntax(builder_.open_offset(), "this bracket is never closed",
                    fmt::format("add the missing {}; the file may have been cut short", closer));
    }
    if (separator_ == ':' && !separated) {
      refuse_syntax(offset, "a colon is missing after the key", R"(write "key": value)");
    }
    if (inside && (found == ']' || found == '}')) {
      if (separator_ == ':') refuse_value(offset);
      if (separated) {
        refuse_syntax(first, "JSON allows no comma after the last entry", "remove this comma");
      }
      refuse_syntax(offset, "this bracket does not match the one that is open",
                    fmt::format("close that one first, with {}", closer));
    }
    if (separator_ == ',' && !separated) {
      refuse_syntax(offset, "a comma is missing before this",
                    R"(put a comma between entries; inside text, write a quote as \")");
    }
    refuse_value(offset);
  }

  [[noreturn]] void refuse_value(std::size_t offset) const {
    const char found = at(offset);
    if (found == '"') refuse_text(offset);
    if (found == ',' || found == ']' || found == '}') {
      refuse_syntax(offset, "a value is missing before this", "add one, or remove what is extra");
    }
    const std::string_view word =
        text_.substr(offset, text_.find_first_of(" \t\n,:]}", offset + 1) - offset);
    if (builder_.expects_key() || found == '\'') {
      refuse_syntax(offset,
                    fmt::format("JSON needs straight double quotes around {}", quoted(word)),
                    R"(write keys and text like "this")");
    }
    if (is_digit(found) || found == '-' || found == '+' || found == '.') refuse_number(offset);
    refuse_syntax(offset, fmt::format("{} is not a JSON value", quoted(word)),
                  "put text in straight double quotes; true, false and null are in lower case");
  }

  [[noreturn]] static void refuse_number(std::size_t offset) {
    refuse_syntax(offset, "this is not a number that JSON can read",
                  "write numbers like 7, -0.5 or 1e6, with no leading zero or plus sign");
  }

  [[noreturn]] void refuse_text(std::size_t quote) const {
    const std::size_t last = consumed_ - 1;
    if (at(last) == '\n' || consumed_ == text_.size()) {
      refuse_syntax(quote, "this quote is not closed on its line",
                    R"(add the closing quote; inside text, write a line break as \n)");
    }
    if (static_cast<unsigned char>(at(last)) < 0x20) {
      refuse_syntax(last, "JSON text cannot hold a tab or other control character",
                    R"(remove it, or write an escape such as \t)");
    }
    refuse_syntax(std::min(text_.rfind('\\', last - 1), last), "this is not a valid escape",
                  R"(write a backslash as \\, and a character by its code as \u00e9)");
  }

  std::string_view text_;
  TreeBuilder builder_;
  std::size_t consumed_ = 0;
  std::size_t token_end_ = 0;
  char separator_ = no_separator;  ///< What must come before the next key or value.
};

}  // namespace

Value read_json(const TextIndex& index, Diagnostics& diagnostics) {
  return JsonReader(index, diagnostics).read();
}

}  // namespace kithost::documents
