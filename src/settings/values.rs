//! Parses the value of a setting from text. Values may be written as problem statements write them,
//! such as "2 seconds", "256 megabytes" or "10^-6", so that they can be pasted.

use std::time::Duration;

use crate::error::{Result, bail};
use crate::process::MIB;
use crate::text::suggest;

const KIB: u64 = 1024;
const GIB: u64 = 1024 * MIB;

const MAX_TIME_LIMIT: Duration = Duration::from_secs(600);
const MAX_SIZE: u64 = 64 * GIB;

/// Finds the choice whose name is `text`, in any letter case, and returns its value.
pub fn named<T: Copy>(text: &str, choices: &[(&'static str, T)]) -> Result<T> {
    for &(name, value) in choices {
        if name.eq_ignore_ascii_case(text.trim()) {
            return Ok(value);
        }
    }
    let names = choices.iter().map(|&(name, _)| name);
    bail!("unknown value `{text}`", help = "{}", suggest(text, names))
}

/// Returns the name that `value` has among the `choices`. This is the reverse of [`named`].
pub fn name_of<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> &'static str {
    for (name, choice) in choices {
        if *choice == value {
            return name;
        }
    }
    ""
}

/// Returns the one of the `names` that `text` spells, in any letter case.
pub(super) fn one_of(text: &str, names: &[&'static str]) -> Result<&'static str> {
    let choices: Vec<(&str, &str)> = names.iter().map(|&name| (name, name)).collect();
    named(text, &choices)
}

/// Parses `true`, `false`, `yes` or `no`.
pub fn boolean(text: &str) -> Result<bool> {
    let choices = [
        ("true", true),
        ("false", false),
        ("yes", true),
        ("no", false),
    ];
    named(text, &choices)
}

/// Parses the year of a Rust edition.
pub fn edition(text: &str) -> Result<&'static str> {
    one_of(text, &["2015", "2018", "2021", "2024"])
}

/// A number above zero, and the unit that follows it.
struct Quantity {
    amount: f64,
    /// The unit in lower case. It is empty for a bare number.
    unit: String,
}

impl Quantity {
    /// Splits `"1.5 Seconds."` into 1.5 and `seconds`.
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches('.').to_lowercase();
        let last_digit = text.rfind(|character: char| character.is_ascii_digit())?;
        let (amount, unit) = text.split_at(last_digit + 1);
        let amount: f64 = amount.parse().ok()?;
        if !amount.is_finite() || amount <= 0.0 {
            return None;
        }
        Some(Self {
            amount,
            unit: unit.trim().to_owned(),
        })
    }

    /// Converts to seconds, or returns `None` if the unit is not one of time. AtCoder's Japanese
    /// and Codeforces's Russian words are known too.
    fn in_seconds(self) -> Option<f64> {
        match self.unit.as_str() {
            "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(self.amount),
            "秒" | "секунда" | "секунды" | "секунд" => Some(self.amount),
            "ms" | "msec" | "millisecond" | "milliseconds" => Some(self.amount / 1000.0),
            "m" | "min" | "mins" | "minute" | "minutes" => Some(self.amount * 60.0),
            "h" | "hour" | "hours" => Some(self.amount * 3600.0),
            _ => None,
        }
    }

    /// Converts to bytes, or returns `None` if the unit is not one of size. Statements say MB and
    /// mean MiB, so every unit is binary.
    fn in_bytes(self) -> Option<f64> {
        let unit_size = match self.unit.trim_end_matches('s') {
            "b" | "byte" => 1,
            "k" | "kb" | "kib" | "kbyte" | "kilobyte" | "kibibyte" => KIB,
            "" | "m" | "mb" | "mib" | "mbyte" | "megabyte" | "mebibyte" => MIB,
            "мегабайт" | "мегабайта" => MIB,
            "g" | "gb" | "gib" | "gbyte" | "gigabyte" | "gibibyte" => GIB,
            _ => return None,
        };
        Some(self.amount * unit_size as f64)
    }
}

/// Returns the number in `text`, if no unit follows it.
fn bare_number(text: &str) -> Option<f64> {
    let quantity = Quantity::parse(text)?;
    quantity.unit.is_empty().then_some(quantity.amount)
}

/// Parses a time of 1 ms or more. A bare number means seconds.
pub fn duration(text: &str) -> Result<Duration> {
    match Quantity::parse(text).and_then(Quantity::in_seconds) {
        Some(seconds @ 0.001..1e9) => Ok(Duration::from_micros((seconds * 1e6).round() as u64)),
        _ => bail!(
            "`{text}` is not a time of 1 ms or more",
            help = "write seconds, such as 2, or add a unit, such as \"1500ms\""
        ),
    }
}

/// Parses a [`duration`] that is short enough to be a limit.
pub fn time_limit(text: &str) -> Result<Duration> {
    let limit = duration(text)?;
    if limit <= MAX_TIME_LIMIT {
        return Ok(limit);
    }
    let help = match bare_number(text) {
        Some(amount) => format!("a bare number is seconds; did you mean \"{amount}ms\"?"),
        None => "choose a shorter time".to_owned(),
    };
    bail!(
        "`{text}` is over the most allowed, {} seconds",
        MAX_TIME_LIMIT.as_secs(),
        help = "{help}"
    )
}

/// Parses a size such as "1 GB", and returns it in bytes. A bare number means MiB.
pub fn size(text: &str) -> Result<u64> {
    match Quantity::parse(text).and_then(Quantity::in_bytes) {
        Some(bytes) if bytes > MAX_SIZE as f64 => bail!(
            "`{text}` is over the most allowed, 64 GiB",
            help = "{}",
            help_for_a_huge_size(text)
        ),
        Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
        _ => bail!(
            "`{text}` is not a size above zero",
            help = "write MiB, such as 256, or add a unit, such as \"1 GB\""
        ),
    }
}

/// A huge bare number was most likely copied from a statement that counts in KB or in bytes. The
/// guess is bytes if the number, taken as KB, would still be 16 GiB or more.
fn help_for_a_huge_size(text: &str) -> String {
    let Some(amount) = bare_number(text) else {
        return "choose a smaller size".to_owned();
    };
    let unit = if amount >= (16 * GIB / KIB) as f64 {
        "bytes"
    } else {
        "KB"
    };
    format!("a bare number is MiB; did you mean \"{amount} {unit}\"?")
}

/// Parses a [`size`] of at least 1 MiB.
pub fn memory_limit(text: &str) -> Result<u64> {
    let bytes = size(text)?;
    if bytes < MIB {
        bail!(
            "`{text}` is too little memory for any program",
            help = "write MiB, such as 256"
        );
    }
    Ok(bytes)
}

/// Parses how far a printed number may be from the answer's. The word `none` gives `None`, which
/// cancels one from an earlier file.
pub fn tolerance(text: &str) -> Result<Option<f64>> {
    // Statements write `10^-6` or `10^{-6}`, with any of several minus signs.
    let normalised = text
        .trim()
        .to_lowercase()
        .replace(['−', '–'], "-")
        .replace(['{', '}', '(', ')'], "")
        .replace("10^", "1e");
    if normalised == "none" {
        return Ok(None);
    }
    match normalised.parse::<f64>() {
        Ok(value) if value.is_finite() && value >= 0.0 => Ok(Some(value)),
        _ => bail!(
            "`{text}` is not a tolerance",
            help = "write a number that is not negative, such as 1e-6, or \"none\""
        ),
    }
}

/// Parses what a case or a group is worth, which may be zero.
pub fn points(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(points @ 0.0..1e15) => Ok(points),
        _ => bail!(
            "`{text}` is not a number of points",
            help = "write a number that is not negative"
        ),
    }
}

