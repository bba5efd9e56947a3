#pragma once

#include <kithost/sdk/api.hpp>
#include <kithost/sdk/types.hpp>
#include <optional>
#include <string>
#include <utility>

namespace kh {

/// Declines a call. A refusal is an ordinary result, not an error. It must leave the world
/// unchanged, so refuse before your first write.
struct Refusal {
  Name code;
  std::string message;
};

/// Creates a refusal, as in `return kh::refuse(refusals::too_few, "there are too few");`.
inline Refusal refuse(Name code, std::string message) { return {code, std::move(message)}; }

/// The result type of a call that has no result.
struct Nothing {};

/// Returned by `Context::reply`, to show that the host already has the result.
struct Replied {};

/// Holds a value or a refusal. `kh::Result<>` has no value, and `return {};` means success.
template <class T = Nothing>
class [[nodiscard]] Result {
 public:
  Result() = default;
  Result(T value) : value_(std::move(value)) {}
  Result(Refusal refusal) : refusal_(std::move(refusal)) {}

  /// Whether the call was accepted. There is no conversion to bool, because it could be mistaken
  /// for a condition's answer.
  [[nodiscard]] bool ok() const { return !refusal_.has_value(); }
  [[nodiscard]] bool refused() const { return refusal_.has_value(); }
  [[nodiscard]] const Refusal& refusal() const { return refusal_.value(); }

  /// Returns the value. Throws if the call was refused.
  const T& value() const& {
    if (refusal_) throw Error("a call that had to succeed was refused: " + refusal_->message);
    return value_;
  }
  const T& operator*() const& { return value(); }
  /// Returns by value, so that `for (x : *world.call(...))` does not use a dangling reference.
  T value() && {
    std::as_const(*this).value();
    return std::move(value_);
  }
  T operator*() && { return std::move(*this).value(); }
  const T* operator->() const { return &value(); }

 private:
  T value_{};
  std::optional<Refusal> refusal_;
};

/// Who a call is made for.
enum class Origin : std::uint8_t {
  game = KH_ORIGIN_GAME,
  player = KH_ORIGIN_PLAYER,
  tool = KH_ORIGIN_TOOL,
  plugin = KH_ORIGIN_PLUGIN
};

/// Who makes a call, and on whose behalf. To receive it, give your handler a second parameter.
/// `kh_call` describes the members.
struct Call {
  Entity self{};
  Entity actor{};
  Origin origin = Origin::game;
  Name sender{};
  std::uint64_t omitted = 0;

  /// Whether the caller passed this argument, as in `given<Move::Field::speed>()`.
  template <class F>
  [[nodiscard]] bool given() const {
    return (omitted >> F::index & 1U) == 0;
  }
};

}  // namespace kh
