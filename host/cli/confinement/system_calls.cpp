// The filter lists what is allowed, so a call that a later kernel adds is refused. Among those left
// out are socket, connect, execve, fork, ptrace, io_uring_setup, truncate, chmod and chown.

#include "confinement/system_calls.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <system_error>

namespace kithost::cli {
namespace {

class CallFilter {
 public:
  using Conditions = std::initializer_list<scmp_arg_cmp>;

  CallFilter() {
    require(context_ ? 0 : -ENOMEM);
    require(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(EPERM)));
    require(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_TSYNC, 1));
    // Some kernels would otherwise slow all of the process's code down, to protect the process's
    // own secrets from code that can read them anyway.
    require(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_SSB, 1));
  }

  /// The library passes over a call that this processor lacks.
  void add(std::uint32_t action, const char* call, Conditions conditions = {}) {
    require(seccomp_rule_add_array(context_.get(), action, seccomp_syscall_resolve_name(call),
                                   static_cast<unsigned>(conditions.size()), conditions.begin()));
  }
  void allow_if(const char* call, Conditions conditions) { add(SCMP_ACT_ALLOW, call, conditions); }
  void allow(std::initializer_list<const char*> calls) {
    for (const char* call : calls) allow_if(call, {});
  }

  void load() { require(seccomp_load(context_.get())); }

 private:
  static void require(int status) {
    if (status < 0)
      throw std::system_error(-status, std::generic_category(), "seccomp took no filter");
  }

  std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ERRNO(EPERM)),
                                                             seccomp_release};
};

scmp_arg_cmp has_bits(unsigned argument, std::uint64_t mask, std::uint64_t bits) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, bits};
}
scmp_arg_cmp lacks_bits(unsigned argument, std::uint64_t mask) {
  return has_bits(argument, mask, 0);
}
/// The kernel ignores the upper half of an int's register, so the filter must too.
scmp_arg_cmp is_int(unsigned argument, int value) {
  return has_bits(argument, UINT32_MAX, static_cast<std::uint32_t>(value));
}
scmp_arg_cmp is_null_pointer(unsigned argument) { return {argument, SCMP_CMP_EQ, 0, 0}; }

void allow_computing(CallFilter& filter) {
  filter.allow({"brk", "mmap", "munmap", "mremap", "mprotect", "msync", "mincore", "membarrier",
                "memfd_create", "futex", "set_robust_list", "rseq", "sched_yield", "exit",
                "exit_group", "restart_syscall", "wait4"});
  filter.allow({"clock_gettime",
                "clock_getres",
                "clock_nanosleep",
                "nanosleep",
                "gettimeofday",
                "time",
                "times",
                "getrandom",
                "getrusage",
                "getrlimit",
                "getcpu",
                "getpid",
                "getppid",
                "gettid",
                "getuid",
                "geteuid",
                "getgid",
                "getegid",
                "uname",
                "sysinfo",
                "sched_getaffinity",
                "sched_getparam",
                "sched_getscheduler"});
  filter.allow_if("madvise", {{2, SCMP_CMP_LT, MADV_HWPOISON, 0}});
  filter.allow_if("prlimit64", {is_int(0, 0), is_null_pointer(2)});
  for (const int option : {PR_SET_NAME, PR_GET_NAME}) filter.allow_if("prctl", {is_int(0, option)});
  // Threads, but no processes. A filter cannot see clone3's flags, and ENOSYS makes the C library
  // use clone instead.
  filter.allow_if("clone", {has_bits(0, CLONE_THREAD | CLONE_NEWNET | CLONE_NEWNS, CLONE_THREAD)});
  filter.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
}

void allow_own_signals(CallFilter& filter) {
  filter.allow({"rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "rt_sigtimedwait",
                "rt_sigpending", "rt_sigsuspend", "sigaltstack", "pause", "alarm", "setitimer"});
  for (const char* call : {"kill", "tgkill"}) filter.allow_if(call, {is_int(0, ::getpid())});
}

void allow_open_descriptors(CallFilter& filter) {
  filter.allow({"read",     "readv",     "pread64",  "preadv",          "write",     "writev",
                "pwrite64", "pwritev",   "lseek",    "close",           "dup",       "dup2",
                "dup3",     "pipe",      "pipe2",    "fsync",           "fdatasync", "ftruncate",
                "flock",    "fadvise64", "sendfile", "copy_file_range", "getdents64"});
  filter.allow({"poll", "ppoll", "select", "pselect6", "epoll_create1", "epoll_ctl", "epoll_wait",
                "epoll_pwait", "eventfd2", "timerfd_create", "timerfd_settime"});
  // F_SETOWN and O_ASYNC would have the kernel signal other processes.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_ADD_SEALS})
    filter.allow_if("fcntl", {is_int(1, command)});
  filter.allow_if("fcntl", {is_int(1, F_SETFL), lacks_bits(2, O_ASYNC)});
  // Not TIOCSTI, above all, which types into the user's shell.
  for (const int request : {TCGETS, TIOCGWINSZ, FIONBIO, FIONREAD, FIOCLEX})
    filter.allow_if("ioctl", {is_int(1, request)});
}

/// Landlock decides which paths these may touch.
void allow_files(CallFilter& filter) {
  filter.allow({"stat", "lstat", "fstat", "newfstatat", "statx", "statfs", "fstatfs", "access",
                "faccessat", "faccessat2", "readlink", "readlinkat", "getcwd"});
  filter.allow({"mkdir", "mkdirat", "rmdir", "unlink", "unlinkat", "rename", "renameat", "link",
                "linkat", "symlink", "symlinkat"});
  filter.allow_if("utimensat", {is_null_pointer(1)});  // The time of a save orders the autosaves.
  // Landlock's first version lets O_TRUNC empty a file that is not opened for writing.
  constexpr std::uint64_t program_modes = S_ISUID | S_ISGID | S_IXUSR | S_IXGRP | S_IXOTH;
  for (const auto& [call, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow_if(call, {has_bits(flags, O_ACCMODE | O_TRUNC | O_CREAT, O_RDONLY)});
    for (const unsigned access : {unsigned{O_WRONLY}, unsigned{O_RDWR}})
      filter.allow_if(call,
                      {has_bits(flags, O_ACCMODE, access), lacks_bits(flags + 1, program_modes)});
  }
}

/// The port that the command has taken already, and those who connect to it.
void allow_serving(CallFilter& filter) {
  filter.allow({"accept", "accept4", "recvfrom", "recvmsg", "shutdown", "getsockname",
                "getpeername", "getsockopt"});
  for (const int level : {SOL_SOCKET, int{IPPROTO_TCP}})
    filter.allow_if("setsockopt", {is_int(1, level)});
  // With MSG_FASTOPEN, sending connects a socket anew.
  filter.allow_if("sendto", {lacks_bits(3, MSG_FASTOPEN)});
  filter.allow_if("sendmsg", {lacks_bits(2, MSG_FASTOPEN)});
}

}  // namespace

bool can_filter_system_calls() {
  constexpr unsigned level_with_every_flag_used = 4;
  return seccomp_api_get() >= level_with_every_flag_used;
}

void filter_system_calls() {
  CallFilter filter;
  allow_computing(filter);
  allow_own_signals(filter);
  allow_open_descriptors(filter);
  allow_files(filter);
  allow_serving(filter);
  filter.load();
}

}  // namespace kithost::cli
