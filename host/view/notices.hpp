#pragma once

#include "manifest/catalog.hpp"
#include "session/autosave.hpp"

namespace kithost {

/// The protocol's `notice`. If a manifest lists its sentence under `messages`, it has that key too,
/// by which a page can translate it.
Value describe_notice(const Catalog& catalog, const SaveMessage& message);

}  // namespace kithost
