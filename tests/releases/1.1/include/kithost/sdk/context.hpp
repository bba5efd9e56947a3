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

/// The severity of a log line.
enum class Level : std::uint8_t {
  debug = KH_LOG_DEBUG,
  info = KH_LOG_INFO,
  warning = KH_LOG_WARNING,
  error = KH_LOG_ERROR
};

/// A parsed path, such as "door.open". Create one with `Context::path`.
struct Path {
  kh_id id = ~kh_id{0};
};

/// Returns "KIT.NAME".
inline std::string qualified_name(const kh_declaration& declaration) {
  return format("{}.{}", Text(declaration.kit), Text(declaration.name));
}

/// The methods that are available both in `compile`, through `Game`, and in play, through `World`.
/// Each `Node` points back to its context, so a context cannot be copied. Pass it by reference.
class Context {
 public:
  Context() = default;
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Called by the SDK before any of the kit's code.
  void attach(kh_context* context) { api_ = Api(context); }
  /// The raw C ABI.
  [[nodiscard]] const Api& api() const { return api_; }

  /// Writes a line to the log, tagged with the kit and the tick.
  void log(Text message, Level level = Level::info) const {
    api_.check(api_.errors->log(api_.context, static_cast<std::uint32_t>(level), message.raw()));
  }

  /// Interns a text, and returns its name.
  [[nodiscard]] Name name(Text text) const { return node(text).as_name(); }

  /// Returns a name's text, or an empty string if the name was never interned.
  [[nodiscard]] std::string text(Name name) const { return std::string(view(name)); }

  /// Like `text`, but does not copy. The view is valid for as long as this context.
  [[nodiscard]] std::string_view view(Name name) const {
    kh_str found{};
    api_.check(api_.names->text(api_.context, name.hash(), &found));
    return Text(found).view();
  }

  /// Like `kh::format`, but an argument may also be a `Name`.
  template <class... Args>
  [[nodiscard]] std::string format(detail::Pattern<sizeof...(Args)> pattern,
                                   const Args&... args) const {
    return detail::fill_pattern(&api_, pattern.text, {detail::FormatArgument(args)...});
  }

  /// Returns a hint for a name that is not one of the candidates, such as `did you mean "x"?`.
  [[nodiscard]] std::string suggest(Name name, List<Name> candidates) const {
    const kh_list raw = candidates.raw();
    kh_str hint{};
    api_.check(api_.names->suggest(api_.context, name.hash(), &raw, &hint));
    return Text(hint).string();
  }

  /// Returns the candidate that `name` is most likely a misspelling of, if any is close.
  [[nodiscard]] std::optional<Name> closest(Name name, List<Name> candidates) const {
    const kh_list raw = candidates.raw();
    kh_name match = 0;
    if (!api_.check(api_.names->closest(api_.context, name.hash(), &raw, &match))) return {};
    return Name::from_hash(match);
  }

  /// Returns the hint `did you mean "x"?`, if any candidate is close to `name`.
  [[nodiscard]] std::optional<std::string> near_miss_hint(Name name, List<Name> candidates) const {
    if (!closest(name, candidates)) return {};
    return suggest(name, candidates);
  }

  /// Kept for kits that were written for 1.0. In new code, use `closest` or `near_miss_hint`.
  static bool is_guess(std::string_view hint) { return hint.starts_with("did you mean"); }

  /// Builds a message for a refusal: `there is no WHAT "name"; did you mean "x"?`.
  [[nodiscard]] std::string unknown(Text what, Name name, List<Name> candidates) const {
    const std::string hint = suggest(name, candidates);
    return format("there is no {} {:?}{}{}", what, name, hint.empty() ? "" : "; ", hint);
  }

  /// Wraps a value, so that you can read its items or members.
  [[nodiscard]] Node node(const Value& value) const { return {api_, value}; }

  /// Creates a list from copies of the items. The list is valid until this callback returns. A list
  /// that is created in `compile` is valid for as long as the shared data.
  [[nodiscard]] Node make_list(std::span<const Value> items) const {
    kh_value made{};
    api_.check(api_.values->make_list(api_.context, reinterpret_cast<const kh_value*>(items.data()),
                                      items.size(), &made));
    return node(Value(made));
  }
  /// Like `make_list`, but creates a map.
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

