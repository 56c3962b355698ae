//! Makes users' bytes and names safe and short enough to show.

use std::cmp::Ordering;
use std::fmt::Write;

/// The name of a character that prints as nothing, or as an ordinary space.
pub fn invisible_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\0' => "a NUL character",
        '\r' => "a carriage return",
        '\u{1b}' => "a terminal escape",
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{180e}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' => "a zero-width joiner",
        '\u{feff}' => "a byte-order mark",
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a text-direction mark"
        }
        '\u{3000}' => "a full-width space",
        '\u{fffe}' | '\u{ffff}' => "a non-character",
        ' ' | '\t' | '\n' => return None,
        other if other.is_control() => "a control character",
        other if other.is_whitespace() => "a Unicode space",
        _ => return None,
    })
}

/// One line of plain text: whatever a terminal would act on or hide is spelled out.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            let _ = match character {
                '\t' | '\n' | '\r' => write!(text, "{}", character.escape_default()),
                _ if invisible_name(character).is_none() => text.write_char(character),
                _ if character.is_ascii() => write!(text, "\\x{:02x}", character as u32),
                _ => write!(text, "{}", character.escape_unicode()),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Like [`escape`], for text whose lines and indents are worth keeping.
pub fn escape_lines(bytes: impl AsRef<[u8]>) -> String {
    let lines = bytes
        .as_ref()
        .trim_ascii_end()
        .split(|&byte| byte == b'\n')
        .map(|line| {
            let cells: Vec<String> = line.split(|&byte| byte == b'\t').map(escape).collect();
            cells.join("    ")
        });
    lines.collect::<Vec<_>>().join("\n")
}

/// The start of `text`, in at most `width` characters.
pub fn clip(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        Some(_) => text
            .chars()
            .take(width.saturating_sub(1))
            .chain(['…'])
            .collect(),
        None => text.to_owned(),
    }
}

/// The end of `text`, in at most `width` characters.
pub fn clip_start(text: &str, width: usize) -> String {
    match text.chars().count().checked_sub(width) {
        Some(excess @ 1..) => ['…']
            .into_iter()
            .chain(text.chars().skip(excess + 1))
            .collect(),
        _ => text.to_owned(),
    }
}

/// At most `lines` lines, each cut to `width`, and how many lines are left out.
pub fn first_lines(text: &str, lines: usize, width: usize) -> (String, usize) {
    let kept: Vec<String> = text
        .lines()
        .take(lines)
        .map(|line| clip(line, width))
        .collect();
    (kept.join("\n"), text.lines().count() - kept.len())
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn size(bytes: u64) -> String {
    let (amount, unit) = match bytes {
        0..1024 => return count(bytes as usize, "byte"),
        1024..0x10_0000 => (bytes as f64 / 1024.0, "KiB"),
        _ => (bytes as f64 / f64::from(1 << 20), "MiB"),
    };
    format!("{} {unit}", format!("{amount:.1}").trim_end_matches(".0"))
}

/// Orders runs of digits by value, so that `2` comes before `10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    fn runs(text: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        text.as_bytes()
            .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
            .map(|run| {
                if run[0].is_ascii_digit() {
                    let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                    (b'0', digits.len(), digits)
                } else {
                    (run[0], 0, run)
                }
            })
    }
    runs(left).cmp(runs(right)).then_with(|| left.cmp(right))
}

/// The help for a name that is not one of `choices`.
pub fn suggest<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    const LISTED: usize = 20;
    let choices: Vec<&str> = choices.into_iter().collect();
    let wrong = clip(&wrong.to_lowercase(), 100);
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        let is_part = wrong.len() >= 3 && choice.contains(&wrong);
        strsim::normalized_damerau_levenshtein(&wrong, &choice) + if is_part { 0.5 } else { 0.0 }
    };
    match choices
        .iter()
        .rev()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(nearest) if likeness(nearest) >= 0.5 => format!("did you mean `{nearest}`?"),
        Some(_) if choices.len() > LISTED => {
            format!("choose from {}, …", choices[..LISTED].join(", "))
        }
        Some(_) => format!("choose from {}", choices.join(", ")),
        None => "there are none yet".to_owned(),
    }
}
