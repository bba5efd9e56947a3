#pragma once

#include <optional>

#include "documents/diagnostics.hpp"
#include "saves/saves.hpp"

namespace kithost {

/// Reads a replay a line at a time, so that a long one takes little memory. It throws Error.
class ReplayReader {
 public:
  /// Reads and checks the header.
  explicit ReplayReader(const SaveData& recording);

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
  std::shared_ptr<const SourceFile> file_;
  std::string_view rest_;
  std::uint32_t line_ = 0;
  Value header_;
};

}  // namespace kithost
