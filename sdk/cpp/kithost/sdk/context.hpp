#pragma once

#include <kithost/sdk/api.hpp>
#include <kithost/sdk/codes.hpp>
#include <kithost/sdk/format.hpp>
#include <kithost/sdk/node.hpp>
#include <kithost/sdk/result.hpp>
#include <kithost/sdk/types.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kh {

enum class Level : std::uint8_t {
  debug = KH_LOG_DEBUG,
  info = KH_LOG_INFO,
  warning = KH_LOG_WARNING,
  error = KH_LOG_ERROR
};

/// A path such as "door.open", parsed once.
struct Path {
  kh_id id = ~kh_id{0};
};

inline std::string qualified_name(const kh_declaration& declaration) {
  return format("{}.{}", Text(declaration.kit), Text(declaration.name));
}

/// What a kit can do both while compiling a game and in a world.
/// Nodes point back at it, so it stays where the SDK put it; pass it by reference.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Called by the SDK before any of the kit's code.
  void attach(kh_context* context) { api_ = Api(context); }
  [[nodiscard]] const Api& api() const { return api_; }

  void log(Text message, Level level = Level::info) const {
    api_.check(api_.errors->log(api_.context, static_cast<std::uint32_t>(level), message.raw()));
  }

  [[nodiscard]] Name name(Text text) const { return node(text).as_name(); }

  [[nodiscard]] std::string text(Name name) const { return std::string(view(name)); }

  /// As `text`, with no copy. It lives as long as this context.
  [[nodiscard]] std::string_view view(Name name) const {
    kh_str found{};
    api_.check(api_.names->text(api_.context, name.hash(), &found));
    return Text(found).view();
  }

  /// As `kh::format`, and an argument may also be a name.
  template <class... Args>
  [[nodiscard]] std::string format(detail::Pattern<sizeof...(Args)> pattern,
                                   const Args&... args) const {
    return detail::fill_pattern(&api_, pattern.text, {detail::FormatArgument(args)...});
  }

  /// A hint for a name that is not among the candidates, such as `did you mean "x"?`.
  [[nodiscard]] std::string suggest(Name name, List<Name> candidates) const {
    const kh_list raw = candidates.raw();
    kh_str hint{};
    api_.check(api_.names->suggest(api_.context, name.hash(), &raw, &hint));
    return Text(hint).string();
  }

  /// The candidate that `name` is most likely a misspelling of, if any is a near miss.
  [[nodiscard]] std::optional<Name> closest(Name name, List<Name> candidates) const {
    const kh_list raw = candidates.raw();
    kh_name match = 0;
    if (!api_.check(api_.names->closest(api_.context, name.hash(), &raw, &match))) return {};
    return Name::from_hash(match);
  }

  /// The hint `did you mean "x"?`, if any candidate is a near miss.
  [[nodiscard]] std::optional<std::string> near_miss_hint(Name name, List<Name> candidates) const {
    if (!closest(name, candidates)) return {};
    return suggest(name, candidates);
  }

  /// For kits that were written for 1.0. New code calls `closest` or `near_miss_hint`.
  static bool is_guess(std::string_view hint) { return hint.starts_with("did you mean"); }

  /// A refusal's message: `there is no WHAT "name"; did you mean "x"?`.
  [[nodiscard]] std::string unknown(Text what, Name name, List<Name> candidates) const {
    const std::string hint = suggest(name, candidates);
    return format("there is no {} {:?}{}{}", what, name, hint.empty() ? "" : "; ", hint);
  }

  [[nodiscard]] Node node(const Value& value) const { return {api_, value}; }

  /// Each lives until this callback returns, or if made while compiling, as long as the game.
  [[nodiscard]] Node make_list(std::span<const Value> items) const {
    kh_value made{};
    api_.check(api_.values->make_list(api_.context, reinterpret_cast<const kh_value*>(items.data()),
                                      items.size(), &made));
    return node(Value(made));
  }
  [[nodiscard]] Node make_map(const std::vector<std::pair<Text, Value>>& members) const {
    std::vector<kh_str> keys;
    std::vector<kh_value> items;
    for (const auto& [key, value] : members) {
      keys.push_back(key.raw());
      items.push_back(value.raw());
    }
    kh_value made{};
    api_.check(api_.values->make_map(api_.context, keys.data(), items.data(), items.size(), &made));
    return node(Value(made));
  }

  /// A copy that lives as those do.
  [[nodiscard]] Node keep(const Value& value) const { return make_list({&value, 1}).at(0); }

  [[nodiscard]] Path path(Text text) const {
    Path bound;
    api_.check(api_.paths->bind(api_.context, text.raw(), &bound.id));
    return bound;
  }

  /// False for a declaration of an optional dependency that the game does not have.
  template <class Declaration>
  [[nodiscard]] bool available() const {
    kh_declaration found{};
    found.size = sizeof found;
    return api_.check(api_.reflection->describe(api_.context, Declaration::Meta::id, &found));
  }

  /// Those of every kit in the game, by kit and name. reflection.hpp has typed views of them.
  [[nodiscard]] std::vector<kh_declaration> declarations(kh_kind kind) const {
    std::vector<kh_declaration> all;
    kh_declaration each{};
    each.size = sizeof each;
    while (api_.check(api_.reflection->list(api_.context, kind, all.size(), &each)))
      all.push_back(each);
    return all;
  }

  /// By id, the documents of any kit's kind, "NAME" or "KIT.NAME". Null when there is no such kind,
  /// which while compiling is a fault at `where`, if that is given.
  [[nodiscard]] Node documents_of(Text kind, const Node& where = {}) const {
    kh_id id = 0;
    kh_value all{};
    const kh_node* place = where.raw().node;
    if (api_.check(
            api_.reflection->bind(api_.context, KH_KIND_CONTENT, kind.raw(), {}, place, &id)))
      api_.check(api_.content->documents(api_.context, id, &all));
    return node(Value(all));
  }

  [[nodiscard]] bool has_asset(std::string_view id) const { return has_target("asset/", id); }
  /// Whether the game has it now, or as it was authored. `kind` is "NAME" or "KIT.NAME".
  [[nodiscard]] bool has_document(std::string_view kind, std::string_view id) const {
    return has_target(std::string(kind) + "/", id);
  }
  [[nodiscard]] bool has_kit(std::string_view id) const { return has_target("config/", id); }

  /// Reads this kit's config or a dependency's afresh. Not for the tick path.
  template <class Config>
  [[nodiscard]] Config config() const {
    kh_value value{};
    api_.check(api_.content->config(api_.context, Text(Config::Meta::kit).raw(), &value));
    return read_as<Config>(node(Value(value)));
  }

  /// Reads every document of a kind afresh, by id. Not for the tick path.
  template <Declared<KH_KIND_CONTENT> Kind>
  [[nodiscard]] Map<typename Kind::Document> documents() const {
    kh_value value{};
    api_.check(api_.content->documents(api_.context, Kind::Meta::id, &value));
    return read_as<Map<typename Kind::Document>>(node(Value(value)));
  }

  /// The document of a kind that is one file, if the game has it.
  template <Declared<KH_KIND_CONTENT> Kind>
    requires(Kind::Meta::is_file)
  [[nodiscard]] std::optional<typename Kind::Document> document() const {
    auto all = documents<Kind>();
    if (all.empty()) return std::nullopt;
    return std::move(all.front().value);
  }

  /// Calls a verb or a service function. Text and lists in the result live until this callback
  /// returns. One of an absent optional kit is refused, with no code.
  template <Callable Callee>
  Result<typename Callee::Result> call(Callee args, const Call& as = {}) const {
    typename Callee::Result result{};
    const kh_call request = raw_call(&args, record_size<Callee>, as);
    kh_outcome outcome{sizeof(kh_outcome), &result, record_size<decltype(result)>, 0, {}};
    const kh_status status = api_.calls->call(api_.context, Callee::Meta::id, &request, &outcome);
    if (api_.check(status)) return result;
    return refusal_of(status, outcome);
  }

  /// Gives a result that points at text or lists, which the host copies before they can go.
  template <Callable Callee>
  [[nodiscard]] Replied reply(const typename Callee::Result& result) const {
    api_.check(api_.calls->reply(api_.context, &result, record_size<typename Callee::Result>));
    return {};
  }

 protected:
  friend class Signature;

  [[nodiscard]] bool has_target(std::string kind, std::string_view id) const {
    return api_.check(api_.content->has(api_.context, Text(kind.append(id)).raw()));
  }

  void report(std::uint64_t severity, const Node& where, Text code, Text message, Text hint) const {
    const kh_diagnostic fault{sizeof(kh_diagnostic), severity,  where.raw().node, code.raw(),
                              message.raw(),         hint.raw()};
    api_.check(api_.content->report(api_.context, &fault));
  }

  static kh_call raw_call(void* args, std::uint64_t size, const Call& as) {
    return {sizeof(kh_call),
            args,
            size,
            as.omitted,
            as.self.handle(),
            as.actor.handle(),
            static_cast<std::uint64_t>(as.origin),
            as.sender.hash()};
  }

  static Refusal refusal_of(kh_status status, const kh_outcome& outcome) {
    if (status == KH_ABSENT) return {{}, "its kit is not in this game"};
    return {Name::from_hash(outcome.code), Text(outcome.message).string()};
  }

  Api api_;
};

}  // namespace kh
