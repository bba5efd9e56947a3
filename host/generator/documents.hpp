#pragma once

#include <kithost/generator/identifiers.hpp>

#include <string>
#include <string_view>
#include <vector>

#include "documents/value.hpp"

namespace kithost::generator {

struct DocumentMember {
  std::string key;
  std::string name;
  std::string type;
  std::string description;  ///< Safe inside a comment.
};

/// How one language spells the types of config and content.
struct DocumentStyle {
  std::string_view boolean, integer, real, name, text;
  std::string_view any;                  ///< For what has no one shape.
  std::string_view list, map, optional;  ///< Each is followed by `<ITEM>`.
  std::string (*member_name)(std::string_view key);
  /// `kit` is empty unless the struct is that kit's config.
  std::string (*write_struct)(const std::string& name, const std::vector<DocumentMember>& members,
                              std::string_view kit);
};

struct DocumentType {
  std::string definitions;  ///< The structs that it needs, innermost first.
  std::string name;
};

/// A type for the values that a schema accepts. With a `kit`, it is that kit's config, which is a
/// struct named `name` whatever the schema says.
DocumentType write_document_type(const DocumentStyle& style, const Value& schema,
                                 const std::string& name, Scope& types, std::string_view kit = {});

}  // namespace kithost::generator
