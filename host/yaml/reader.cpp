#include "yaml/reader.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "documents/refusal.hpp"
#include "documents/tree_builder.hpp"
#include "documents/unicode.hpp"
#include "yaml/scalars.hpp"
#include "yaml/screen.hpp"

namespace kithost::documents {
namespace {

// yaml-cpp gives these two tags to nodes that have none.
constexpr std::string_view plain_tag = "?";
constexpr std::string_view quoted_tag = "!";
constexpr std::string_view core_prefix = "tag:yaml.org,2002:";

struct Scalar {
  std::string text;
  std::string tag;
};

std::size_t offset_of(const YAML::Mark& mark) {
  return static_cast<std::size_t>(std::max(mark.pos, 0));
}

/// The `int` of `!!int`, or nothing for a tag from outside the core schema.
std::string_view core_name(std::string_view tag) {
  return tag.starts_with(core_prefix) ? tag.substr(core_prefix.size()) : std::string_view();
}

/// yaml-cpp writes the escapes \N and \_ as Latin-1.
std::string repair_escapes(const std::string& text) {
  if (find_invalid_utf8(text) == std::string_view::npos) return text;
  std::string repaired;
  for (std::size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    append_utf8(repaired,
                character.valid ? character.code : static_cast<unsigned char>(text[offset]));
    offset += character.size;
  }
  return repaired;
}

[[noreturn]] void refuse_misplaced(std::size_t offset) {
  refuse_syntax(offset, "this does not line up with the lines above it",
                "indent the keys of a map equally, and keep list entries and keys apart");
}

[[noreturn]] void refuse_in_plain_words(const YAML::Exception& error, std::string_view text) {
  namespace said = YAML::ErrorMsg;
  const std::size_t offset = offset_of(error.mark);
  const auto says = [&](const char* message) { return error.msg.starts_with(message); };

  if (says(said::END_OF_MAP) || says(said::END_OF_SEQ)) refuse_misplaced(offset);
  if (says(said::MAP_VALUE)) {
    refuse_syntax(offset, "a key cannot start here",
                  "check this line's indentation; if the colon is part of the text, put the text "
                  "in quotes");
  }
  if (says(said::BLOCK_ENTRY)) {
    refuse_syntax(offset, "a list entry cannot start here",
                  "start each entry on a line of its own; if the dash is text, put it in quotes");
  }
  if (says(said::FLOW_END)) {
    refuse_syntax(
        offset, "this bracket does not match one that is open",
        "close each [ with ] and each { with }; if the bracket is text, put it in quotes");
  }
  if (says(said::UNKNOWN_TOKEN)) {
    refuse_syntax(offset, "a value cannot start with this character",
                  "if this is text, put all of it in quotes");
  }
  if (says(said::TAB_IN_INDENTATION)) {
    refuse_syntax(offset, "this line is indented with a tab",
                  "YAML is indented with spaces only; replace each tab with spaces");
  }
  if (says(said::UNKNOWN_ANCHOR)) {
    refuse_syntax(offset, "this alias names no anchor above it",
                  "mark a value with &name before using *name; put text that starts with * in "
                  "quotes");
  }
  if (says(said::INVALID_ESCAPE) || says(said::INVALID_HEX) || says(said::INVALID_UNICODE)) {
    refuse_syntax(std::min(text.rfind('\\', offset - 1), offset), "this is not a valid escape",
                  R"(write a backslash as \\ or use single quotes; write an emoji as \U0001F600)");
  }
  if (says(said::CHAR_IN_BLOCK) || says(said::ZERO_INDENT_IN_BLOCK)) {
    refuse_syntax(offset, "text that follows | or > must start on the next line",
                  "move it down and indent it, or put all of the value in quotes");
  }
  if (says(said::YAML_DIRECTIVE_ARGS) || says(said::YAML_VERSION) ||
      says(said::YAML_MAJOR_VERSION) || says(said::REPEATED_YAML_DIRECTIVE) ||
      says(said::TAG_DIRECTIVE_ARGS) || says(said::REPEATED_TAG_DIRECTIVE)) {
    refuse_syntax(offset, "this directive cannot be read", "remove the line; none is needed");
  }
  refuse_syntax(offset, "this cannot be read as YAML",
                "put text in quotes when it holds punctuation such as & * ! ? : [ or {");
}

class YamlReader final : public YAML::EventHandler {
 public:
  YamlReader(const TextIndex& index, Diagnostics& diagnostics)
      : index_(index),
        text_(index.text()),
        diagnostics_(diagnostics),
        builder_(index, diagnostics) {}

