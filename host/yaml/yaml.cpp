#include "yaml/yaml.hpp"

#include "documents/parsing.hpp"
#include "platform/text_files.hpp"
#include "yaml/reader.hpp"

namespace kithost {

std::optional<Value> parse_document(std::string_view bytes, Syntax syntax, std::string shown_path,
                                    Diagnostics& diagnostics) {
  return documents::parse_with(syntax == Syntax::json ? documents::read_json : documents::read_yaml,
                               bytes, std::move(shown_path), diagnostics);
}

std::optional<Value> read_document(const std::filesystem::path& path, Diagnostics& diagnostics) {
  const auto file = read_text(path, diagnostics);
  if (!file) return std::nullopt;
  return parse_document(file->text, syntax_of(path).value_or(Syntax::yaml), file->path,
                        diagnostics);
}

}  // namespace kithost
