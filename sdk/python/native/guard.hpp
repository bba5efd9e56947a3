#pragma once

#include "platform/crash_context.hpp"

/// Names the kit that crashes the process, and lets Ctrl-C end a kit that hangs. The command has
/// one world on one thread and owns its signals. Here there are many worlds, and Python owns them.
namespace kithost::python {

/// A crash context that is looked at after Ctrl-C, for as long as it lives.
class WatchedContext : public CrashContext {
 public:
  WatchedContext();
  WatchedContext(const WatchedContext&) = delete;
  WatchedContext& operator=(const WatchedContext&) = delete;
  ~WatchedContext();
};

/// While it lives, a crash on this thread is reported by this context.
class CrashScope {
 public:
  explicit CrashScope(CrashContext& context);
  CrashScope(const CrashScope&) = delete;
  CrashScope& operator=(const CrashScope&) = delete;
  ~CrashScope();

 private:
  const CrashContext* outer_;
};

/// Once, as the module loads. Handlers that were there before still run afterwards.
void install_crash_handlers();

/// Has Ctrl-C start a search for hung kits, before Python's own handler hears of it.
/// `signal.signal` undoes this, so it is called before each use of a kit. It needs the GIL.
void listen_for_ctrl_c();

/// Where the reports go in place of stderr. Gives where they went before.
int report_crashes_to(int descriptor);

}  // namespace kithost::python
