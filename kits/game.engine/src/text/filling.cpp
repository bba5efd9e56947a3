// From a key to the words that this user reads. Nothing here may reach state.

#include <algorithm>
#include <charconv>
#include <cmath>

#include "../engine.hpp"
#include "message.hpp"

namespace kits::game_engine {
namespace {

/// As a 24-hour clock shows so many minutes after midnight.
std::string time_of_day(double minutes) {
  constexpr int day = 24 * 60;
  const double rest = std::isfinite(minutes) ? std::fmod(std::floor(minutes), day) : 0;
  const int today = (static_cast<int>(rest) + day) % day;
  return std::to_string(today / 60) + (today % 60 < 10 ? ":0" : ":") + std::to_string(today % 60);
}

/// None for what is not a finite number. It rounds the number as it is written, so 1.005 is 1.01.
std::optional<Digits> digits_of(const Value& value, std::string_view format) {
  if (!value.is_number() || !std::isfinite(value.as_real())) return std::nullopt;
  std::array<char, 400> text{};  // A double has up to 324 decimals.
  char* const last = text.data() + text.size();
  char* const end =
      value.raw().type == KH_VALUE_REAL
          ? std::to_chars(text.data(), last, value.as_real(), std::chars_format::fixed).ptr
          : std::to_chars(text.data(), last, value.as_integer()).ptr;
  const std::string_view written(text.data(), end);
  const std::size_t all = written.size() - std::min(written.find('.'), written.size() - 1) - 1;
  return Digits::round(written, format == "plain" ? all : fixed_decimals(format));
}

/// Content may write these as keys, and many queries give them as they were written.
bool may_be_key(std::string_view path) {
  return path.ends_with(".title") || path.ends_with(".description");
}

/// Fills in texts for one user and one caller.
class TextFiller {
 public:
  TextFiller(Interpreter& interpreter, const kh::World& world, const Texts& texts,
             const kh::Call& caller)
      : interpreter_(interpreter),
        world_(world),
        texts_(texts),
        caller_(caller),
        reader_(texts.reader(world.setting("language").as_text(), spare_)) {}

  [[nodiscard]] Texts::Found find(std::string_view key) const { return texts_.find(reader_, key); }

  /// `language` is the one that the text is written in, or null.
  std::string fill(std::string_view text, const Texts::Language* language) {
    const bool is_own =
        language == nullptr || base_language(language->tag) == base_language(reader_.tag);
    plurals_ = is_own ? reader_.plurals : language->plurals;
    std::string filled;
    append(filled, parse_message(text).parts, {});
    return filled;
  }

  Node arguments;  ///< Placeholders look here first.

 private:
  /// What is filled in is never read again.
  void append(std::string& text, const std::vector<MessagePart>& parts, std::string_view count) {
    for (const MessagePart& part : parts) {
      if (part.kind == MessagePart::Kind::words || part.kind == MessagePart::Kind::count) {
        text += part.kind == MessagePart::Kind::words ? part.written : count;
        continue;
      }
      const std::optional<Value> value = look_up(part.path);
      const std::string_view format = part.format.value_or(may_be_key(part.path) ? "*" : "");
      if (part.kind == MessagePart::Kind::placeholder) {
        text += value ? show_as(*value, format) : std::string(part.written);
      } else {
        const Value number = value.value_or(0);
        append(text, choose_form(part, digits_of(number, format)).parts, show_as(number, format));
      }
    }
  }

  std::optional<Value> look_up(std::string_view path) {
    if (const Node given = arguments[path]; !given.is_null()) return given;
    if (const std::optional<Value> value = interpreter_.look_up(path, caller_)) return value;
    const Node setting = read_config_path(world_, path);
    return setting.is_null() ? std::nullopt : std::optional<Value>(setting);
  }

