#pragma once

#include <optional>

#include "documents/diagnostics.hpp"
#include "saves/recording.hpp"
#include "saves/saves.hpp"

namespace kithost {

/// Reads a replay a line at a time, so that a long one takes little memory. It throws Error.
class ReplayReader {
 public:
  /// Reads and checks the header. The recording must outlive it.
  explicit ReplayReader(const Recording& recording);

  [[nodiscard]] const Value& header() const { return header_; }
  /// Nothing at the end of the file, or at a last line that a kill cut short.
  std::optional<Value> next();
  /// The save in the lines that follow `opening`.
  SaveData embedded_save(const Value& opening);

  /// The tick of the last line, or zero when that cannot be told.
  [[nodiscard]] std::uint64_t last_tick() const;
  /// Of the line last read.
  [[nodiscard]] Location location() const { return {file_, line_, line_ == 0 ? 0U : 1U}; }
  [[noreturn]] void report_cut() const;
  [[noreturn]] void reject(std::string_view what) const;

 private:
  /// The next line with its line end, if it has one. Of a line that is too long, only the start.
  std::string_view peek_line();

  const Recording& recording_;
  std::shared_ptr<const SourceFile> file_;
  std::string buffer_;
  std::size_t start_ = 0;     ///< Of the next line, in the buffer.
  std::uint64_t offset_ = 0;  ///< Of the buffer's end, in the recording.
  std::uint32_t line_ = 0;
  Value header_;
};

}  // namespace kithost
