//! Recognises the sample of an interactive problem that was saved as an ordinary case.

use std::io::{self, Read};

/// A dialogue shows what it is within this many bytes.
const START: u64 = 4096;
/// An interactor ends a guessing game with one of these lines.
const LAST_REPLIES: [&str; 3] = ["correct", "=", "equal"];
const OTHER_REPLIES: [&str; 10] = [
    "lower",
    "higher",
    "less",
    "greater",
    "too high",
    "too low",
    "too_big",
    "too_small",
    "<",
    ">",
];

/// Whether an output or an answer has lines such as `? 1 5` or `! 3`, as most statements ask for.
pub fn has_queries(text: &mut dyn Read) -> io::Result<bool> {
    Ok(first_lines(text)?.iter().any(|line| is_query(line)))
}

/// Whether an input has the replies of a guessing game.
pub fn has_replies(input: &mut dyn Read) -> io::Result<bool> {
    let lines = first_lines(input)?;
    let has = |replies: &[&str]| lines.iter().any(|line| replies.contains(&line.as_str()));
    Ok(has(&LAST_REPLIES) && has(&OTHER_REPLIES))
}

/// A row of a grid may start with `?` too, but it goes on with no number or word of its own.
fn is_query(line: &str) -> bool {
    let Some((mark, rest)) = line.split_once(' ') else {
        return false;
    };
    matches!(mark, "?" | "!") && rest.contains(char::is_alphanumeric) && !rest.contains(['?', '!'])
}

fn first_lines(text: &mut dyn Read) -> io::Result<Vec<String>> {
    let mut start: Vec<u8> = Vec::new();
    text.take(START).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start)
        .lines()
        .map(|line| line.trim().to_lowercase())
        .collect())
}
