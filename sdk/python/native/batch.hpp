#pragma once

#include <pybind11/pybind11.h>

namespace kithost::python {

/// Adds `Batch`, which steps many worlds on threads, for the vector environment.
void bind_batch(pybind11::module_& module);

}  // namespace kithost::python
