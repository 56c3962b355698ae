//! The value of a flag such as `--time 2m`.

use std::time::Duration;

use crate::error::Message;
use crate::settings::values;

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    values::duration(text).map_err(|error| {
        let Message { text, help } = error.message();
        format!("{text}: {}", help.unwrap_or_default())
    })
}
