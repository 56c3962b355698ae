//! Finds the tests in an input that holds several, and makes inputs that hold only some of them.
//!
//! A *test* is one of the independent parts of an input. The *spec*, which describes the input,
//! tells where each starts. The tests follow their number, or go on until a *sentinel* line such as
//! `0 0`, or until the input ends. Their bytes are kept as they are, with any odd spacing.

use std::ops::Range;

use super::bounds::Bounds;
use super::constraints::test_count;
use super::read::{ParsedElement, Violation, read};
use super::spec::{Item, Spec};
use super::text::Text;

/// How an input tells where its tests end.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    CountFirst,
    /// A sentinel ends the tests, or the end of the input does.
    Uncounted,
}

/// An input, with the places of its tests. The tests are indexed from 0.
pub struct MultiTestInput {
    bytes: Vec<u8>,
    framing: Framing,
    /// The offset at which each test starts, and then the offset after the last test.
    test_starts: Vec<usize>,
    /// Whether the spec leaves it open that the parts are independent. They may then be queries on
    /// one structure, or the rows of one table.
    pub is_guess: bool,
}

/// Why no tests were found in an input.
#[derive(Debug)]
pub enum NoTests {
    /// The spec describes an input that is a single test.
    NotInSpec,
    /// The input does not have the spec's layout.
    WrongLayout(Violation),
}

impl Spec {
    /// Whether the inputs that this describes hold several tests, or may do so.
    pub fn may_have_tests(&self) -> bool {
        framing_of(self).is_some()
    }
}

fn framing_of(spec: &Spec) -> Option<Framing> {
    if spec.test_count().is_some() {
        return Some(Framing::CountFirst);
    }
    match spec.layout[..] {
        [Item::Until(..)] | [Item::Repeat(None, _)] => Some(Framing::Uncounted),
        _ => None,
    }
}

/// No rule can say that uncounted parts are independent, so those are always a guess.
fn are_tests_guessed(spec: &Spec) -> bool {
    let Some(count) = spec.test_count() else {
        return true;
    };
    let counts_tests = test_count::constraint(count);
    spec.rules
        .iter()
        .any(|rule| rule.is_guess && rule.constraint == counts_tests)
}

impl MultiTestInput {
    pub fn split(spec: &Spec, bytes: Vec<u8>) -> Result<Self, NoTests> {
        let framing = framing_of(spec).ok_or(NoTests::NotInSpec)?;
        let bounds = Bounds::without_narrowing(spec);
        let text = Text::parse(&bytes);
        let parsed = read(&bounds, &text).map_err(NoTests::WrongLayout)?;
        // A `repeat` is listed after its contents, so that of the tests is the last one.
        let mut first_lines: &[usize] = &[];
        for element in &parsed.elements {
            if let ParsedElement::Repeat { turn_starts, .. } = element {
                first_lines = turn_starts;
            }
        }
        let mut line_starts: Vec<usize> = vec![0];
        let mut offset = 0;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            offset += line.len();
            line_starts.push(offset);
        }
        Ok(Self {
            test_starts: first_lines.iter().map(|&line| line_starts[line]).collect(),
            bytes,
            framing,
            is_guess: are_tests_guessed(spec),
        })
    }

    pub fn test_count(&self) -> usize {
        self.test_starts.len() - 1
    }

    /// Gives the number, from 1, of the test's first line that is not blank.
    pub fn line_of(&self, test: usize) -> usize {
        let text = &self.bytes[self.test_starts[test]..self.test_starts[test + 1]];
        let mut start = self.test_starts[test];
        if let Some(blanks) = text.iter().position(|byte| !byte.is_ascii_whitespace()) {
            start += blanks;
        }
        let before = &self.bytes[..start];
        before.iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    /// Makes a whole input that holds only this run of tests.
    pub fn with_only(&self, tests: Range<usize>) -> Vec<u8> {
        self.with_tests(&Vec::from_iter(tests))
    }

    /// Makes a whole input that holds these tests, in this order.
    pub fn with_tests(&self, tests: &[usize]) -> Vec<u8> {
        let mut input: Vec<u8> = Vec::new();
        if self.framing == Framing::CountFirst {
            input.extend(format!("{}\n", tests.len()).into_bytes());
        }
        for &test in tests {
            input.extend(&self.bytes[self.test_starts[test]..self.test_starts[test + 1]]);
        }
        if self.framing == Framing::Uncounted {
            // This is the sentinel, if there is one.
            input.extend(&self.bytes[self.test_starts[self.test_count()]..]);
        }
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(spec: &str, input: &str) -> Result<MultiTestInput, NoTests> {
        MultiTestInput::split(&Spec::parse(spec, "spec").unwrap(), input.into())
    }

    #[test]
    fn a_part_gets_its_own_count_and_keeps_its_spacing() {
        let input = "3\n1\n5\n\n2\n6  7 \n1\n8\n";
        let tests = split("t\nrepeat t:\n    n\n    a[n]\n", input).unwrap();
        assert_eq!(tests.test_count(), 3);
        assert_eq!(tests.with_only(1..2), b"1\n\n2\n6  7 \n");
        assert_eq!(tests.with_only(0..3), input.as_bytes());
        assert_eq!(tests.line_of(1), 5);
        assert!(!tests.is_guess);
    }

    #[test]
    fn uncounted_tests_keep_their_ending_and_are_a_guess() {
        let ended = split("repeat until 0 0: a b\n", "1 2\n3 4\n0 0\n").unwrap();
        assert_eq!(ended.with_only(0..1), b"1 2\n0 0\n");
        assert!(ended.is_guess);
        let open = split("repeat *: a b\n", "1 2\n3 4").unwrap();
        assert_eq!(open.with_only(1..2), b"3 4");
    }

    #[test]
    fn a_guessed_rule_outweighs_the_name_t() {
        let spec = "t\nrepeat t: a\n\nt is the number of tests  # guess\n";
        assert!(split(spec, "1\n5\n").unwrap().is_guess);
    }

    #[test]
    fn a_list_or_a_misfit_has_no_tests() {
        let list = split("n\nrepeat n: a\n", "1\n5\n");
        assert!(matches!(list, Err(NoTests::NotInSpec)));
        let misfit = split("t\nrepeat t: a\n", "2\n5\n");
        assert!(matches!(misfit, Err(NoTests::WrongLayout(_))));
    }
}
