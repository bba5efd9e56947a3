#pragma once

#include <pybind11/pybind11.h>

#include <string_view>

#include "documents/diagnostics.hpp"
#include "documents/value.hpp"
#include "manifest/catalog.hpp"

/// Between the host's values and Python's. Everything here needs the GIL.
namespace kithost::python {

namespace py = pybind11;

/// Invalid UTF-8 becomes U+FFFD.
py::str to_str(std::string_view text);
py::object to_python(const Value& value);
/// Throws `Error` for what no document could hold.
Value from_python(py::handle object);

/// As in the command's JSON, each with its rendered `text` too.
py::object diagnostics_to_python(const Diagnostics& diagnostics);
/// The arguments of `kithost.Declaration`, for each declaration of a kind.
py::object declarations_to_python(const Catalog& catalog, kh_kind kind);

}  // namespace kithost::python
