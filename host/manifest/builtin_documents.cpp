#include "manifest/builtin_documents.hpp"

#include "documents/documents.hpp"

namespace kithost {
namespace {

// Defines NAME_text for each builtin/NAME.json.
#include "builtin_texts.inc"

Value parse_builtin(std::string_view text) {
  Diagnostics diagnostics;
  auto value = parse_json(text, "<built in>", diagnostics);
  if (!value) throw Error(diagnostics);
  return std::move(*value);
}

Schema compile_builtin(std::string_view text) {
  Diagnostics diagnostics;
  auto schema = Schema::compile(parse_builtin(text), diagnostics);
  if (!schema) throw Error(diagnostics);
  return std::move(*schema);
}

}  // namespace

const Schema& manifest_schema() {
  static const Schema schema = compile_builtin(manifest_text);
  return schema;
}

const Schema& game_schema() {
  static const Schema schema = compile_builtin(game_text);
  return schema;
}

const Schema& patch_schema() {
  static const Schema schema = compile_builtin(patch_text);
  return schema;
}

const Schema& migrations_schema() {
  static const Schema schema = compile_builtin(migrations_text);
  return schema;
}

const Schema& command_schema() {
  static const Schema schema = compile_builtin(command_text);
  return schema;
}

Value game_document_schema() { return parse_builtin(game_text); }

Value migrations_document_schema() { return parse_builtin(migrations_text); }

Value host_manifest_source() { return parse_builtin(host_text); }

}  // namespace kithost
