#include "store/names.hpp"

#include "documents/documents.hpp"
#include "manifest/strings.hpp"
#include "store/misuse.hpp"

namespace kithost {

kh_name Names::intern(std::string_view text) {
  const kh_name name = hash_name(text);
  if (const std::string* known = find(name)) {
    if (*known != text) {
      misuse("the names {} and {} have the same hash; rename one", quoted(*known), quoted(text));
    }
    return name;
  }
  if (!is_utf8(text)) misuse("a name must be UTF-8");
  texts_.emplace(name, text);
  return name;
}

const std::string* Names::find(kh_name name) const {
  if (const std::string* known = base_ != nullptr ? base_->find(name) : nullptr) return known;
  const auto found = texts_.find(name);
  return found == texts_.end() ? nullptr : &found->second;
}

std::string Names::text(kh_name name) const {
  const std::string* known = find(name);
  return known != nullptr ? *known : fmt::format("#{:016x}", name);
}

void Names::merge(const Names& other) { texts_.insert(other.texts_.begin(), other.texts_.end()); }

}  // namespace kithost
