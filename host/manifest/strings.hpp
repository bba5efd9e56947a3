#pragma once

#include <kithost/abi/names.h>

#include <string_view>

#include "documents/sizes.hpp"

namespace kithost {

inline std::string_view view(kh_str text) { return {text.data, to_size(text.size)}; }
inline kh_str to_str(std::string_view text) { return {text.data(), text.size()}; }
inline kh_name hash_name(std::string_view text) { return kh_hash_name(to_str(text)); }

}  // namespace kithost
