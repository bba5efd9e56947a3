#include "expression_parser.hpp"

#include <algorithm>
#include <charconv>

namespace kits::game_engine {
namespace {

struct Function {
  std::string_view name;
  Expression::Op op;
  std::size_t fewest;
  std::size_t most;
};

constexpr std::size_t most_operands = 256;
constexpr auto functions = std::to_array<Function>({{"abs", Expression::Op::abs, 1, 1},
                                                    {"atan2", Expression::Op::atan2, 2, 2},
                                                    {"ceil", Expression::Op::ceil, 1, 1},
                                                    {"clamp", Expression::Op::clamp, 3, 3},
                                                    {"cos", Expression::Op::cos, 1, 1},
                                                    {"floor", Expression::Op::floor, 1, 1},
                                                    {"hypot", Expression::Op::hypot, 2, 2},
                                                    {"if", Expression::Op::choice, 3, 3},
                                                    {"len", Expression::Op::length, 1, 1},
                                                    {"lerp", Expression::Op::lerp, 3, 3},
                                                    {"max", Expression::Op::max, 2, most_operands},
                                                    {"min", Expression::Op::min, 2, most_operands},
                                                    {"range", Expression::Op::range, 1, 2},
                                                    {"round", Expression::Op::round, 1, 1},
                                                    {"sign", Expression::Op::sign, 1, 1},
                                                    {"sin", Expression::Op::sin, 1, 1},
                                                    {"sqrt", Expression::Op::sqrt, 1, 1}});

/// Each comes before any that it begins with.
constexpr auto comparison_signs =
    std::to_array<std::pair<std::string_view, Comparison>>({{"==", Comparison::eq},
                                                            {"!=", Comparison::ne},
                                                            {"<=", Comparison::lte},
                                                            {">=", Comparison::gte},
                                                            {"<", Comparison::lt},
                                                            {">", Comparison::gt}});

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class ExpressionParser {
 public:
  struct Malformed {
    std::string message;
    std::string hint;
  };

  ExpressionParser(const kh::Game& game, std::string_view text, const PathReader& refer)
      : game_(game), rest_(text), refer_(refer) {}

  Expression whole() {
    Expression parsed = alternatives();
    if (peek() != '\0') unexpected();
    return parsed;
  }

 private:
  using Op = Expression::Op;

  static Expression constant(const Value& value) {
    Expression node;
    node.constant = value;
    return node;
  }

  static Expression combine(Op op, Expression left, std::optional<Expression> right = {}) {
    Expression node;
    node.op = op;
    node.operands.push_back(std::move(left));
    if (right) node.operands.push_back(std::move(*right));
    return node;
  }

  char peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\n"), rest_.size()));
    return rest_.empty() ? '\0' : rest_.front();
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  [[noreturn]] void unexpected() {
    if (peek() == '\0') {
      throw Malformed{"this expression ends too soon",
                      "inside {} or [], put an expression that has a comma in quotes"};
    }
    const char* hint = peek() == '=' ? "to compare, write =="
                       : std::string_view("&|!").find(peek()) != std::string_view::npos
                           ? "write `and`, `or` and `not`"
                           : "`kithost docs rules` lists what an expression may have";
    throw Malformed{kh::format("this expression cannot go on with {:?}", rest_), hint};
  }

  /// Only with something after it, since a field may have such a name.
  bool take_word(std::string_view word) {
    peek();
    const std::string_view after = rest_.substr(std::min(word.size(), rest_.size()), 1);
    const char* const openers = word == "in" ? " \t\r\n([" : " \t\r\n(";
    if (!rest_.starts_with(word) || after.find_first_of(openers) != 0) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // The count also bounds how deep parsing and evaluation can go.
  void count_part() {
    if (++operands_ <= most_operands) return;
    throw Malformed{kh::format("an expression may have {} parts", most_operands), {}};
  }

  Expression alternatives() {
    Expression left = conjunction();
    while (take_word("or")) left = combine(Op::either, std::move(left), conjunction());
    return left;
  }

  Expression conjunction() {
    Expression left = comparison();
    while (take_word("and")) left = combine(Op::both, std::move(left), comparison());
    return left;
  }

  Expression comparison() {
    if (take_word("not")) {
      count_part();
      return combine(Op::negation, comparison());
    }
    Expression left = sum();
    const std::optional<Comparison> sign = take_comparison();
    if (!sign) return left;
    Expression node = combine(Op::compare, std::move(left), sum());
    node.comparison = *sign;
    if (take_comparison())
      throw Malformed{"comparisons cannot be chained", "join them with `and`: a < b and b < c"};
    return node;
  }

  std::optional<Comparison> take_comparison() {
    if (take_word("in")) return Comparison::in;
    for (const auto& [sign, comparison] : comparison_signs) {
      if (!rest_.starts_with(sign)) continue;
      rest_.remove_prefix(sign.size());
      return comparison;
    }
    return std::nullopt;
  }

  Expression sum() {
    Expression left = product();
    for (char sign = peek(); take('+') || take('-'); sign = peek()) {
      Expression right = product();
      left = combine(sign == '+' ? Op::add : Op::subtract, std::move(left), std::move(right));
    }
    return left;
  }

  Expression product() {
    Expression left = operand();
    for (char sign = peek(); take('*') || take('/') || take('%'); sign = peek()) {
      Expression right = operand();
      const Op op = sign == '*' ? Op::multiply : sign == '/' ? Op::divide : Op::remainder;
      left = combine(op, std::move(left), std::move(right));
    }
    return left;
  }

  Expression operand() {
    count_part();
    if (take('-')) return combine(Op::negate, operand());
    Expression node = atom();
    while (take('[')) {
      node = combine(Op::index, std::move(node), alternatives());
      if (!take(']')) unexpected();
      if (!rest_.starts_with('.')) continue;
      rest_.remove_prefix(1);
      if (rest_.empty() || !(is_letter(rest_.front()) || is_digit(rest_.front()))) unexpected();
      node.reference = refer_.keys(take_path());
    }
    return node;
  }

  /// Up to and with the closing bracket.
  void add_items(Expression& node, char closing) {
    if (take(closing)) return;
    node.operands.push_back(alternatives());
    while (take(',')) node.operands.push_back(alternatives());
    if (!take(closing)) unexpected();
  }

  Expression atom() {
    if (take('(')) {
      Expression inner = alternatives();
      if (!take(')')) unexpected();
      return inner;
    }
    if (take('[')) {
      Expression list;
      list.op = Op::list;
      add_items(list, ']');
      return list;
    }
    const char first = peek();
    if (first == '\'' || first == '"') return quoted_text(first);
    if (is_digit(first)) return number();
    if (!is_letter(first)) unexpected();
    return word();
  }

  Expression quoted_text(char quote) {
    const std::size_t end = rest_.find(quote, 1);
    if (end == std::string_view::npos) throw Malformed{"this text has no closing quote", {}};
    const kh::Text text(rest_.substr(1, end - 1));
    rest_.remove_prefix(end + 1);
    return constant(text);
  }

  Expression number() {
    const char* const last = rest_.data() + rest_.size();
    const char* first = rest_.data();
    std::int64_t whole = 0;
    double real = 0;
    const auto as_whole = std::from_chars(first, last, whole);
    const auto as_real = std::from_chars(first, last, real);
    if (as_real.ec != std::errc()) throw Malformed{"this number is too large or too small", {}};
    rest_.remove_prefix(static_cast<std::size_t>(as_real.ptr - rest_.data()));
    const bool is_whole = as_whole.ec == std::errc() && as_whole.ptr == as_real.ptr;
    return constant(is_whole ? Value(whole) : Value(real));
  }

  // Names may have dashes and slashes in them, so those are operators only beside a space.
  std::string_view take_path() {
    const auto goes_on = [&](std::size_t at) {
      return at < rest_.size() && (is_letter(rest_[at]) || is_digit(rest_[at]));
    };
    std::size_t end = 0;
    while (goes_on(end) || (goes_on(end + 1) &&
                            std::string_view(".-/:").find(rest_[end]) != std::string_view::npos)) {
      ++end;
    }
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return text;
  }

  Expression word() {
    const std::string_view text = take_path();
    if (take('(')) return call(text);
    if (text == "true" || text == "false") return constant(text == "true");
    if (text == "null") return {};
    return refer_.path(text);
  }

  Expression call(std::string_view name) {
    const auto function = std::ranges::find(functions, name, &Function::name);
    if (function == functions.end()) {
      Words known;
      for (const Function& each : functions) known.emplace_back(each.name);
      throw Malformed{kh::format("there is no function {:?}", name), hint_for(game_, name, known)};
    }
    Expression node;
    node.op = function->op;
    add_items(node, ')');
    if (node.operands.size() < function->fewest || node.operands.size() > function->most) {
      throw Malformed{kh::format("{} takes {}{}{}", name, function->fewest,
                                 function->most == function->fewest ? ""
                                 : function->most == 2              ? " or 2"
                                                                    : " or more",
                                 function->most == 1 ? " argument" : " arguments"),
                      {}};
    }
    return node;
  }

  const kh::Game& game_;
  std::string_view rest_;
  const PathReader& refer_;
  std::size_t operands_ = 0;
};

}  // namespace

Expression parse_expression(const kh::Game& game, const Node& where, std::string_view text,
                            const PathReader& refer) {
  try {
    return ExpressionParser(game, text, refer).whole();
  } catch (const ExpressionParser::Malformed& fault) {
    game.error(where, codes::bad_expression, fault.message, fault.hint);
    return {};
  }
}

}  // namespace kits::game_engine
