#pragma once

#include "project/project.hpp"

namespace kithost {

/// What a replay's hashes depend on: {hashVersion, kits, config, content}. Kits are given by their
/// versions, and config and documents by hashes that their spelling does not change. When a
/// player had a say in the plugins, `mods` holds the choices that give the same ones again.
Value fingerprint_of(const Project& project);

/// Warns of each way in which `today` differs from `recorded`, and tells whether they are the same.
bool compare_fingerprints(const Value& recorded, const Value& today, const Location& where,
                          Diagnostics& diagnostics);

}  // namespace kithost
