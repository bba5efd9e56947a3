#include "yaml/splices.hpp"

#include <algorithm>
#include <utility>

namespace kithost::documents {
namespace {

using Form = OutlineNode::Form;

Splice insertion(std::size_t offset, std::string text) {
  return {{offset, offset}, std::move(text)};
}
Splice deletion(Span span) { return {span, {}}; }

std::string new_line(std::size_t column) { return '\n' + std::string(column, ' '); }

bool ends_in_block_scalar(const OutlineNode& node) {
  return node.form == Form::block_scalar ||
         (!node.entries.empty() && ends_in_block_scalar(node.entries.back().value));
}

/// Lays JSON out again. `to_json` with an indent of 1 has a space for each level of a line, and no
/// line break inside a string.
std::string spread_json(const Value& value, std::string_view margin, std::string_view indent) {
  std::string text;
  bool is_indenting = false;
  for (const char letter : to_json(value, 1)) {
    if (is_indenting && letter == ' ') {
      text += indent;
      continue;
    }
    text += letter;
    is_indenting = letter == '\n';
    if (is_indenting) text += margin;
  }
  return text;
}

std::string one_line_json(const Value& value) {
  std::string text;
  for (const char letter : spread_json(value, "", "")) {
    if (letter != '\n') {
      text += letter;
    } else if (text.ends_with(',')) {
      text += ' ';
    }
  }
  return text;
}

}  // namespace

Splicer::Splicer(std::string_view text, const Outline& outline, Syntax syntax)
    : text_(text), outline_(outline), is_json_(syntax == Syntax::json) {
  const OutlineNode& root = outline.root;
  if (!is_json_) {
    learn_style(root);
    if (!knows_list_indent_) style_.list_indent = style_.indent;
  } else if (!root.entries.empty()) {
    const OutlineEntry& first = root.entries.front();
    if (starts_line(text, first.begin)) json_indent_ = margin(first.begin);
    is_tight_ = first.mark == first.value.begin;
  }
}

void Splicer::learn_style(const OutlineNode& node) {
  if (node.form == Form::flow && node.is_map && !node.entries.empty()) style_.flow_maps = true;
  for (const OutlineEntry& entry : node.entries) {
    const OutlineNode& inner = entry.value;
    if (node.is_map && inner.form == Form::block) {
      const std::size_t step = column(inner.begin) - column(entry.begin);
      if (inner.is_map && !std::exchange(knows_indent_, true)) style_.indent = step;
      if (!inner.is_map && !std::exchange(knows_list_indent_, true)) style_.list_indent = step;
    }
    learn_style(inner);
  }
}

std::size_t Splicer::column(std::size_t offset) const { return offset - line_start(text_, offset); }

std::string_view Splicer::margin(std::size_t offset) const {
  const std::size_t start = line_start(text_, offset);
  return text_.substr(start, skip_blanks(text_, start) - start);
}

bool Splicer::ends_line(std::size_t offset) const {
  const std::size_t next = skip_blanks(text_, offset);
  return next == text_.size() || text_[next] == '\n' || text_[next] == '#';
}

bool Splicer::has_comment(Span span) const {
  const auto found = std::ranges::lower_bound(outline_.comments, span.begin, {}, &Span::begin);
  return found != outline_.comments.end() && found->begin < span.end;
}

// A file with no last newline stays so.
Span Splicer::whole_lines(Span span) const {
  const std::size_t begin = line_start(text_, span.begin);
  const std::size_t end = line_end(text_, span.end);
  if (end < text_.size()) return {begin, end + 1};
  return {text_.substr(0, begin).find_last_not_of('\n') + 1, end};
}

// A comment on a block's last line is about its last entry.
Span Splicer::extent(const OutlineNode& node) const {
  return {node.begin, node.form == Form::block ? line_end(text_, node.end) : node.end};
}

Plan Splicer::plan_over(const OutlineNode& old, std::vector<Splice> splices) const {
  // The old value's tag may not fit the new one.
  if (old.tag) {
    Span tag = *old.tag;
    if (tag.begin > 0 && text_[tag.begin - 1] == ' ') --tag.begin;
    splices.insert(splices.begin(), deletion(tag));
  }
  return {std::move(splices), extent(old)};
}

bool Splicer::replaces_as_block(const OutlineNode& old, const Value& value) const {
  if (old.form == Form::block) return has_entries(value);
  if (old.form == Form::flow && !old.entries.empty()) return false;
  return wants_block(value, column(old.begin), style_);
}

std::string Splicer::bracketed(const Value& value, std::size_t beside, bool spreads) const {
  if (!is_json_) return yaml_flow(value);
  if (spreads) return spread_json(value, margin(beside), json_indent_);
  return is_tight_ ? to_json(value) : one_line_json(value);
}

Plan Splicer::replace_root(const Value& value) const {
  const OutlineNode& old = outline_.root;
  const bool is_flow = old.form == Form::flow && !old.entries.empty();
  const bool as_block = !is_json_ && !is_flow && has_entries(value);
  const std::string text = as_block ? yaml_block(value, 0, style_) : bracketed(value, 0, true);

  if (old.form == Form::empty) {
    // After the comments, and before a closing marker.
    const std::size_t end = text_.starts_with("...") ? 0 : text_.find("\n...", old.head);
    if (end == 0) return plan_over(old, {insertion(0, text + '\n')});
    if (end != std::string_view::npos) return plan_over(old, {insertion(end, '\n' + text)});
    const bool has_break = text_.empty() || text_.ends_with('\n');
    return plan_over(old, {insertion(text_.size(), has_break ? text + '\n' : '\n' + text)});
  }
  if (!as_block) return plan_over(old, {{extent(old), text}});
  if (!starts_line(text_, old.begin)) return plan_over(old, {{{old.head, old.end}, '\n' + text}});
  return plan_over(old, {{{line_start(text_, old.begin), extent(old).end}, text}});
}

Plan Splicer::replace(const OutlineNode& parent, const OutlineEntry& entry,
                      const Value& value) const {
  const OutlineNode& old = entry.value;
  if (old.form == Form::block_scalar) {
    // The value takes the place of the header alone, so that a comment after that stays.
    OutlineEntry header = entry;
    header.value.form = Form::scalar;
    header.value.end = std::min(text_.find_first_of(" \t\n", old.begin), old.end);
    Plan plan = replace(parent, header, value);
    const std::size_t body = line_end(text_, old.begin);
    plan.splices.push_back(deletion({body, std::max(body, old.end)}));
    return plan;
  }
  if (parent.is_map && !entry.mark) {
    const bool is_block = parent.form == Form::block;
    std::string text = (is_block ? new_line(column(entry.begin)) : "") + ": " + yaml_flow(value);
    return {{insertion(is_block ? line_end(text_, old.end) : old.end, std::move(text))}, {}};
  }
  if (parent.form == Form::block && replaces_as_block(old, value)) {
    return replace_with_block(parent, entry, value);
  }
  const bool spreads =
      starts_line(text_, old.entries.empty() ? entry.begin : old.entries.front().begin);
  return replace_with_line(old, bracketed(value, entry.begin, spreads));
}

Plan Splicer::replace_with_line(const OutlineNode& old, const std::string& line) const {
  if (old.form == Form::empty) return plan_over(old, {insertion(old.head, ' ' + line)});
  if (old.form != Form::block || !starts_line(text_, old.begin)) {
    return plan_over(old, {{extent(old), line}});
  }
  return plan_over(old, {insertion(old.head, ' ' + line), deletion(whole_lines(extent(old)))});
}

Plan Splicer::replace_with_block(const OutlineNode& parent, const OutlineEntry& entry,
                                 const Value& value) const {
  const OutlineNode& old = entry.value;
  const std::size_t outer = column(entry.begin);
  std::size_t inner = outer + 2;
  if (parent.is_map) inner = outer + (value.is_list() ? style_.list_indent : style_.indent);
  if (old.form == Form::block && column(old.begin) > outer) inner = column(old.begin);
  const std::string block = yaml_block(value, inner, style_);

  if (old.form != Form::empty && starts_line(text_, old.begin)) {
    const Span lines{line_start(text_, old.begin), extent(old).end};
    return plan_over(old, {{lines, std::string(inner, ' ') + block}});
  }
  const Span rest{old.head, extent(old).end};
  if (old.form == Form::block) return plan_over(old, {{extent(old), block}});
  if (!parent.is_map && old.head == entry.mark) return plan_over(old, {{rest, ' ' + block}});
  return plan_over(old,
                   {deletion(rest), insertion(line_end(text_, old.end), new_line(inner) + block)});
}

Plan Splicer::append(const OutlineNode& parent, std::string_view key, const Value& value) const {
  if (parent.form == Form::block) {
    return append_to_block(parent,
                           parent.is_map ? Value::map({{key, value}}) : Value::list({value}));
  }
  std::string text;
  if (parent.is_map) text = (is_json_ ? to_json(key) : yaml_key(key)) + (is_tight_ ? ":" : ": ");
  if (parent.entries.empty()) return {{insertion(parent.begin + 1, text + yaml_flow(value))}, {}};

  const OutlineEntry& last = parent.entries.back();
  const std::size_t end = last.value.end;
  const bool has_own_line = starts_line(text_, last.begin);
  text += bracketed(value, last.begin, has_own_line);
  if (!has_own_line) return {{insertion(end, (is_tight_ ? "," : ", ") + text)}, {}};

  text.insert(0, '\n' + std::string(margin(last.begin)));
  const std::size_t after = last.comma ? *last.comma + 1 : end;
  if (!ends_line(after)) return {{insertion(end, ',' + text)}, {}};
  if (last.comma) return {{insertion(line_end(text_, after), text + ',')}, {}};
  return {{insertion(end, ","), insertion(line_end(text_, after), text)}, {}};
}

Plan Splicer::append_to_block(const OutlineNode& parent, const Value& entries) const {
  const std::size_t own = column(parent.begin);
  std::size_t end = line_end(text_, parent.end);
  // Comments that are indented further stay with the last entry.
  for (std::size_t next = skip_blanks(text_, end + 1);
       next < text_.size() && text_[next] == '#' && column(next) > own;
       next = skip_blanks(text_, end + 1)) {
    end = line_end(text_, next);
  }
  return {{insertion(end, new_line(own) + yaml_block(entries, own, style_))}, {}};
}

Plan Splicer::remove(const OutlineNode& parent, std::size_t index) const {
  return parent.form == Form::block ? remove_from_block(parent, index)
                                    : remove_from_flow(parent, index);
}

// Indented comments that come to follow a block scalar would be read as more of its text.
void Splicer::outdent_comments(std::size_t from, std::size_t to_column, Plan& plan) const {
  for (std::size_t next = text_.find_first_not_of(" \t\n", from);
       next < text_.size() && text_[next] == '#' && column(next) > to_column;
       next = text_.find_first_not_of(" \t\n", line_end(text_, next))) {
    plan.splices.push_back(deletion({line_start(text_, next) + to_column, next}));
  }
}

Plan Splicer::remove_from_block(const OutlineNode& parent, std::size_t index) const {
  const OutlineEntry& entry = parent.entries[index];
  const Span own{entry.begin, line_end(text_, entry.value.end)};
  if (starts_line(text_, entry.begin)) {
    Plan plan{{deletion(whole_lines(own))}, own};
    if (index > 0 && ends_in_block_scalar(parent.entries[index - 1].value)) {
      outdent_comments(own.end, column(entry.begin), plan);
    }
    return plan;
  }

  // It shares its line with a dash. The next entry moves up, unless a comment is in the way.
  const std::size_t next = parent.entries.at(index + 1).begin;
  if (has_comment({own.end, next})) return {{deletion({parent.head, own.end})}, own};
  return {{deletion({own.begin, next})}, own};
}

Plan Splicer::remove_from_flow(const OutlineNode& parent, std::size_t index) const {
  const OutlineEntry& entry = parent.entries[index];
  Span own{entry.begin, entry.value.end};
  const bool is_comma_near = entry.comma == skip_blanks(text_, own.end);
  if (is_comma_near) own.end = skip_blanks(text_, own.end) + 1;
  const bool has_own_lines = starts_line(text_, own.begin) && ends_line(own.end);
  if (has_own_lines) own.end = line_end(text_, own.end);

  const Span inside{parent.begin + 1, parent.end - 1};
  if (parent.entries.size() == 1 && !has_comment({inside.begin, own.begin}) &&
      !has_comment({own.end, inside.end})) {
    return {{deletion(inside)}, own};
  }

  Span gone = has_own_lines ? whole_lines(own) : own;
  if (is_comma_near && !has_own_lines) {
    gone.end = skip_blanks(text_, own.end);
    const bool leaves_blanks = gone.end == line_end(text_, gone.end) || gone.end == inside.end;
    if (leaves_blanks) gone.begin = text_.find_last_not_of(" \t", own.begin - 1) + 1;
  }
  Plan plan{{deletion(gone)}, own};
  if (entry.comma && !is_comma_near) {
    plan.splices.push_back(deletion({*entry.comma, *entry.comma + 1}));
  } else if (!entry.comma && index > 0) {
    const std::size_t comma = parent.entries[index - 1].comma.value_or(gone.begin);
    const bool takes_gap = !has_own_lines && !has_comment({comma, own.begin});
    plan.splices.insert(plan.splices.begin(), deletion({comma, takes_gap ? own.begin : comma + 1}));
  }
  return plan;
}

}  // namespace kithost::documents
