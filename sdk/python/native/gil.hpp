#pragma once

#include <pybind11/pybind11.h>
#include <unistd.h>

namespace kithost::python {

/// Lets other Python threads run for as long as it lives.
class WithoutGil {
 public:
  WithoutGil() : thread_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() { take_back(); }

  /// Runs Python's signal handlers. False when one raised, and its exception is then pending.
  bool handle_signals() {
    take_back();
    const bool may_go_on = PyErr_CheckSignals() == 0;
    thread_ = PyEval_SaveThread();
    return may_go_on;
  }

 private:
  // An interpreter that is exiting ends a daemon thread here by unwinding its stack, which would
  // abort the process in a destructor. So the thread waits for the process to end.
  void take_back() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      for (;;) ::pause();
    }
  }

  PyThreadState* thread_;
};

}  // namespace kithost::python
