//! The settings that decide whether a program's output counts as the same as the expected answer.

/// How much the whitespace of an output matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Lines must match, except for whitespace at their ends and empty lines at the end of the
    /// text.
    Lines,
    /// The tokens must match, whatever whitespace is between them.
    Tokens,
    /// Every byte must match.
    Exact,
}

impl Strictness {
    /// Each value with the name that it has in settings.
    pub const NAMED: [(&str, Strictness); 3] = [
        ("lines", Strictness::Lines),
        ("tokens", Strictness::Tokens),
        ("exact", Strictness::Exact),
    ];
}

/// How to compare. Tolerances apply only under [`Strictness::Tokens`], and a number passes if it is
/// within either of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CompareRules {
    pub strictness: Strictness,
    /// Whether upper and lower case count as the same, for ASCII letters.
    pub ignore_case: bool,
    /// How far a number may be from the answer's.
    pub absolute: Option<f64>,
    /// How far a number may be from the answer's, as a fraction of the answer's.
    pub relative: Option<f64>,
}

impl CompareRules {
    pub const EXACT: CompareRules = CompareRules {
        strictness: Strictness::Exact,
        ignore_case: false,
        absolute: None,
        relative: None,
    };
    pub const LINES: CompareRules = CompareRules {
        strictness: Strictness::Lines,
        ..CompareRules::EXACT
    };

    pub fn has_tolerance(&self) -> bool {
        self.absolute.is_some() || self.relative.is_some()
    }
}

/// Whether the byte separates tokens. This is C's `isspace`, so it includes the newline, and also
/// the vertical tab that `u8::is_ascii_whitespace` leaves out.
pub fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Whether the byte is whitespace that does not end a line.
pub fn is_blank(byte: u8) -> bool {
    byte != b'\n' && is_whitespace(byte)
}
