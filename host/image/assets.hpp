#pragma once

#include "image/png.hpp"
#include "project/project.hpp"

namespace kithost {

/// A PNG asset's pixels, with plugins' patches applied. Throws Error.
Image read_image(const Project& project, std::string_view file);

}  // namespace kithost
