#include "project/document_schemas.hpp"

namespace kithost {

Value schema_of(const Catalog& catalog, const Declaration& kind) {
  Value schema = kind.source["schema"].is_map() ? kind.source["schema"] : Value::map();
  Value properties = schema["properties"];
  for (const ManifestPtr& kit : catalog.manifests()) {
    for (const Member& extended : kit->source["extends"].members()) {
      if (extended.key != kind.qualified_name() &&
          catalog.search(KH_KIND_CONTENT, extended.key, kit.get()).found != &kind) {
        continue;
      }
      for (const Member& key : extended.value.members()) {
        Value& added = properties.set(key.key, key.value);
        // An id of its own keeps "#/definitions/x" pointing within the key's schema.
        if (added.find("definitions") != nullptr) added.set("$id", "urn:kithost:key:" + key.key);
      }
    }
  }
  if (properties.is_map()) schema.set("properties", std::move(properties));
  return schema;
}

}  // namespace kithost
