#pragma once

#include <array>
#include <charconv>
#include <concepts>
#include <initializer_list>
#include <kithost/sdk/api.hpp>
#include <kithost/sdk/types.hpp>
#include <string>
#include <string_view>
#include <type_traits>

/// String formatting for messages. `kh::format("{:?} needs {} more", id, 3)` returns
/// `"oak" needs 3 more`.
///
///   {}      the next argument
///   {:?}    the next argument, in double quotes
///   {{ }}   a literal brace
///
/// An argument can be text, a character, a number, a boolean, or any type with a `text()` method,
/// such as `kh::Tile`. `game.format` and `world.format` also accept a `kh::Name`. A pattern that
/// does not match its arguments is a compile error.
namespace kh {
namespace detail {

/// A type-erased argument, so that a library contains only one copy of the formatting code.
class FormatArgument {
 public:
  FormatArgument(std::string_view text) : data_(text.data()), bits_(text.size()) {}
  FormatArgument(const char* text) : FormatArgument(std::string_view(text)) {}
  FormatArgument(const std::string& text) : FormatArgument(std::string_view(text)) {}
  FormatArgument(Text text) : FormatArgument(text.view()) {}
  FormatArgument(Name name) : bits_(name.hash()), write_(write_name) {}

  template <class T>
    requires std::is_arithmetic_v<T> || requires(const T& value) {
      { value.text() } -> std::convertible_to<std::string_view>;
    }
  FormatArgument(const T& value) : data_(&value), write_(write_value<T>) {}

  void append_to(std::string& out, const Api* api) const {
    if (write_ != nullptr) return write_(out, *this, api);
    out += std::string_view(static_cast<const char*>(data_), to_size(bits_));
  }

 private:
  static void write_name(std::string& out, const FormatArgument& self, const Api* api) {
    kh_str text{};
    api->check(api->names->text(api->context, self.bits_, &text));
    out += Text(text).view();
  }

  template <class T>
  static void write_value(std::string& out, const FormatArgument& self, const Api* /*api*/) {
    const T& value = *static_cast<const T*>(self.data_);
    if constexpr (std::is_same_v<T, bool>) {
      out += value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
      out += value;
    } else if constexpr (std::is_integral_v<T>) {
      out += std::to_string(value);
    } else if constexpr (std::is_floating_point_v<T>) {
      std::array<char, 32> digits{};
      out.append(digits.data(),
                 std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
    } else {
      out += value.text();
    }
  }

  const void* data_ = nullptr;
  std::uint64_t bits_ = 0;
  void (*write_)(std::string&, const FormatArgument&, const Api*) = nullptr;  ///< Null for text.
};

/// The number of placeholders in a pattern, or -1 if it has an unmatched brace.
constexpr int count_placeholders(std::string_view rest) {
  int count = 0;
  while (!rest.empty()) {
    std::size_t length = 1;
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      length = 2;
    } else if (rest.starts_with("{}") || rest.starts_with("{:?}")) {
      length = rest[1] == '}' ? 2 : 4;
      ++count;
    } else if (rest[0] == '{' || rest[0] == '}') {
      return -1;
    }
    rest.remove_prefix(length);
  }
  return count;
}

/// Deliberately not constexpr: calling it at compile time is an error that shows this name.
inline void the_pattern_has_a_stray_brace_or_does_not_match_its_arguments() {}

template <std::size_t Count>
struct Pattern {
  consteval Pattern(const char* pattern) : text(pattern) {
    if (count_placeholders(pattern) != static_cast<int>(Count))
      the_pattern_has_a_stray_brace_or_does_not_match_its_arguments();
  }
  const char* text;
};

/// `pattern` must already have been checked by `Pattern`.
[[gnu::noinline]] inline std::string fill_pattern(const Api* api, const char* pattern,
                                                  std::initializer_list<FormatArgument> arguments) {
  std::string out;
  const FormatArgument* next = arguments.begin();
  for (const char* at = pattern; *at != '\0'; ++at) {
    if (*at != '{' && *at != '}') {
      out += *at;
    } else if (at[1] == at[0]) {
      out += *at++;
    } else {
      const bool is_quoted = at[1] == ':';
      if (is_quoted) out += '"';
      next++->append_to(out, api);
      if (is_quoted) out += '"';
      at += is_quoted ? 3 : 1;
    }
  }
  return out;
}

struct Format {
  template <class... Args>
  [[nodiscard]] std::string operator()(Pattern<sizeof...(Args)> pattern,
                                       const Args&... args) const {
    static_assert(!(std::is_same_v<Args, Name> || ...),
                  "only the host knows a name's text: call game.format or world.format");
    return fill_pattern(nullptr, pattern.text, {FormatArgument(args)...});
  }
};

}  // namespace detail

/// An object, not a function, so that argument-dependent lookup never prefers it to a kit's own
/// `format`.
inline constexpr detail::Format format;

}  // namespace kh
