#pragma once

#include <kithost/abi/calls.h>

#include "runtime/runtime.hpp"
#include "store/cells.hpp"

namespace kithost {

inline constexpr std::string_view invalid_argument = "invalid-argument";

/// A verb, service function or hook that is being handled.
struct CallFrame {
  /// `world` is null while the game compiles.
  inline CallFrame(Runtime& runtime, const World* world, const Declaration& declaration,
                   const kh_call& request);
  CallFrame(const CallFrame&) = delete;
  CallFrame& operator=(const CallFrame&) = delete;
  ~CallFrame() { runtime.call = outer; }

  /// Gives KH_REFUSED.
  kh_status refuse(kh_name its_code, std::string_view its_message);

  Runtime& runtime;
  const Declaration& declaration;
  CallFrame* outer;
  std::size_t depth;
  const Callback* handler = nullptr;
  kh_call call;  ///< Points at `args`.
  bool is_refused = false;
  kh_name code = 0;
  kh_str message{};
  RecordBuffer args;
  RecordBuffer result;
};

/// Each takes whole structs, and throws Misuse or Stopped. `permits` are the caller's.
kh_status call(Runtime& runtime, std::uint32_t permits, const Binding& callee,
               const kh_call& request, kh_outcome& outcome);
kh_status ask(World& world, std::uint32_t permits, const Binding& hook, const kh_call& request,
              kh_outcome& outcome);

/// The frame that `context` is handling just now. Throws Misuse when there is none.
CallFrame& frame_of(Context& context);

}  // namespace kithost
