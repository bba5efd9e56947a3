#include "documents/schema.hpp"

#include <fmt/core.h>

#include "documents/schema_budget.hpp"
#include "documents/schema_defaults.hpp"
#include "documents/schema_node.hpp"
#include "documents/schema_validator.hpp"

namespace kithost {
namespace {

void report(const documents::Overrun& overrun, const Value& value, std::string_view subject,
            Diagnostics& diagnostics) {
  diagnostics.error(
      "limit-exceeded", value.location,
      fmt::format("checking {} takes more than the limit of {}", subject, overrun.limit),
      "simplify the schema, whose $ref, allOf, anyOf and oneOf multiply one another");
}

}  // namespace

std::optional<Schema> Schema::compile(const Value& source, Diagnostics& diagnostics) {
  Schema schema;
  schema.compiled_ = documents::compile_schema(source, diagnostics);
  if (!schema.compiled_) return std::nullopt;
  return schema;
}

bool Schema::validate(const Value& value, std::string_view subject, Diagnostics& diagnostics,
                      std::vector<Reference>* references) const {
  if (!compiled_) return true;
  try {
    documents::Budget budget(*compiled_, value);
    return documents::Validator(compiled_->nodes().front(), subject, budget, diagnostics,
                                references)
        .validate(value);
  } catch (const documents::Overrun& overrun) {
    report(overrun, value, subject, diagnostics);
    return false;
  }
}

bool Schema::apply(Value& value, std::string_view subject, Diagnostics& diagnostics,
                   std::vector<Reference>* references) const {
  if (!compiled_) return true;
  try {
    documents::Budget budget(*compiled_, value);
    documents::fill_defaults(compiled_->nodes().front(), value, budget);
  } catch (const documents::Overrun& overrun) {
    report(overrun, value, subject, diagnostics);
    return false;
  }
  return validate(value, subject, diagnostics, references);
}

std::vector<Reference> Schema::referred_kinds() const {
  std::vector<Reference> kinds;
  if (!compiled_ || !compiled_->may_have_marks) return kinds;
  for (const documents::SchemaNode& node : compiled_->nodes()) {
    for (std::size_t role = 0; role < node.marks.size(); ++role) {
      const Value* kind = node.marks[role];
      if (kind == nullptr) continue;
      kinds.push_back(
          {std::string(kind->as_text()), {}, kind->location, static_cast<Reference::Role>(role)});
    }
  }
  return kinds;
}

}  // namespace kithost
