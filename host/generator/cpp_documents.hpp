#pragma once

#include <kithost/generator/identifiers.hpp>

#include <string>

#include "documents/value.hpp"

namespace kithost::generator {

struct DocumentType {
  std::string definitions;  ///< The structs that it needs, innermost first.
  std::string name;         ///< The C++ type.
};

/// A C++ type for the values that a schema accepts. What has no one shape is a `kh::Node`.
/// With `extra_members`, the type is a struct named `name` whatever the schema says.
DocumentType write_document_type(const Value& schema, const std::string& name, Scope& types,
                                 const std::string& extra_members = {});

}  // namespace kithost::generator
