#pragma once

#include "session/session.hpp"
#include "values.hpp"

namespace kithost::python {

inline py::tuple fields_of(const Event& event) {
  return py::make_tuple(to_str(event.name), event.tick, to_python(event.data), to_str(event.kit));
}

inline py::tuple fields_of(const Explanation& explanation) {
  const Location& place = explanation.location;
  const auto known = [](std::int64_t number) {
    return to_python(number != 0 ? Value(number) : Value());
  };
  return py::make_tuple(explanation.tick, to_str(explanation.kit),
                        to_python(place.file ? Value(place.file->path) : Value()),
                        known(place.line), known(place.column), to_str(explanation.message));
}

/// A Python list that fills.
struct Feed {
  py::list target;
  py::type item_type;  ///< A named tuple.
  std::optional<Py_ssize_t> most_kept;

  // This runs no Python code, so Ctrl-C cannot lose an item.
  template <class Item>
  void append(const std::vector<Item>& items) {
    if (items.empty()) return;
    const py::object make = py::type::of(py::tuple()).attr("__new__");
    for (const Item& item : items) target.append(make(item_type, fields_of(item)));
    const Py_ssize_t excess = most_kept ? PyList_Size(target.ptr()) - *most_kept : 0;
    if (excess > 0 && PyList_SetSlice(target.ptr(), 0, excess, nullptr) != 0) {
      throw py::error_already_set();
    }
  }
};

/// A watch's events, which wait until the GIL is held.
struct EventFeed : Feed {
  std::shared_ptr<std::vector<Event>> waiting = std::make_shared<std::vector<Event>>();
};

}  // namespace kithost::python
