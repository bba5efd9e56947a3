#include "values.hpp"

#include <array>
#include <string>
#include <vector>

#include "documents/limits.hpp"

namespace kithost::python {
namespace {

py::object checked(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

[[noreturn]] void reject(std::string message, std::string hint = {}) {
  throw Error("bad-value", {}, std::move(message), std::move(hint));
}

std::string text_of(py::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes != nullptr) return {bytes, static_cast<std::size_t>(size)};
  PyErr_Clear();
  reject("a text has a lone surrogate, which UTF-8 cannot hold");
}

std::int64_t integer_of(py::handle number) {
  int overflow = 0;
  const std::int64_t value = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
  if (overflow != 0) reject("an integer does not fit 64 signed bits");
  return value;
}

std::string type_of(py::handle object) { return Py_TYPE(object.ptr())->tp_name; }

/// Counts nodes, since a few lists that share their items can stand for billions.
class Converter {
 public:
  Value convert(py::handle object, std::size_t depth) {
    if (depth > limits::document_depth) {
      reject("a value holds itself, or has more than " + std::to_string(limits::document_depth) +
             " levels");
    }
    if (++nodes_ > limits::document_nodes) {
      reject("a value has more than " + std::to_string(limits::document_nodes) + " nodes");
    }
    PyObject* raw = object.ptr();
    if (object.is_none()) return {};
    if (PyBool_Check(raw)) return raw == Py_True;
    if (PyLong_Check(raw)) return integer_of(object);
    if (PyFloat_Check(raw)) return PyFloat_AsDouble(raw);
    if (PyUnicode_Check(raw)) return text_of(object);
    if (PyDict_Check(raw)) return map_of(object, depth);
    if (PyList_Check(raw) || PyTuple_Check(raw) || PyRange_Check(raw)) {
      Value list = Value::list();
      for (const py::handle item : object) list.push_back(convert(item, depth + 1));
      return list;
    }
    return convert(plain_form(object), depth + 1);
  }

 private:
  Value map_of(py::handle dict, std::size_t depth) {
    std::vector<Member> members;
    // A copy, since converting a member may run code that changes the original.
    for (const auto& [key, item] : py::dict(checked(PyDict_Copy(dict.ptr())))) {
      if (!PyUnicode_Check(key.ptr())) reject("a key must be a str, not " + type_of(key));
      members.push_back(
          {text_of(key), convert(item, depth + 1), {}, static_cast<std::uint32_t>(members.size())});
    }
    return Value::map_of(std::move(members));
  }

  // NumPy is known by its methods alone, so that one build suits all its versions.
  static py::object plain_form(py::handle object) {
    if (py::hasattr(object, "tolist")) return object.attr("tolist")();
    if (py::hasattr(object, "__fspath__")) return checked(PyOS_FSPath(object.ptr()));
    if (PyIndex_Check(object.ptr()) != 0) return checked(PyNumber_Index(object.ptr()));
    if (py::hasattr(object, "keys")) return py::dict(py::reinterpret_borrow<py::object>(object));
    reject("a " + type_of(object) + " cannot be passed to a game",
           "use None, a bool, a number, a str, or a list or dict of these");
  }

  std::size_t nodes_ = 0;
};

Value text_or_null(const std::string& text) {
  if (text.empty()) return {};
  return text;
}

Value describe_declaration(const Catalog& catalog, const Declaration& declaration) {
  const bool is_verb = declaration.kind == KH_KIND_VERB;
  const bool is_unique = catalog.search(declaration.kind, declaration.name).found == &declaration;
  Value refusals = Value::list();
  for (const std::string& code : declaration.refusals) refusals.push_back(code);
  return Value::map(
      {{"kit", declaration.kit},
       {"name", is_unique ? declaration.name : declaration.qualified_name()},
       {"qualified_name", declaration.qualified_name()},
       {"kind",
        is_verb ? Value(kind_name(declaration.verb_kind)) : Value(kind_name(declaration.kind))},
       {"summary", declaration.summary},
       {"schema", declaration.record->schema_source()},
       {"result",
        declaration.result->fields().empty() ? Value() : declaration.result->schema_source()},
       {"primary", text_or_null(declaration.primary)},
       {"rest", text_or_null(declaration.rest)},
       {"personal", declaration.source["personal"].as_bool()},
       {"for_players", declaration.for_players},
       {"refusals", refusals}});
}

}  // namespace

py::str to_str(std::string_view text) {
  return checked(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

py::object to_python(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::null: break;
    case Value::Kind::boolean: return py::bool_(value.as_bool());
    case Value::Kind::integer: return py::int_(value.as_integer());
    case Value::Kind::real: return py::float_(value.as_real());
    case Value::Kind::text: return to_str(value.as_text());
    case Value::Kind::list: {
      py::list list;
      for (const Value& item : value.items()) list.append(to_python(item));
      return list;
    }
    case Value::Kind::map: {
      py::dict dict;
      for (const Member* member : value.members_as_written()) {
        dict[to_str(member->key)] = to_python(member->value);
      }
      return dict;
    }
  }
  return py::none();
}

Value from_python(py::handle object) { return Converter().convert(object, 0); }

py::object diagnostics_to_python(const Diagnostics& diagnostics) {
  Value list = to_value(diagnostics);
  for (std::size_t i = 0; i < list.items().size(); ++i) {
    list.items()[i].set("text", render(diagnostics.all()[i]));
  }
  return to_python(list);
}

py::object declarations_to_python(const Catalog& catalog, kh_kind kind) {
  Value list = Value::list();
  for (const Declaration* declaration : catalog.all(kind)) {
    if (!declaration->is_internal) list.push_back(describe_declaration(catalog, *declaration));
  }
  return to_python(list);
}

}  // namespace kithost::python
