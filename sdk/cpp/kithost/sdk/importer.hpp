#pragma once

#include <kithost/sdk/game.hpp>
#include <optional>
#include <string_view>

/// For an importer: a second library of a kit, which turns a foreign file into one of the kit's own
/// documents. It needs no generated header. docs/importers.md has an example.
namespace kh {

/// A document to import.
struct Import {
  std::string_view kind;  ///< The bare name of a content kind.
  std::string_view id;
  Node source;  ///< A map. Its `file` is a path for `Game::open`.
};

/// The game as an importer sees it: files and assets, but no config and no other documents.
class Importer : public Game {
 public:
  /// None when all have been handed out.
  [[nodiscard]] std::optional<Import> next() const {
    kh_str kind{};
    kh_str id{};
    kh_value source{};
    if (!api_.check(api_.files->next_import(api_.context, &kind, &id, &source)))
      return std::nullopt;
    return Import{Text(kind).view(), Text(id).view(), node(Value(source))};
  }

  /// Gives the result for the document that `next` last gave. If there can be none, report an error
  /// instead.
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

/// Defines an importer's entry symbol, from its kit's id and a `void (const kh::Importer&)`.
/// Use it once, outside any namespace.
#define KITHOST_IMPORTER(kit_id, function)                                            \
  KH_EXPORT const kh_kit* kithost_kit() {                                             \
    static constexpr kh_kit code = ::kh::detail::describe_importer<function>(kit_id); \
    return &code;                                                                     \
  }
