#pragma once

#include "panels.hpp"

namespace kits::presentation {

/// Goes through one panel as it is now for one actor, to show it or to find a button in it.
class PanelWalk {
 public:
  enum class Aim : std::uint8_t {
    show,
    press  ///< It then sees nothing that follows the user, so a press does the same for all.
  };

  /// A slider's.
  struct Range {
    double min = 0;
    double max = 1;
    double step = 1;

    /// The value of the slider that is closest to this number.
    [[nodiscard]] Value nearest(double number) const;
  };

  struct Button {
    const Item* item = nullptr;
    bool is_enabled = false;
    std::vector<Value> locals;
    Range range;
  };

  PanelWalk(const kh::World& world, const Panel& panel, kh::Entity actor, Aim aim)
      : world_(world), panel_(panel), actor_(actor), aim_(aim) {}

  /// Whether the panel's `if` holds. It comes before any of the others.
  bool open() { return enter(panel_.body); }

  /// As the channel `panels` has it. One that is not live takes no focus and no press.
  Value show(bool is_live);
  std::optional<Button> find(std::string_view key);
  [[nodiscard]] std::optional<Button> back() const;

 private:
  bool enter(const Item& item);
  void visit(const std::vector<Item>& items, std::vector<Value>& shown);
  void visit_rows(const Item& list, std::vector<Value>& shown);
  void seek(const Item& item);
  Value describe(const Item& item);
  void describe_button(const Item& item, const std::string& key, Members& members) const;
  std::string key_of(const Item& button);

  [[nodiscard]] Range range_of(const Item& slider) const;
  [[nodiscard]] bool holds(Code conditions) const;
  [[nodiscard]] Value evaluate(Code value) const;
  [[nodiscard]] Value fetch(const Source& source) const;
  [[nodiscard]] Value text(Code code) const;
  [[nodiscard]] Value sprite(const Item& item) const;
  [[nodiscard]] Value command(const char* verb, const Value& key, const Value& value = {}) const;
  [[nodiscard]] std::string spell(const Value& value) const;

  const kh::World& world_;
  const Panel& panel_;
  kh::Entity actor_;
  Aim aim_;
  bool is_live_ = true;
  std::vector<Value> locals_;
  std::string keys_;  ///< Of the rows and items that it is in, each after a slash.
  std::map<std::string, int> key_counts_;
  std::string_view sought_;
  std::optional<Button> found_;
};

}  // namespace kits::presentation
