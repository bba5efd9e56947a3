#pragma once

#include <kithost/abi/kit.h>

#include <vector>

#include "manifest/catalog.hpp"

namespace kithost {

/// What a kit's id stands for.
struct Binding {
  kh_kind kind = 0;         ///< Zero when its optional kit is absent.
  std::uint32_t index = 0;  ///< In `Catalog::all(kind)`.
  /// The record's size if copying that many bytes is all that it takes, else one that none has.
  std::uint64_t plain_size = ~std::uint64_t{0};
  const Declaration* declaration = nullptr;

  static Binding to(const Declaration& declaration, const Catalog& catalog);
};

struct Handler {
  Duty duty;
  kh_handler code{};
};

struct Links {
  std::vector<Binding> bindings;
  std::vector<Handler> handlers;
};

/// Matches what a library was built with against today's manifests.
/// Reports a library that is stale, or that needs more than its dependencies now have.
Links link_library(const Manifest& kit, const kh_kit& code, const Catalog& catalog,
                   Diagnostics& diagnostics);

}  // namespace kithost