  /// Copies a value. The copy has the same lifetime as the result of `make_list`.
  [[nodiscard]] Node keep(const Value& value) const { return make_list({&value, 1}).at(0); }

  /// Parses a path. A path from `compile` is valid in every world. A later one is valid only in its
  /// own world.
  [[nodiscard]] Path path(Text text) const {
    Path bound;
    api_.check(api_.paths->bind(api_.context, text.raw(), &bound.id));
    return bound;
  }

  /// Returns false if the declaration belongs to an optional dependency that is not in the game.
  template <class Declaration>
  [[nodiscard]] bool available() const {
    kh_declaration found{};
    found.size = sizeof found;
    return api_.check(api_.reflection->describe(api_.context, Declaration::Meta::id, &found));
  }

  /// Returns every kit's declarations of one kind, ordered by kit and then by name. reflection.hpp
  /// has typed views of them.
  [[nodiscard]] std::vector<kh_declaration> declarations(kh_kind kind) const {
    std::vector<kh_declaration> all;
    kh_declaration each{};
    each.size = sizeof each;
    while (api_.check(api_.reflection->list(api_.context, kind, all.size(), &each)))
      all.push_back(each);
    return all;
  }

  /// Returns the documents of any kit's content kind, as a map by id. `kind` is "NAME" or
  /// "KIT.NAME". For an unknown kind, returns a null node, and in `compile` reports an error at
  /// `where` if you pass it.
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
  /// Whether the document exists, either now or in the game as it was authored. `kind` is "NAME" or
  /// "KIT.NAME".
  [[nodiscard]] bool has_document(std::string_view kind, std::string_view id) const {
    return has_target(std::string(kind) + "/", id);
  }
  [[nodiscard]] bool has_kit(std::string_view id) const { return has_target("config/", id); }

  /// Reads the config of this kit or of a dependency. It converts the whole config on each call, so
  /// do not call it every tick.
  template <class Config>
  [[nodiscard]] Config config() const {
    kh_value value{};
    api_.check(api_.content->config(api_.context, Text(Config::Meta::kit).raw(), &value));
    return read_as<Config>(node(Value(value)));
  }

  /// Reads every document of a kind, by id. It converts them all on each call, so do not call it
  /// every tick.
  template <Declared<KH_KIND_CONTENT> Kind>
  [[nodiscard]] Map<typename Kind::Document> documents() const {
    kh_value value{};
    api_.check(api_.content->documents(api_.context, Kind::Meta::id, &value));
    return read_as<Map<typename Kind::Document>>(node(Value(value)));
  }

  /// The document of a kind that is one file, if the game has it.
  template <Declared<KH_KIND_CONTENT> Kind>
    requires(Kind::Meta::is_file)
  /// Reads the only document of a single-file content kind, if the game has that file.
  [[nodiscard]] std::optional<typename Kind::Document> document() const {
    auto all = documents<Kind>();
    if (all.empty()) return std::nullopt;
    return std::move(all.front().value);
  }

  /// Calls a verb or a service function. Text and lists in the result are valid until this callback
  /// returns. If the callee's optional kit is not in the game, the call is refused with an empty
  /// code.
  template <Callable Callee>
  Result<typename Callee::Result> call(Callee args, const Call& as = {}) const {
    typename Callee::Result result{};
    const kh_call request = raw_call(&args, record_size<Callee>, as);
    kh_outcome outcome{sizeof(kh_outcome), &result, record_size<decltype(result)>, 0, {}};
    const kh_status status = api_.calls->call(api_.context, Callee::Meta::id, &request, &outcome);
    if (api_.check(status)) return result;
    return refusal_of(status, outcome);
  }

  /// Sends a handler's result to the host, which copies it immediately. Write
  /// `return world.reply<Verb>(result);` when the result has text or lists, which may point to
  /// local variables.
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
