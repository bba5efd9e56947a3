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

}  // namespace kithost
