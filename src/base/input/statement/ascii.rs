//! Spells the Unicode characters of a problem statement in ASCII: `𝑎ᵢ ≤ 10⁵` becomes `a_i <= 10^5`.

use deunicode::deunicode_char;

pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/// Returns the text in ASCII, except for the long dash. That stays, because it starts the
/// explanation in "an integer n — the number of cities", and must not become a minus.
pub fn to_ascii(text: &str) -> String {
    let mut ascii = String::new();
    let mut previous = ' ';
    for character in text.chars() {
        if let Some(symbol) = ascii_symbol(character) {
            ascii += symbol;
        } else if character.is_ascii() || character == '—' {
            ascii.push(character);
        } else if character.is_whitespace() {
            ascii.push(' ');
        } else if character == '–' {
            // An en dash is a long dash after a space, and otherwise a minus, as in `n–1`.
            ascii.push(if previous == ' ' { '—' } else { '-' });
        } else {
            // A run of raised or lowered characters gets one `^` or `_`: `10¹⁸` becomes `10^18`.
            if SUPERSCRIPTS.contains(character) && !SUPERSCRIPTS.contains(previous) {
                ascii.push('^');
            }
            if is_subscript(character) && !is_subscript(previous) {
                ascii.push('_');
            }
            ascii += deunicode_char(character).unwrap_or("?");
        }
        previous = character;
    }
    ascii
}

/// Returns the ASCII for a mathematical symbol or a quote, and an empty text for what is to be
/// dropped.
fn ascii_symbol(character: char) -> Option<&'static str> {
    Some(match character {
        '≤' | '≦' | '⩽' => "<=",
        '≥' | '≧' | '⩾' => ">=",
        '≠' => "!=",
        '⋅' | '·' | '×' | '∙' => "*",
        '−' | '‐' | '‑' => "-",
        '…' | '⋯' | '⋮' | '︙' => "...",
        '∈' => " in ",
        '∑' | 'Σ' => " sum of ",
        '∣' => "|",
        '“' | '”' | '«' | '»' | '`' => "\"",
        '‘' | '’' => "'",
        // Formula renderers leave these invisible and combining characters behind.
        '\u{200b}' | '\u{2061}' | '\u{2062}' | '\u{feff}' | '\u{338}' => "",
        _ => return None,
    })
}

fn is_subscript(character: char) -> bool {
    matches!(character, '\u{2080}'..='\u{209c}' | 'ᵢ' | 'ⱼ')
}
