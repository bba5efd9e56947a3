// The only way from the other sources to the YAML reader, so that they link without it.

#include "documents/documents.hpp"

#include "documents/parsing.hpp"
#include "documents/unicode.hpp"

namespace kithost {

std::optional<Syntax> syntax_of(const std::filesystem::path& path) {
  const std::string extension = documents::ascii_lower(path.extension().string());
  if (extension == ".yaml" || extension == ".yml") return Syntax::yaml;
  if (extension == ".json") return Syntax::json;
  return std::nullopt;
}

std::optional<Value> parse_document(std::string_view bytes, Syntax syntax, std::string shown_path,
                                    Diagnostics& diagnostics) {
  return documents::parse_with(syntax == Syntax::json ? documents::read_json : documents::read_yaml,
                               bytes, std::move(shown_path), diagnostics);
}

}  // namespace kithost
