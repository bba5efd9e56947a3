#pragma once

#include <string>
#include <string_view>

namespace kithost::documents {

/// Converts UTF-16 that starts with a byte order mark, and takes all else for UTF-8 already. The
/// mark and the line ends are kept. Damaged text stays invalid, so `check_text` can locate it.
std::string to_utf8(std::string_view bytes);

/// As `to_utf8`, but with LF line ends and no byte order mark.
std::string decode(std::string_view bytes);

/// Throws a Refusal for invalid UTF-8, a NUL, a Ctrl-Z, a conflict marker or a Markdown fence.
void check_text(std::string_view text);

}  // namespace kithost::documents
