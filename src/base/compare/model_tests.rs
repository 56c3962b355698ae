//! Checks the streaming comparison against a *model*: a slow comparison of whole texts that is simple
//! enough to be plainly right. The texts are random, from a fixed seed.

use std::io::BufReader;

use fastrand::Rng;

use super::scan::TOKEN_PIECE_BYTES;
use super::*;

/// Random texts are made of these pieces. The whitespace comes first.
const PIECES: &[&[u8]] = &[
    b" ",
    b" ",
    b"\n",
    b"\n",
    b"\t",
    b"\r",
    b"\x0b",
    b"0",
    b"1",
    b"1.0",
    b"1.001",
    b"-",
    b"+",
    b".",
    b"e",
    b"E",
    b"a",
    b"A",
    b"inf",
    b"nan",
    b"1e400",
    b"\0",
    b"\xff",
    b"\xc2\xa0",
    b"\xe6\x97\xa5",
    b"1000000000000000000000000000000000000000",
];
const WHITESPACE_PIECE_COUNT: usize = 7;

fn model_passes(answer: &[u8], output: &[u8], rules: CompareRules) -> bool {
    let mut answer = answer.to_vec();
    let mut output = output.to_vec();
    if rules.ignore_case {
        answer.make_ascii_lowercase();
        output.make_ascii_lowercase();
    }
    match rules.strictness {
        Strictness::Exact => answer == output,
        Strictness::Lines => trimmed_lines(&answer) == trimmed_lines(&output),
        Strictness::Tokens => {
            let expected = tokens(&answer);
            let got = tokens(&output);
            expected.len() == got.len()
                && expected
                    .iter()
                    .zip(&got)
                    .all(|(expected, got)| expected == got || are_close(expected, got, rules))
        }
    }
}

fn is_model_whitespace(byte: &u8) -> bool {
    b" \t\n\r\x0b\x0c".contains(byte)
}

fn trimmed_lines(text: &[u8]) -> Vec<Vec<u8>> {
    let mut lines: Vec<Vec<u8>> = text
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::to_vec)
        .collect();
    for line in &mut lines {
        while line.last().is_some_and(is_model_whitespace) {
            line.pop();
        }
    }
    while lines.last().is_some_and(Vec::is_empty) {
        lines.pop();
    }
    lines
}

fn tokens(text: &[u8]) -> Vec<&[u8]> {
    text.split(is_model_whitespace)
        .filter(|token| !token.is_empty())
        .collect()
}

fn are_close(expected: &[u8], got: &[u8], rules: CompareRules) -> bool {
    let (Some(expected), Some(got)) = (model_number(expected), model_number(got)) else {
        return false;
    };
    let error = (expected - got).abs();
    rules.absolute.is_some_and(|tolerance| error <= tolerance)
        || rules
            .relative
            .is_some_and(|tolerance| error <= tolerance * expected.abs())
}

/// Parses a number, after checking its grammar by hand, so as not to rely on Rust's.
fn model_number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    let unsigned = |part: &str| part.strip_prefix(['+', '-']).unwrap_or(part).to_owned();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    if !is_digits(&unsigned(mantissa).replacen('.', "", 1)) || !is_digits(&unsigned(exponent)) {
        return None;
    }
    let value: f64 = text.parse().unwrap();
    value.is_finite().then_some(value)
}

/// How many bytes each reader hands over at a time.
#[derive(Clone, Copy)]
struct BufferSizes {
    answer: usize,
    output: usize,
}

/// Runs the real comparison. If that finds a mismatch, also checks that its description fits a screen.
fn really_passes(answer: &[u8], output: &[u8], rules: CompareRules, sizes: BufferSizes) -> bool {
    let open_answer = || BufReader::with_capacity(sizes.answer, answer);
    let open_output = || BufReader::with_capacity(sizes.output, output);
    let comparison = compare(&mut open_answer(), &mut open_output(), rules).unwrap();
    let Comparison::Differs(mismatch) = comparison else {
        return true;
    };
    let difference = describe(&mut open_answer(), &mut open_output(), mismatch, rules).unwrap();
    assert_fits_on_a_line(&difference.message);
    for row in &difference.rows {
        assert_fits_on_a_line(&row.parts.concat());
    }
    assert!(difference.rows.len() <= 8);
    false
}