  Value read(const std::string& screened) {
    std::istringstream stream(screened);
    try {
      YAML::Parser parser(stream);
      while (parser.HandleNextDocument(*this)) {
        scalar_anchors_.clear();
        node_anchors_.clear();
      }
    } catch (const YAML::Exception& error) {
      refuse_in_plain_words(error, text_);
    }
    return builder_.finish();
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // At a token that fits nowhere, yaml-cpp starts empty documents for ever.
    if (document_start_ == offset_of(mark)) refuse_misplaced(offset_of(mark));
    document_start_ = offset_of(mark);
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (builder_.depth() == 0) return;
    std::size_t offset = offset_of(mark);
    std::string_view written = null_word_at(anchor != 0 ? skip_properties(offset) : offset);
    // An empty value has the mark of the next token, which may be lines away.
    if (!builder_.expects_key() && anchor == 0) {
      if (written.empty() || text_.substr(offset + written.size()).starts_with(':')) {
        written = {};
        offset = builder_.in_map() ? builder_.key_offset() : dash_before(offset);
      }
    }
    add_scalar({std::string(written), std::string(plain_tag)}, offset, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t offset = offset_of(mark);
    Scalar scalar{repair_escapes(value), tag};
    if (tag == plain_tag || !text_.substr(skip_properties(offset)).starts_with('"')) {
      std::ranges::replace(scalar.text, hidden_question_mark, '?');
    }
    add_scalar(scalar, offset, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t offset = offset_of(mark);
    if (const auto scalar = scalar_anchors_.find(anchor); scalar != scalar_anchors_.end()) {
      add_scalar(scalar->second, offset, 0);
      return;
    }
    require_room_for_collection(offset);
    builder_.add_alias(node_anchors_.at(anchor), offset);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    start_collection(offset_of(mark), tag, "seq");
    remember(anchor, builder_.open_list(offset_of(mark)));
  }
  void OnSequenceEnd() override { builder_.close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    start_collection(offset_of(mark), tag, "map");
    remember(anchor, builder_.open_map(offset_of(mark)));
  }
  void OnMapEnd() override { builder_.close(); }

 private:
  [[nodiscard]] std::size_t skip_properties(std::size_t offset) const {
    while (offset < text_.size() &&
           std::string_view("&!#").find(text_[offset]) != std::string_view::npos) {
      offset = text_.find_first_of(text_[offset] == '#' ? "\n" : " \t\n,]}", offset);
      offset = text_.find_first_not_of(" \t\n", offset);
    }
    return std::min(offset, text_.size());
  }

  [[nodiscard]] std::string_view null_word_at(std::size_t offset) const {
    const std::string_view rest = text_.substr(std::min(offset, text_.size()), 5);
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n,:]}"));
    const bool is_null = word == "~" || word == "null" || word == "Null" || word == "NULL";
    return is_null ? word : std::string_view();
  }

  [[nodiscard]] std::size_t dash_before(std::size_t offset) const {
    const std::size_t before = text_.find_last_not_of(" \t\n", offset - 1);
    return before != std::string_view::npos && text_[before] == '-' ? before : offset;
  }

  void remember(YAML::anchor_t anchor, TreeBuilder::NodeId node) {
    if (anchor != 0) node_anchors_[anchor] = node;
  }

  void require_single_document(std::size_t offset) const {
    if (builder_.depth() > 0 || !builder_.has_root()) return;
    const std::size_t start = document_start_.value_or(0);
    if (!text_.substr(start).starts_with("---") &&
        text_.rfind("\n...", start) == std::string_view::npos) {
      refuse_misplaced(offset);
    }
    throw Refusal{"extra-document", start, "a second document starts here",
                  "a file holds one document; remove the marker, or move the rest to another file"};
  }

  void require_room_for_collection(std::size_t offset) const {
    require_single_document(offset);
    if (!builder_.expects_key()) return;
    throw Refusal{"bad-key", offset, "a key must be text, not a list or a map",
                  "put the key in quotes; so too text such as {{name}}"};
  }

  void start_collection(std::size_t offset, std::string_view tag, std::string_view own_name) {
    require_room_for_collection(offset);
    if (tag != plain_tag && tag != quoted_tag && core_name(tag) != own_name)
      report_tag(offset, tag);
  }

  void add_scalar(const Scalar& scalar, std::size_t offset, YAML::anchor_t anchor) {
    require_single_document(offset);
    if (anchor != 0) scalar_anchors_[anchor] = scalar;
    if (!builder_.expects_key()) {
      builder_.add_scalar(resolve(scalar, offset), offset, scalar.text.size());
      return;
    }
    const bool is_untagged = scalar.tag == plain_tag;
    const bool merges = scalar.text == "<<" && (is_untagged || core_name(scalar.tag) == "merge");
    if (!is_untagged && !merges) resolve(scalar, offset);
    builder_.add_key(scalar.text, offset, merges);
  }

  /// Gives null after reporting a fault.
  Value resolve(const Scalar& scalar, std::size_t offset) {
    const std::string_view name = core_name(scalar.tag);
    if (scalar.tag == quoted_tag || name == "str") return scalar.text;

    std::optional<Value> value = resolve_plain_scalar(scalar.text);
    if (!value) {
      diagnostics_.error("bad-number", index_.locate(offset),
                         fmt::format("{} is too large, or is not a number", quoted(scalar.text)),
                         "use a finite number, or put it in quotes if it is text");
      return {};
    }
    if (name == "float" && value->is_number()) return value->as_real();
    const bool fits = scalar.tag == plain_tag || (name == "int" && value->is_integer()) ||
                      (name == "bool" && value->is_bool()) || (name == "null" && value->is_null());
    if (fits) return std::move(*value);
    report_tag(offset, scalar.tag);
    return {};
  }

  void report_tag(std::size_t offset, std::string_view tag) {
    const std::string_view name = core_name(tag);
    const std::string written = name.empty() ? std::string(tag) : fmt::format("!!{}", name);
    diagnostics_.error("bad-tag", index_.locate(offset),
                       fmt::format("the tag {} cannot be used on this value", quoted(written)),
                       "remove the tag; put text that starts with ! in quotes");
  }

  const TextIndex& index_;
  std::string_view text_;
  Diagnostics& diagnostics_;
  TreeBuilder builder_;
  std::optional<std::size_t> document_start_;
  /// Kept as written, because an alias may make a key of a value, or a value of a key.
  std::map<YAML::anchor_t, Scalar> scalar_anchors_;
  std::map<YAML::anchor_t, TreeBuilder::NodeId> node_anchors_;
};

}  // namespace

Value read_yaml(const TextIndex& index, Diagnostics& diagnostics) {
  return YamlReader(index, diagnostics).read(screen_yaml(index.text()));
}

}  // namespace kithost::documents
