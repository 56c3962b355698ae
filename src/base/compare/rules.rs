//! What counts as the same output.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Lines,
    Tokens,
    Exact,
}

impl Strictness {
    pub const NAMED: [(&str, Strictness); 3] = [
        ("lines", Strictness::Lines),
        ("tokens", Strictness::Tokens),
        ("exact", Strictness::Exact),
    ];
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CompareRules {
    pub strictness: Strictness,
    pub ignore_case: bool,
    /// Tolerances apply in [`Strictness::Tokens`] only.
    pub absolute: Option<f64>,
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

pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn is_blank(byte: u8) -> bool {
    byte != b'\n' && is_space(byte)
}
