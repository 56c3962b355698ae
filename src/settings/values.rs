//! Reads the values of settings, written as problem statements write them.

use std::time::Duration;

use crate::error::{Result, bail};
use crate::process::MIB;
use crate::text::suggest;

const LONGEST_LIMIT: Duration = Duration::from_secs(600);
const LARGEST_SIZE: u64 = 64 * 1024 * MIB;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
    Cms,
    AtCoder,
}

impl Protocol {
    pub const NAMED: [(&str, Protocol); 4] = [
        ("testlib", Protocol::Testlib),
        ("kattis", Protocol::Kattis),
        ("cms", Protocol::Cms),
        ("atcoder", Protocol::AtCoder),
    ];
}

/// The value whose name is `text`, in any letter case.
pub fn named<T: Copy>(text: &str, choices: &[(&'static str, T)]) -> Result<T> {
    match choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(text.trim()))
    {
        Some(&(_, value)) => Ok(value),
        None => bail!(
            "unknown value `{text}`",
            help = "{}",
            suggest(text, choices.iter().map(|choice| choice.0))
        ),
    }
}

pub fn name_of<T: PartialEq>(value: T, choices: &[(&'static str, T)]) -> &'static str {
    choices
        .iter()
        .find(|choice| choice.1 == value)
        .map_or("", |choice| choice.0)
}

pub fn truth(text: &str) -> Result<bool> {
    named(
        text,
        &[
            ("true", true),
            ("false", false),
            ("yes", true),
            ("no", false),
        ],
    )
}

pub fn edition(text: &str) -> Result<&'static str> {
    named(
        text,
        &["2015", "2018", "2021", "2024"].map(|year| (year, year)),
    )
}

/// Splits `"1.5 Seconds"` into 1.5 and `seconds`.
fn amount_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim().trim_end_matches('.').to_lowercase();
    let unit_start = text.rfind(|character: char| character.is_ascii_digit())? + 1;
    let amount: f64 = text[..unit_start].parse().ok()?;
    (amount.is_finite() && amount > 0.0).then(|| (amount, text[unit_start..].trim().to_owned()))
}

pub fn duration(text: &str) -> Result<Duration> {
    let seconds = amount_and_unit(text).and_then(|(amount, unit)| match unit.as_str() {
        "" | "s" | "sec" | "secs" | "second" | "seconds" | "秒" | "секунда" | "секунды"
        | "секунд" => Some(amount),
        "ms" | "msec" | "millisecond" | "milliseconds" => Some(amount / 1000.0),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(amount * 60.0),
        "h" | "hour" | "hours" => Some(amount * 3600.0),
        _ => None,
    });
    match seconds {
        Some(seconds @ 0.001..1e9) => Ok(Duration::from_micros((seconds * 1e6).round() as u64)),
        _ => bail!(
            "`{text}` is not a time of 1 ms or more",
            help = "write seconds, such as 2, or add a unit, such as \"1500ms\""
        ),
    }
}

pub fn time_limit(text: &str) -> Result<Duration> {
    let limit = duration(text)?;
    if limit > LONGEST_LIMIT {
        let help = match amount_and_unit(text) {
            Some((amount, unit)) if unit.is_empty() => {
                format!("a bare number is seconds; did you mean \"{amount}ms\"?")
            }
            _ => "choose a shorter time".to_owned(),
        };
        bail!(
            "`{text}` is over the most allowed, {} seconds",
            LONGEST_LIMIT.as_secs(),
            help = "{help}"
        );
    }
    Ok(limit)
}

/// In bytes. Statements say MB and mean MiB, so every unit is binary.
pub fn size(text: &str) -> Result<u64> {
    let bytes = amount_and_unit(text).and_then(|(amount, unit)| {
        let shift = match unit.trim_end_matches('s') {
            "b" | "byte" => 0,
            "k" | "kb" | "kib" | "kbyte" | "kilobyte" | "kibibyte" => 10,
            "" | "m" | "mb" | "mib" | "mbyte" | "megabyte" | "mebibyte" | "мегабайт"
            | "мегабайта" => 20,
            "g" | "gb" | "gib" | "gbyte" | "gigabyte" | "gibibyte" => 30,
            _ => return None,
        };
        Some((
            amount * f64::from(1 << shift),
            unit.is_empty().then_some(amount),
        ))
    });
    match bytes {
        Some((bytes, bare)) if bytes > LARGEST_SIZE as f64 => {
            let help = match bare {
                Some(amount) => {
                    let unit = if amount >= (16 * MIB) as f64 {
                        "bytes"
                    } else {
                        "KB"
                    };
                    format!("a bare number is MiB; did you mean \"{amount} {unit}\"?")
                }
                None => "choose a smaller size".to_owned(),
            };
            bail!("`{text}` is over the most allowed, 64 GiB", help = "{help}")
        }
        Some((bytes @ 1.0.., _)) => Ok(bytes as u64),
        _ => bail!(
            "`{text}` is not a size above zero",
            help = "write MiB, such as 256, or add a unit, such as \"1 GB\""
        ),
    }
}

pub fn memory_limit(text: &str) -> Result<u64> {
    match size(text)? {
        ..MIB => bail!(
            "`{text}` is too little for any program",
            help = "write MiB, such as 256"
        ),
        bytes => Ok(bytes),
    }
}

pub fn tolerance(text: &str) -> Result<Option<f64>> {
    // Statements write 10^-6, with any of several minus signs.
    let plain = text
        .trim()
        .to_lowercase()
        .replace(['−', '–'], "-")
        .replace(['{', '}', '(', ')'], "")
        .replace("10^", "1e");
    match plain.parse::<f64>() {
        Ok(value) if value.is_finite() && value >= 0.0 => Ok(Some(value)),
        _ if plain == "none" => Ok(None),
        _ => bail!(
            "`{text}` is not a tolerance",
            help = "write a number that is not negative, such as 1e-6, or \"none\""
        ),
    }
}

pub fn points(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(points @ 0.0..1e15) => Ok(points),
        _ => bail!(
            "`{text}` is no number of points",
            help = "write a number that is not negative"
        ),
    }
}

pub fn positive(text: &str) -> Result<f64> {
    match text.trim().parse::<f64>() {
        Ok(number @ 1e-9..1e15) => Ok(number),
        _ => bail!(
            "`{text}` is not a number above zero",
            help = "write one such as 2 or 1.5"
        ),
    }
}

pub fn passes(text: &str) -> Result<usize> {
    match text.trim().parse::<usize>() {
        Ok(passes @ 1..=1000) => Ok(passes),
        _ => bail!(
            "`{text}` is no number of passes",
            help = "write one from 1 to 1000"
        ),
    }
}

pub fn file_name(text: &str) -> Result<Option<String>> {
    if text.contains(['/', '\0']) || text == "." || text == ".." || text.len() > 200 {
        bail!(
            "`{text}` is not a plain file name",
            help = "name the file as the statement does, such as \"input.txt\""
        );
    }
    let is_stream = ["", "stdin", "stdout", "standard input", "standard output"]
        .iter()
        .any(|stream| stream.eq_ignore_ascii_case(text.trim()));
    Ok((!is_stream).then(|| text.to_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn help<T: std::fmt::Debug>(outcome: Result<T>) -> String {
        outcome.unwrap_err().message().help.unwrap()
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
