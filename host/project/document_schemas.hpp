#pragma once

#include "manifest/builtin_documents.hpp"
#include "manifest/catalog.hpp"

/// JSON Schemas of a game's files, for tools that write them.
namespace kithost {

/// With the keys that other kits add to the kind.
Value schema_of(const Catalog& catalog, const Declaration& kind);

}  // namespace kithost
