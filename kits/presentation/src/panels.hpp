#pragma once

#include <cstdint>

#include "shapes.hpp"

namespace kits::presentation {

/// What the engine has compiled. None when the document has none.
using Code = std::optional<std::uint32_t>;

/// A query or a value, whose result gets a name or is listed.
struct Source {
  Code code;
  Shape shape;
};

struct Item {
  enum class Kind : std::uint8_t {
    label,
    bar,
    button,
    slider,
    toggle,
    row,
    column,
    grid,
    list,
    progress
  };

  Kind kind = Kind::label;
  Members fixed;  ///< What a view is told whatever the world holds.
  std::vector<Source> with;
  Code conditions;
  bool conditions_need_with = false;
  Code key;
  bool has_button = false;  ///< Whether it is one, or may hold one.

  Code text;
  Code detail;
  Code sprite;
  Node sprite_owners;  ///< When `sprite` gives a document's id, the documents.
  Code value;
  Code min;
  Code max;
  double step = 0;  ///< 0 when the document gives none.
  std::string setting;

  std::string id;
  Code enabled;
  Code selected;
  Code confirm;
  Code actions;

  Source rows;
  std::vector<Item> items;
  std::vector<Item> empty;
};

struct Panel {
  kh::Name id;
  Item body;  ///< Its text is the title, and its actions are `back`.
  bool is_modal = false;
  Ids sprites;
};

/// content/panels, and which scenes show them.
struct Panels {
  using Stack = std::vector<std::size_t>;  ///< Places in `all`, lowest first.

  struct Screen {
    Stack own;
    Stack with_hud;
  };

  std::vector<Panel> all;
  Stack hud;
  std::map<kh::Name, Screen> scenes;

  static Panels compile(const kh::Game& game, const Art& art);
};

}  // namespace kits::presentation
