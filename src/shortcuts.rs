//! The switch that turns off every shortcut. A shortcut is something that exists only to save time,
//! such as the build cache. docs/shortcuts.md lists them all.
//!
//! No shortcut may change a result. With `JUDGE_NO_SHORTCUTS=1` the judge takes none of them, so
//! that a test, or a user in doubt, can compare the two.

use std::sync::LazyLock;

static ARE_ALLOWED: LazyLock<bool> = LazyLock::new(|| {
    std::env::var_os("JUDGE_NO_SHORTCUTS").is_none_or(|value| value.is_empty() || value == "0")
});

/// Whether shortcuts may be taken. They may unless `JUDGE_NO_SHORTCUTS` has a value other than 0.
pub fn are_allowed() -> bool {
    *ARE_ALLOWED
}
