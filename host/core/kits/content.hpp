#pragma once

#include <kithost/host/project.hpp>

#include <vector>

namespace kithost {

/// A reference in a document, and the kit whose schema marked it.
struct PendingReference {
  Reference reference;
  const Manifest* viewer = nullptr;
};

/// Fills the project's documents and assets from its content/ folder.
/// References are left for the caller, to be checked once everything has been read.
void read_content(Project& project, std::vector<PendingReference>& references,
                  Diagnostics& diagnostics);

}  // namespace kithost
