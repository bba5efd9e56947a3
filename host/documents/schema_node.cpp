#include "documents/schema_node.hpp"

#include <cmath>

namespace kithost::documents {

Types type_of(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: return types::null;
    case Value::Kind::boolean: return types::boolean;
    case Value::Kind::integer: return types::whole;
    case Value::Kind::real:
      if (!std::isfinite(value.as_real())) return 0;
      return value.is_integer() ? types::whole : types::fraction;
    case Value::Kind::text: return types::text;
    case Value::Kind::list: return types::list;
    case Value::Kind::map: return types::map;
  }
  return 0;
}

Types types_named(std::string_view name) {
  if (name == "null") return types::null;
  if (name == "boolean") return types::boolean;
  if (name == "integer") return types::whole;
  if (name == "number") return types::number;
  if (name == "string") return types::text;
  if (name == "array") return types::list;
  return name == "object" ? types::map : 0;
}

SchemaNodes SchemaNode::schemas_for(std::string_view key) const {
  SchemaNodes schemas;
  if (const auto listed = properties.find(key); listed != properties.end()) {
    schemas.push_back(listed->second);
  }
  for (const auto& [key_pattern, schema] : pattern_properties) {
    if (key_pattern.matches(key)) schemas.push_back(schema);
  }
  if (schemas.empty() && other_properties != nullptr) schemas.push_back(other_properties);
  return schemas;
}

}  // namespace kithost::documents
