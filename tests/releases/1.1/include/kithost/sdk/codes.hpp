#pragma once

/// The host's diagnostic codes that a kit can also use for its own checks. docs/diagnostics.md
/// explains them. In a kit, `codes::` has these as well as the codes under `diagnostics` in its
/// manifest.
namespace kh::codes {

inline constexpr const char* bad_name = "bad-name";
inline constexpr const char* bad_path = "bad-path";
inline constexpr const char* bad_value = "bad-value";
inline constexpr const char* dangling_reference = "dangling-reference";
inline constexpr const char* duplicate_id = "duplicate-id";
inline constexpr const char* duplicate_key = "duplicate-key";
inline constexpr const char* duplicate_name = "duplicate-name";
inline constexpr const char* limit_exceeded = "limit-exceeded";
inline constexpr const char* missing_content = "missing-content";
inline constexpr const char* missing_key = "missing-key";
inline constexpr const char* missing_kit = "missing-kit";
inline constexpr const char* not_allowed = "not-allowed";
inline constexpr const char* not_moddable = "not-moddable";
inline constexpr const char* out_of_range = "out-of-range";
inline constexpr const char* rename_blocked = "rename-blocked";
inline constexpr const char* too_large = "too-large";
inline constexpr const char* unknown_component = "unknown-component";
inline constexpr const char* unknown_event = "unknown-event";
inline constexpr const char* unknown_field = "unknown-field";
inline constexpr const char* unknown_key = "unknown-key";
inline constexpr const char* unknown_name = "unknown-name";
inline constexpr const char* unknown_scene = "unknown-scene";
inline constexpr const char* unknown_verb = "unknown-verb";
inline constexpr const char* wrong_type = "wrong-type";

}  // namespace kh::codes