/// Parses a number above zero.
pub fn positive(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(number @ 1e-9..1e15) => Ok(number),
        _ => bail!(
            "`{text}` is not a number above zero",
            help = "write one such as 2 or 1.5"
        ),
    }
}

/// Parses the most times that a solution may be run on one case.
pub fn passes(text: &str) -> Result<usize> {
    match text.trim().parse::<usize>() {
        Ok(passes @ 1..=1000) => Ok(passes),
        _ => bail!(
            "`{text}` is not a number of passes",
            help = "write a whole number from 1 to 1000"
        ),
    }
}

/// Parses the name of a file that solutions read or write. Where a statement would name such a
/// file, it often says "standard input" or the like, which gives `None`.
pub fn file_name(text: &str) -> Result<Option<String>> {
    if text.contains(['/', '\0']) || text == "." || text == ".." || text.len() > 200 {
        bail!(
            "`{text}` is not a plain file name",
            help = "name the file as the statement does, such as \"input.txt\""
        );
    }
    let is_standard_stream = ["", "stdin", "stdout", "standard input", "standard output"]
        .iter()
        .any(|stream| stream.eq_ignore_ascii_case(text.trim()));
    if is_standard_stream {
        return Ok(None);
    }
    Ok(Some(text.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the help of the error in `result`.
    fn help<T: std::fmt::Debug>(result: Result<T>) -> String {
        result.unwrap_err().message().help.unwrap()
    }

    #[test]
    fn times_are_read_as_statements_write_them() {
        for (text, milliseconds) in [
            ("2", 2000),
            ("1.5 Seconds", 1500),
            ("250ms", 250),
            ("2 sec.", 2000),
            ("3 секунды", 3000),
            ("1 min", 60_000),
        ] {
            assert_eq!(
                time_limit(text),
                Ok(Duration::from_millis(milliseconds)),
                "{text}"
            );
        }
        for text in ["", "0", "-1", "fast", "1 parsec", "0.1ms", "1e99"] {
            assert!(time_limit(text).is_err(), "{text}");
        }
        assert_eq!(
            help(time_limit("2000")),
            "a bare number is seconds; did you mean \"2000ms\"?"
        );
    }

    #[test]
    fn every_unit_of_size_is_binary() {
        for (text, bytes) in [
            ("256", 256 * MIB),
            ("256 megabytes", 256 * MIB),
            ("1 GB", 1024 * MIB),
            ("65536 KB", 64 * MIB),
            ("0.5", MIB / 2),
        ] {
            assert_eq!(size(text), Ok(bytes), "{text}");
        }
        assert!(help(size("262144")).contains("\"262144 KB\""));
        assert!(help(size("268435456")).contains("\"268435456 bytes\""));
        assert!(memory_limit("100 KB").is_err());
    }

    #[test]
    fn tolerances_may_be_powers_of_ten() {
        for text in ["1e-6", "10^-6", "10^{−6}", "0.000001"] {
            assert_eq!(tolerance(text), Ok(Some(1e-6)), "{text}");
        }
        assert_eq!(tolerance("None"), Ok(None));
        assert!(tolerance("-1").is_err() && tolerance("nan").is_err());
    }
}
