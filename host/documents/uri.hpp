#pragma once

#include <string>
#include <string_view>

namespace kithost::documents {

/// A URI as schemas use it: the name of a schema, and a place within that. Nothing is ever fetched.
struct Uri {
  std::string resource;
  std::string fragment;  ///< With its percent escapes decoded.
};

/// Resolves a reference as RFC 3986 does. `base` has no fragment, and may be empty.
Uri resolve_uri(std::string_view base, std::string_view reference);

}  // namespace kithost::documents
