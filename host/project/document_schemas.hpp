#pragma once

#include "manifest/catalog.hpp"

/// JSON Schemas of a game's files, for tools that write them.
namespace kithost {

/// Of game.yaml, with any kit's config left open.
Value game_document_schema();

/// Of content/migrations.yaml.
Value migrations_document_schema();

/// With the keys that other kits add to the kind.
Value schema_of(const Catalog& catalog, const Declaration& kind);

}  // namespace kithost
