#pragma once

#include <string>
#include <string_view>

namespace kithost::documents {

/// Stands in for "?" in a plain scalar between brackets, where yaml-cpp would end the scalar.
inline constexpr char hidden_question_mark = '\x01';

/// Goes over the tokens before yaml-cpp does, and throws a Refusal for what that library would
/// misread silently or buffer without bound. For example, it accepts an unclosed quote, drops text
/// after a value, and reads `b:2` as a key with no value.
///
/// Returns the text to parse. Valid forms that the library trips on are respelled in it, and every
/// offset is kept.
std::string screen_yaml(std::string_view text);

}  // namespace kithost::documents
