#include "documents/text_index.hpp"

#include <algorithm>

#include "documents/unicode.hpp"

namespace kithost::documents {

void TextIndex::Position::pass(char byte) {
  if (byte == '\n') {
    ++line;
    column = 1;
  } else if (!is_continuation(byte)) {
    ++column;
  }
}

TextIndex::TextIndex(std::shared_ptr<const SourceFile> file, std::string_view text,
                     std::uint32_t first_line)
    : file_(std::move(file)), text_(text) {
  Position position{first_line, 1};
  checkpoints_.reserve(text.size() / stride + 1);
  for (std::size_t start = 0; start <= text.size(); start += stride) {
    checkpoints_.push_back(position);
    for (const char byte : text.substr(start, stride)) position.pass(byte);
  }
}

Location TextIndex::locate(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  Position position = checkpoints_[offset / stride];
  for (const char byte : text_.substr(offset - offset % stride, offset % stride)) {
    position.pass(byte);
  }
  return {file_, position.line, position.column};
}

std::optional<std::size_t> TextIndex::offset_of(std::uint32_t line, std::uint32_t column) const {
  const Position wanted{line, column};
  auto checkpoint = std::lower_bound(checkpoints_.begin(), checkpoints_.end(), wanted);
  if (checkpoint != checkpoints_.begin()) --checkpoint;

  Position position = *checkpoint;
  std::size_t offset = static_cast<std::size_t>(checkpoint - checkpoints_.begin()) * stride;
  for (; offset < text_.size(); ++offset) {
    const char byte = text_[offset];
    const bool reached = position.column >= column && !is_continuation(byte);
    if (position.line == line && (reached || byte == '\n')) break;
    position.pass(byte);
  }
  if (position.line != line) return std::nullopt;
  return offset;
}

}  // namespace kithost::documents
