#pragma once

#include "documents/schema.hpp"

namespace kithost {

const Schema& manifest_schema();
const Schema& game_schema();
const Schema& patch_schema();
const Schema& migrations_schema();
const Schema& command_schema();

/// The manifest of the host's own events and verbs.
Value host_manifest_source();

/// The JSON Schema of game.yaml, with any kit's config left open.
Value game_document_schema();

/// The JSON Schema of content/migrations.yaml.
Value migrations_document_schema();

}  // namespace kithost
