#include "view/notices.hpp"

namespace kithost {
namespace {

/// What the text has in place of the listed sentence's {NAME}, of which there may be one. Null when
/// it is another sentence.
Value match_sentence(std::string_view listed, std::string_view text) {
  if (listed == text) return Value::map();
  const std::size_t open = listed.find('{');
  const std::size_t close = listed.find('}', open);
  if (close == std::string_view::npos || !text.starts_with(listed.substr(0, open))) return {};
  text.remove_prefix(open);
  const std::string_view end = listed.substr(close + 1);
  if (!text.ends_with(end)) return {};
  text.remove_suffix(end.size());
  return Value::map({{listed.substr(open + 1, close - open - 1), text}});
}

}  // namespace

Value describe_notice(const Catalog& catalog, const SaveMessage& message) {
  Value notice = Value::map({{"type", "notice"}, {"kind", message.kind}, {"text", message.text}});
  for (const ManifestPtr& kit : catalog.manifests()) {
    for (const Member& listed : kit->source["messages"].members()) {
      Value values = match_sentence(listed.value.as_text(), message.text);
      if (values.is_null()) continue;
      notice.set("key", kit->id + "." + listed.key);
      if (!values.members().empty()) notice.set("values", std::move(values));
      return notice;
    }
  }
  return notice;
}

}  // namespace kithost
