#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

namespace kithost {

/// Replaces a file whole or not at all, and syncs it, making its folder if need be. Throws Error.
void write_atomically(const std::filesystem::path& file, std::span<const std::string_view> pieces,
                      std::optional<std::chrono::sys_time<std::chrono::nanoseconds>> modified = {});

/// Throws the Error for a write that has just failed, with the text of errno.
[[noreturn]] void report_unwritable(const std::filesystem::path& file, std::string hint = {});

}  // namespace kithost
