//! Matches what the user typed, which is a name or a glob, against problems or cases.

use glob::Pattern;

/// Returns the item that is named exactly `typed`, or else all items that match it as a glob.
/// The exact name comes first so that a name such as `a[1]` needs no escaping.
pub fn matching<'a, T>(typed: &str, items: &'a [T], name_of: impl Fn(&T) -> &str) -> Vec<&'a T> {
    if let Some(item) = items.iter().find(|item| name_of(item) == typed) {
        return vec![item];
    }
    let Ok(glob) = Pattern::new(typed) else {
        return Vec::new();
    };
    items
        .iter()
        .filter(|item| glob.matches(name_of(item)))
        .collect()
}
