#pragma once

#include <optional>

#include "manifest/catalog.hpp"

/// What a kit's `moddable` lets a plugin do. Each gives nothing when it may, and else the fault,
/// which has no location yet. A plugin may do anything with its own.
namespace kithost {

std::optional<Diagnostic> forbidden_use(const Catalog& catalog, std::string_view plugin,
                                        const Declaration& declaration);

/// An empty key stands for the whole config.
std::optional<Diagnostic> forbidden_config(std::string_view plugin, const Manifest& kit,
                                           std::string_view key);

}  // namespace kithost
