// The same diagnostic codes as in codes.hpp. docs/diagnostics.md explains them.

pub const BAD_NAME: &str = "bad-name";
pub const BAD_PATH: &str = "bad-path";
pub const BAD_VALUE: &str = "bad-value";
pub const DANGLING_REFERENCE: &str = "dangling-reference";
pub const DUPLICATE_ID: &str = "duplicate-id";
pub const DUPLICATE_KEY: &str = "duplicate-key";
pub const DUPLICATE_NAME: &str = "duplicate-name";
pub const LIMIT_EXCEEDED: &str = "limit-exceeded";
pub const MISSING_CONTENT: &str = "missing-content";
pub const MISSING_KEY: &str = "missing-key";
pub const MISSING_KIT: &str = "missing-kit";
pub const NOT_ALLOWED: &str = "not-allowed";
pub const NOT_MODDABLE: &str = "not-moddable";
pub const OUT_OF_RANGE: &str = "out-of-range";
pub const RENAME_BLOCKED: &str = "rename-blocked";
pub const TOO_LARGE: &str = "too-large";
pub const UNKNOWN_COMPONENT: &str = "unknown-component";
pub const UNKNOWN_EVENT: &str = "unknown-event";
pub const UNKNOWN_FIELD: &str = "unknown-field";
pub const UNKNOWN_KEY: &str = "unknown-key";
pub const UNKNOWN_NAME: &str = "unknown-name";
pub const UNKNOWN_SCENE: &str = "unknown-scene";
pub const UNKNOWN_VERB: &str = "unknown-verb";
pub const WRONG_TYPE: &str = "wrong-type";
