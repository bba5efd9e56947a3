#pragma once

#include <string>
#include <string_view>

namespace kithost::documents {

/// Gives UTF-8 with LF line ends, and no byte order mark or closing Ctrl-Z. What cannot be decoded
/// stays invalid, so that `check_text` can say where it is.
std::string decode(std::string_view bytes);

/// Throws a Refusal for invalid UTF-8, a NUL, a merge's conflict marker or a Markdown fence.
void check_text(std::string_view text);

}  // namespace kithost::documents
