#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace kits::game_engine {

/// One piece of a text. Its views point into that text.
struct MessagePart {
  enum class Kind : std::uint8_t {
    words,
    placeholder,  ///< {PATH} or {PATH|FORMAT}
    plural,       ///< {PATH, plural, one {...} other {...}}, as in ICU's MessageFormat
    count,        ///< The # in a plural's form
  };
  struct Form {
    std::string_view selector;  ///< A category, or = and an integer.
    std::vector<MessagePart> parts;
  };

  Kind kind = Kind::words;
  std::string_view written;  ///< For `words`, what to show.
  std::string_view path{};
  std::optional<std::string_view> format{};
  std::vector<Form> forms{};
};

struct Message {
  std::vector<MessagePart> parts;
  /// Why a plural could not be read, or null. The text from there on is then plain words.
  const char* fault = nullptr;
};

/// Doubled braces stand for one, and any other brace that begins no placeholder for itself.
Message parse_message(std::string_view text);

/// Every placeholder and plural, those inside forms too.
std::vector<const MessagePart*> placeholders_of(const Message& message);

/// How many decimals a format such as `0` or `0.00` asks for. None for any other format.
std::optional<std::size_t> fixed_decimals(std::string_view format);

}  // namespace kits::game_engine
