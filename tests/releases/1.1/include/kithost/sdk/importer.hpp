#pragma once

#include <kithost/sdk/game.hpp>
#include <optional>
#include <string_view>

/// The SDK for importers. An importer is a kit's second library, which converts a file in another
/// tool's format into one of the kit's documents. It needs no generated header. docs/importers.md
/// has an example.
namespace kh {

/// A document to import.
struct Import {
  std::string_view kind;  ///< The unqualified name of a content kind.
  std::string_view id;
  Node source;  ///< A map. Pass its `file` member to `Game::open`.
};

/// What an importer receives: access to files and assets, but no config and no other documents.
class Importer : public Game {
 public:
  /// Returns the next document to import, or nothing when none is left.
  [[nodiscard]] std::optional<Import> next() const {
    kh_str kind{};
    kh_str id{};
    kh_value source{};
    if (!api_.check(api_.files->next_import(api_.context, &kind, &id, &source)))
      return std::nullopt;
    return Import{Text(kind).view(), Text(id).view(), node(Value(source))};
  }

  /// Replaces the document that `next` last returned. If you cannot produce a document, report an
  /// error instead.
  void finish(const Value& document) const {
    api_.check(api_.files->finish_import(api_.context, &document.raw()));
  }
};

namespace detail {

template <void (*Function)(const Importer&)>
constexpr kh_kit describe_importer(Text kit_id) {
  kh_kit code{};
  code.size = sizeof code;
  code.abi_major = KH_ABI_MAJOR;
  code.abi_minor = KH_ABI_MINOR;
  code.id = kit_id.raw();
  code.compile = [](kh_context* context, void** /*shared*/) noexcept {
    return Api(context).guard([&] {
      Importer importer;
      importer.attach(context);
      Function(importer);
    });
  };
  return code;
}

}  // namespace detail
}  // namespace kh

/// Defines an importer's entry point. Pass the kit's id and a `void (const kh::Importer&)`
/// function. Use it once, outside any namespace.
#define KITHOST_IMPORTER(kit_id, function)                                            \
  KH_EXPORT const kh_kit* kithost_kit() {                                             \
    static constexpr kh_kit code = ::kh::detail::describe_importer<function>(kit_id); \
    return &code;                                                                     \
  }