  [[nodiscard]] const MessagePart::Form& choose_form(const MessagePart& plural,
                                                     const std::optional<Digits>& number) const {
    const bool is_integer = number && number->fraction.find_first_not_of('0') == std::string::npos;
    const std::string exact = is_integer ? (number->is_negative ? "=-" : "=") + number->whole : "";
    const std::string_view category = number ? plurals_.category_of(*number) : "";
    for (const std::string_view wanted : {std::string_view(exact), category, {"other"}}) {
      const auto form = std::ranges::find(plural.forms, wanted, &MessagePart::Form::selector);
      if (form != plural.forms.end()) return *form;
    }
    return plural.forms.back();
  }

  [[nodiscard]] std::string show_as(const Value& value, std::string_view format) const {
    if (format == "time" && value.is_number()) return time_of_day(value.as_real());
    if (const std::size_t star = format.find('*'); star != std::string_view::npos) {
      const std::string key = std::string(format).replace(star, 1, show(world_, value, &world_));
      if (const Node* entry = find(key).text) return show(world_, *entry);
    }
    const std::optional<Digits> number = digits_of(value, format);
    if (!number) return show(world_, value, &world_);
    return (format == "plain" ? NumberStyle() : reader_.numbers).write(*number);
  }

  Interpreter& interpreter_;
  const kh::World& world_;
  const Texts& texts_;
  kh::Call caller_;
  Texts::Reader spare_;
  const Texts::Reader& reader_;
  PluralRules plurals_;
};

/// The keys that may translate a refusal, the most particular first.
Words refusal_keys(const kh::World& world, const Signature& verb, const std::string& code) {
  const auto key_under = [&](std::string_view owner) {
    return std::string(built_in_prefix).append(owner).append(".").append(code);
  };
  Words keys{key_under(verb.qualified_name()), key_under(verb.kit())};
  // A verb that calls others may pass on a refusal of theirs.
  if (!verb.manifest(world)["refusals"][code].exists()) {
    for (const kh::Declaration& other : kh::Declaration::all(world, KH_KIND_VERB)) {
      if (other.manifest(world)["refusals"][code].exists()) keys.push_back(key_under(other.kit()));
    }
  }
  keys.push_back(key_under("refusals"));
  return keys;
}

}  // namespace

std::string Interpreter::resolve_text(std::string_view key, const kh::Call& caller) {
  TextFiller filler(*this, world_, content_.texts, caller);
  const auto [entry, language] = filler.find(key);
  return entry != nullptr ? filler.fill(show(world_, *entry), language)
                          : filler.fill(key, content_.texts.original());
}

void Interpreter::translate_stop(const Signature& verb, const void* arguments) {
  // What a hook gives as its reason is the game's own text already.
  if (stop.code.is("cancelled") || !content_.texts.has_key_that_begins(built_in_prefix)) return;
  TextFiller filler(*this, world_, content_.texts, {frame_->self, frame_->actor});
  for (const std::string& key : refusal_keys(world_, verb, world_.text(stop.code))) {
    const auto [entry, language] = filler.find(key);
    if (entry == nullptr) continue;
    filler.arguments = world_.node(verb.record().load(world_, arguments));
    stop.message = filler.fill(show(world_, *entry), language);
    return;
  }
}

kh::Replied Engine::get_translations() const {
  const Texts& texts = shared().texts;
  const Node chosen = world.setting("language");
  Texts::Reader spare;
  const Texts::Reader& reader = texts.reader(chosen.as_text(), spare);
  std::vector<Value> names;
  std::vector<std::pair<kh::Text, Value>> messages;
  for (const Texts::Language& language : texts.languages()) {
    names.push_back(language.name);
    auto entry = language.table.lower_bound(built_in_prefix);
    for (; entry != language.table.end() && entry->first.starts_with(built_in_prefix); ++entry) {
      if (texts.find(reader, entry->first).language != &language) continue;
      messages.emplace_back(std::string_view(entry->first).substr(built_in_prefix.size()),
                            entry->second);
    }
  }
  return world.reply<GetTranslations>(world.make_map({{"language", chosen},
                                                      {"languages", world.make_list(names)},
                                                      {"messages", world.make_map(messages)}}));
}

}  // namespace kits::game_engine
