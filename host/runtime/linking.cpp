#include "runtime/linking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <set>

#include "manifest/strings.hpp"

namespace kithost {
namespace {

/// An item of an array that an older or newer ABI may have laid out with another stride.
template <class T>
T item_at(const kh_list& list, std::uint64_t index) {
  T item{};
  std::memcpy(&item, static_cast<const std::byte*>(list.data) + index * list.stride,
              to_size(std::min<std::uint64_t>(list.stride, sizeof item)));
  return item;
}

std::set<std::string_view> split_words(std::string_view text) {
  std::set<std::string_view> words;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(' '), text.size());
    if (end > 0) words.emplace(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return words;
}

/// A layout word such as "count:i32@8", in plain words.
std::string describe_word(std::string_view word) {
  const std::size_t mark = word.find_first_of(":=");
  if (mark == std::string::npos)
    return word == "compile" ? "`compile`" : fmt::format("version {}", word.substr(1));
  const std::string field = quoted(word.substr(0, mark));
  if (word[mark] == '=') return "the default of " + field;
  const std::string_view type = word.substr(mark + 1, word.find('@') - mark - 1);
  if (word.starts_with("result/:")) return fmt::format("the {} result", type);
  return fmt::format("the {} field {}", type, field);
}

std::string title(kh_kind kind, std::string_view name) {
  return kind == KH_KIND_STATE ? "the state"
                               : fmt::format("the {} {}", kind_name(kind), quoted(name));
}

class Linker {
 public:
  Linker(const Manifest& kit, const kh_kit& code, const Catalog& catalog, Diagnostics& diagnostics)
      : kit_(kit), code_(code), catalog_(catalog), diagnostics_(diagnostics) {}

  Links link() {
    const std::size_t errors = diagnostics_.error_count();
    for (std::uint64_t i = 0; i < code_.imports.count; ++i) {
      links_.bindings.push_back(bind(item_at<kh_import>(code_.imports, i)));
    }
    for (const Declaration& own : kit_.declarations) {
      const bool is_bound =
          std::ranges::find(links_.bindings, &own, &Binding::declaration) != links_.bindings.end();
      if (!is_bound && !own.is_lifecycle)
        stale(own.location, "it lacks " + title(own.kind, own.name));
    }
    link_handlers();
    if ((code_.save == nullptr) != (code_.load == nullptr)) {
      diagnostics_.error("bad-library", kit_.source["library"].location,
                         fmt::format("kit {}: it has only one of `save` and `load`", kit_.id),
                         "give it both or neither");
    }
    if (diagnostics_.error_count() == errors && view(code_.version) != kit_.version.to_string()) {
      diagnostics_.warning("stale-library", kit_.source["version"].location,
                           fmt::format("kit {}: its library was built as version {}", kit_.id,
                                       quoted(view(code_.version))),
                           "rebuild the kit");
    }
    return std::move(links_);
  }

 private:
  Binding bind(const kh_import& import) {
    const auto kind = static_cast<kh_kind>(import.kind);
    const std::string_view owner = view(import.kit);
    if (!kit_.sees(owner)) {
      stale(kit_.source["library"].location,
            fmt::format("it uses the kit {}, which is not among its dependencies", quoted(owner)));
      return {};
    }
    if (catalog_.manifest(owner) == nullptr) return {};

    const Declaration* found = catalog_.find(kind, owner, view(import.name));
    const auto what = [&] { return title(kind, view(import.name)); };
    if (found == nullptr) {
      mismatch(owner, kit_.source["library"].location, what() + " is no longer declared");
      return {};
    }
    const bool is_own = owner == kit_.id;
    const std::string& layout = is_own ? found->own_layout : found->layout;
    if (layout == view(import.layout)) return Binding::to(*found, catalog_);
    const std::set<std::string_view> built = split_words(view(import.layout));
    const std::set<std::string_view> today = split_words(layout);
    for (const std::string_view word : built) {
      if (today.contains(word)) continue;
      mismatch(owner, found->location,
               fmt::format("{} of {} has changed, moved or gone", describe_word(word), what()));
    }
    for (const std::string_view word : today) {
      if (!is_own || built.contains(word)) continue;
      stale(found->location, fmt::format("it lacks {} of {}", describe_word(word), what()));
    }
    return Binding::to(*found, catalog_);
  }

  void link_handlers() {
    std::map<const Declaration*, kh_handler> offered;
    for (std::uint64_t i = 0; i < code_.handlers.count; ++i) {
      const auto handler = item_at<kh_handler>(code_.handlers, i);
      if (handler.id < links_.bindings.size() && links_.bindings[to_size(handler.id)].kind != 0) {
        offered.emplace(links_.bindings[to_size(handler.id)].declaration, handler);
      }
    }
    for (const Duty& duty : duties_of(kit_, catalog_, diagnostics_)) {
      const Declaration& declaration = *duty.declaration;
      const kh_handler code = offered[&declaration];
      offered.erase(&declaration);
      const bool has_code = declaration.kind == KH_KIND_SYSTEM  ? code.system != nullptr
                            : declaration.kind == KH_KIND_EVENT ? code.listener != nullptr
                                                                : code.callee != nullptr;
      if (!has_code) {
        stale(kit_.source["library"].location,
              "it has no code for " + title(declaration.kind, declaration.name));
      }
      links_.handlers.push_back({duty, code});
    }
  }

  void mismatch(std::string_view owner, const Location& location, const std::string& what) {
    if (owner == kit_.id) return stale(location, what);
    if (!reported_.emplace(owner).second) return;
    diagnostics_.error(
        "stale-library", location,
        fmt::format("kit {}: its library was built against another {} than version {}: {}", kit_.id,
                    owner, catalog_.manifest(owner)->version.to_string(), what),
        fmt::format("rebuild {} against this {}, or use the one it was built for; within a major "
                    "version, members may only be added at the end",
                    kit_.id, owner));
  }

  // One rebuild cures every difference, so one is enough to show.
  void stale(const Location& location, const std::string& what) {
    if (!reported_.insert(kit_.id).second) return;
    diagnostics_.error(
        "stale-library", location,
        fmt::format("kit {}: its library was built from another kit.yaml: {}", kit_.id, what),
        "rebuild the kit");
  }

  const Manifest& kit_;
  const kh_kit& code_;
  const Catalog& catalog_;
  Diagnostics& diagnostics_;
  Links links_;
  std::set<std::string> reported_;
};

}  // namespace

Binding Binding::to(const Declaration& declaration, const Catalog& catalog) {
  Binding binding;
  binding.kind = declaration.kind;
  binding.index = catalog.index_of(declaration);
  binding.declaration = &declaration;
  const RecordType& record = *declaration.record;
  if (record.is_plain() && !declaration.is_lifecycle && declaration.kit != host_id)
    binding.plain_size = record.size();
  return binding;
}

Links link_library(const Manifest& kit, const kh_kit& code, const Catalog& catalog,
                   Diagnostics& diagnostics) {
  return Linker(kit, code, catalog, diagnostics).link();
}

}  // namespace kithost
