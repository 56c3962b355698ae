//! Writes the values of settings for `judge list`, both as text and as JSON.
//!
//! Each setting in `keys.rs` names one of the functions here as its way to be shown.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};

use crate::process::MIB;
use crate::text::size;

/// One setting of one problem, as `judge list` shows it.
pub struct ListedSetting {
    pub key: &'static str,
    /// Whether the value is the built-in one.
    pub is_default: bool,
    pub json: Value,
    /// The setting's label and its value, as in "time 2 s".
    pub text: String,
}

impl ListedSetting {
    pub(super) fn new<T: PartialEq>(
        key: &'static str,
        label: &str,
        value: &T,
        default: T,
        show: fn(&T) -> ShownValue,
    ) -> Self {
        let ShownValue { json, text } = show(value);
        Self {
            key,
            is_default: *value == default,
            json,
            text: format!("{label} {text}").trim_end().to_owned(),
        }
    }
}

/// A value in the two forms that a listing needs.
pub struct ShownValue {
    json: Value,
    text: String,
}

pub fn seconds(time: &Duration) -> ShownValue {
    let seconds = time.as_secs_f64();
    ShownValue {
        json: json!(seconds),
        text: format!("{seconds} s"),
    }
}

/// Shows a size in bytes. JSON has it in MiB, which is how a settings file reads a bare number.
pub fn bytes(&bytes: &u64) -> ShownValue {
    ShownValue {
        json: json!(bytes as f64 / MIB as f64),
        text: size(bytes),
    }
}

/// Shows a number with no exponent, such as `100` or `1.5`.
pub fn number(number: &(impl Serialize + ToString)) -> ShownValue {
    ShownValue {
        json: json!(number),
        text: number.to_string(),
    }
}

pub fn optional_number(value: &Option<f64>) -> ShownValue {
    match value {
        Some(value) => number(value),
        None => plain(&Value::Null),
    }
}

/// Shows any other value. A number gets an exponent, as in `1e-6`, which suits tolerances. A
/// boolean or an unset value gives no text, so that `ignore_case = true` is listed as just "ignore
/// case".
pub fn plain(value: &impl Serialize) -> ShownValue {
    let json = json!(value);
    let text = match &json {
        Value::String(text) => text.clone(),
        Value::Number(number) => format!("{:e}", number.as_f64().unwrap_or_default()),
        Value::Array(_) => json.to_string(),
        Value::Null | Value::Bool(_) | Value::Object(_) => String::new(),
    };
    ShownValue { json, text }
}
