//! Reads the value of a TOML entry as text, or as a list of texts.
//!
//! Numbers and booleans become text too, so `time_limit = 2`, `time_limit = "2"` and
//! `--time-limit 2` all reach the same parser. Each function takes the entry's `key` for its errors.

use toml_edit::{Item, Value};

use crate::error::{Context, Result, bail};

/// Reads a value that is neither a list nor a table.
pub fn single(key: &str, item: &Item) -> Result<String> {
    match item.as_value().and_then(text_of) {
        Some(text) => Ok(text),
        None => bail!("`{key}` takes one value", help = "write {key} = VALUE"),
    }
}

/// Reads a single value, and converts it with `parse`.
pub fn parsed<T>(key: &str, item: &Item, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let text = single(key, item)?;
    parse(&text).context(key)
}

/// Reads a list of single values.
pub fn list(key: &str, item: &Item) -> Result<Vec<String>> {
    let texts: Option<Vec<String>> = match item.as_array() {
        Some(array) => array.iter().map(text_of).collect(),
        None => None,
    };
    match texts {
        Some(texts) => Ok(texts),
        None => bail!(
            "`{key}` takes a list",
            help = "write each word as an item of its own, with no shell syntax: {key} = [\"a\", \"b\"]"
        ),
    }
}

/// Reads a list, or a single value as a list of one. So `"WA"` means the same as `["WA"]`.
pub fn one_or_more(key: &str, item: &Item) -> Result<Vec<String>> {
    if item.is_array() {
        list(key, item)
    } else {
        Ok(vec![single(key, item)?])
    }
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Boolean(boolean) => Some(boolean.value().to_string()),
        Value::Datetime(_) | Value::Array(_) | Value::InlineTable(_) => None,
    }
}
