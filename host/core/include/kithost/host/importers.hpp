#pragma once

#include <kithost/host/manifest.hpp>

#include <filesystem>
#include <vector>

namespace kithost {

/// The files of the kit's importers. One that has not been built is left out.
std::vector<std::filesystem::path> find_importers(const Manifest& kit);

}  // namespace kithost
