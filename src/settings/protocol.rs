//! The values of the `protocol` setting.

/// The convention by which a problem's checker, interactor and validator are called, and by which
/// they give their verdicts. Each is named after the library or the contest system that it comes
/// from. docs/checkers.md describes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
    Cms,
    AtCoder,
}

impl Protocol {
    /// Each value with the name that it has in settings.
    pub const NAMED: [(&str, Protocol); 4] = [
        ("testlib", Protocol::Testlib),
        ("kattis", Protocol::Kattis),
        ("cms", Protocol::Cms),
        ("atcoder", Protocol::AtCoder),
    ];
}