fn assert_fits_on_a_line(text: &str) {
    assert!(
        text.chars().count() <= 120 && !text.contains(char::is_control),
        "{text:?}"
    );
}

fn random_pieces(random: &mut Rng) -> Vec<&'static [u8]> {
    let mut pieces = Vec::new();
    for _ in 0..random.usize(0..14) {
        pieces.push(PIECES[random.usize(..PIECES.len())]);
    }
    pieces
}

/// Makes an output from the answer's pieces by up to two edits, which are often only to whitespace.
fn randomly_edited(mut pieces: Vec<&[u8]>, random: &mut Rng) -> Vec<u8> {
    for _ in 0..random.usize(0..3) {
        let at = random.usize(..=pieces.len());
        let choice_count = if random.bool() {
            WHITESPACE_PIECE_COUNT
        } else {
            PIECES.len()
        };
        let new_piece = PIECES[random.usize(..choice_count)];
        let removed_count = random.usize(0..2);
        pieces.drain(at..(at + removed_count).min(pieces.len()));
        if random.bool() {
            pieces.insert(at, new_piece);
        }
    }
    let mut output = pieces.concat();
    if random.usize(..8) == 0 {
        output.make_ascii_uppercase();
    }
    output
}

fn random_rules(random: &mut Rng) -> CompareRules {
    let (_name, strictness) = Strictness::NAMED[random.usize(..Strictness::NAMED.len())];
    let mut tolerance = || (strictness == Strictness::Tokens && random.bool()).then_some(0.01);
    CompareRules {
        strictness,
        absolute: tolerance(),
        relative: tolerance(),
        ignore_case: random.bool(),
    }
}

#[test]
fn agrees_with_the_model_whatever_the_buffer_size() {
    let mut random = Rng::with_seed(1);
    let mut passes = 0;
    let mut failures = 0;
    for _ in 0..60_000 {
        let pieces = random_pieces(&mut random);
        let answer = pieces.concat();
        let output = randomly_edited(pieces, &mut random);
        let rules = random_rules(&mut random);
        let sizes = BufferSizes {
            answer: random.usize(1..9),
            output: [1, 2, 5, 64, 4096][random.usize(..5)],
        };
        let should_pass = model_passes(&answer, &output, rules);
        assert_eq!(
            really_passes(&answer, &output, rules, sizes),
            should_pass,
            "{:?} {:?} {rules:?}",
            answer.escape_ascii().to_string(),
            output.escape_ascii().to_string()
        );
        if should_pass {
            passes += 1;
        } else {
            failures += 1;
        }
    }
    assert!(
        passes > 10_000 && failures > 10_000,
        "both outcomes should be common, but {passes} passed and {failures} failed"
    );
}

#[test]
fn tokens_around_the_piece_size_are_compared_whole() {
    let rules = CompareRules {
        strictness: Strictness::Tokens,
        ignore_case: false,
        absolute: Some(0.5),
        relative: None,
    };
    let sizes = BufferSizes {
        answer: 1000,
        output: 8192,
    };
    for length in [
        TOKEN_PIECE_BYTES - 1,
        TOKEN_PIECE_BYTES,
        TOKEN_PIECE_BYTES + 1,
        2 * TOKEN_PIECE_BYTES,
    ] {
        let token = "x".repeat(length);
        let answer = format!("{token}1 2");
        for output in [
            format!("  {token}1\n2"),
            format!("{token} 1 2"),
            format!("{token}1.1 2"),
            format!("{token}1 2.1"),
        ] {
            assert_eq!(
                really_passes(answer.as_bytes(), output.as_bytes(), rules, sizes),
                model_passes(answer.as_bytes(), output.as_bytes(), rules),
                "{length}"
            );
        }
    }
}
