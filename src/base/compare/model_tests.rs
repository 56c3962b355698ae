//! Holds the streaming comparison against a plain model, on seeded random texts.

use std::io::BufReader;

use super::scan::LONGEST_NUMBER;
use super::*;

fn space(byte: &u8) -> bool {
    b" \t\n\r\x0b\x0c".contains(byte)
}

fn model_number(token: &[u8]) -> Option<f64> {
    let text = str::from_utf8(token).ok()?;
    let unsigned = |part: &str| part.strip_prefix(['+', '-']).unwrap_or(part).to_owned();
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let shaped = digits(&unsigned(mantissa).replacen('.', "", 1)) && digits(&unsigned(exponent));
    shaped
        .then(|| text.parse().unwrap())
        .filter(|value: &f64| value.is_finite())
}

fn model(answer: &[u8], output: &[u8], rules: CompareRules) -> bool {
    let [answer, output] = [answer, output].map(|text| {
        if rules.ignore_case {
            text.to_ascii_lowercase()
        } else {
            text.to_vec()
        }
    });
    match rules.strictness {
        Strictness::Exact => answer == output,
        Strictness::Lines => {
            let lines = |text: &[u8]| {
                let mut lines: Vec<Vec<u8>> = text
                    .split(|&byte| byte == b'\n')
                    .map(<[u8]>::to_vec)
                    .collect();
                for line in &mut lines {
                    while line.pop_if(|byte| space(byte)).is_some() {}
                }
                while lines.pop_if(|line| line.is_empty()).is_some() {}
                lines
            };
            lines(&answer) == lines(&output)
        }
        Strictness::Tokens => {
            let [expected, got] = [&answer, &output].map(|text| {
                text.split(space)
                    .filter(|token| !token.is_empty())
                    .collect::<Vec<_>>()
            });
            let close = |a: f64, b: f64| {
                rules.absolute.is_some_and(|most| (a - b).abs() <= most)
                    || rules
                        .relative
                        .is_some_and(|most| (a - b).abs() <= most * a.abs())
            };
            expected.len() == got.len()
                && expected.iter().zip(&got).all(|(a, b)| {
                    a == b
                        || model_number(a)
                            .zip(model_number(b))
                            .is_some_and(|(a, b)| close(a, b))
                })
        }
    }
}

fn passes(answer: &[u8], output: &[u8], rules: CompareRules, buffers: [usize; 2]) -> bool {
    let open = || {
        (
            BufReader::with_capacity(buffers[0], answer),
            BufReader::with_capacity(buffers[1], output),
        )
    };
    let (mut expected, mut got) = open();
    let Comparison::Differs(mismatch) = compare(&mut expected, &mut got, rules).unwrap() else {
        return true;
    };
    let (mut expected, mut got) = open();
    let difference = describe(&mut expected, &mut got, mismatch, rules).unwrap();
    let shown = difference
        .rows
        .iter()
        .map(|row| row.parts.concat())
        .chain([difference.message]);
    for text in shown {
        assert!(
            text.chars().count() <= 120 && !text.contains(char::is_control),
            "{text:?}"
        );
    }
    assert!(difference.rows.len() <= 8);
    false
}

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

#[test]
fn agrees_with_the_model_whatever_the_buffer_size() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut outcomes = [0; 2];
    for _ in 0..60_000 {
        let mut pieces: Vec<&[u8]> = (0..random.usize(0..14))
            .map(|_| PIECES[random.usize(..PIECES.len())])
            .collect();
        let answer = pieces.concat();
        for _ in 0..random.usize(0..3) {
            let at = random.usize(..=pieces.len());
            let choices = if random.bool() { 7 } else { PIECES.len() };
            let piece = PIECES[random.usize(..choices)];
            pieces.splice(
                at..(at + random.usize(0..2)).min(pieces.len()),
                random.bool().then_some(piece),
            );
        }
        let mut output = pieces.concat();
        if random.usize(..8) == 0 {
            output.make_ascii_uppercase();
        }
        let strictness = Strictness::NAMED[random.usize(..3)].1;
        let mut tolerance = || (strictness == Strictness::Tokens && random.bool()).then_some(0.01);
        let rules = CompareRules {
            strictness,
            absolute: tolerance(),
            relative: tolerance(),
            ignore_case: random.bool(),
        };
        let buffers = [random.usize(1..9), [1, 2, 5, 64, 4096][random.usize(..5)]];
        let expected = model(&answer, &output, rules);
        assert_eq!(
            passes(&answer, &output, rules, buffers),
            expected,
            "{:?} {:?} {rules:?}",
            answer.escape_ascii().to_string(),
            output.escape_ascii().to_string()
        );
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 10_000), "{outcomes:?}");
}

#[test]
fn tokens_around_the_piece_size_are_compared_whole() {
    let rules = CompareRules {
        strictness: Strictness::Tokens,
        ignore_case: false,
        absolute: Some(0.5),
        relative: None,
    };
    for length in [
        LONGEST_NUMBER - 1,
        LONGEST_NUMBER,
        LONGEST_NUMBER + 1,
        2 * LONGEST_NUMBER,
    ] {
        let token = "x".repeat(length);
        let answer = format!("{token}1 2");
        for output in [
            format!("  {token}1\n2"),
            format!("{token} 1 2"),
            format!("{token}1.1 2"),
            format!("{token}1 2.1"),
        ] {
            let expected = model(answer.as_bytes(), output.as_bytes(), rules);
            assert_eq!(
                passes(answer.as_bytes(), output.as_bytes(), rules, [1000, 8192]),
                expected,
                "{length}"
            );
        }
    }
}
