//! Recognises the sample of an interactive problem that was saved as an ordinary case.
//!
//! In an interactive problem, the solution talks to a program called the *interactor*. The sample
//! shows just one possible dialogue, so a right solution usually fails it. Recognising it lets the
//! judge say that the problem needs an interactor.

use std::io::{self, Read};

/// Only this much of a text is looked at, since a dialogue shows what it is in its first lines.
const BYTES_TO_READ: u64 = 4096;

/// The replies with which an interactor ends a guessing game.
const REPLIES_TO_A_RIGHT_GUESS: [&str; 3] = ["correct", "=", "equal"];
const REPLIES_TO_A_WRONG_GUESS: [&str; 10] = [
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

/// Whether an output or an answer has lines such as `? 1 5` or `! 3`. Most interactive problems ask
/// for queries and for the final answer in that form.
pub fn has_queries(text: &mut dyn Read) -> io::Result<bool> {
    Ok(first_lines(text)?.iter().any(|line| is_query(line)))
}

/// Whether an input has the replies of a guessing game, both to a wrong guess and to a right one.
pub fn has_replies(input: &mut dyn Read) -> io::Result<bool> {
    let lines = first_lines(input)?;
    let has_one_of = |replies: &[&str]| lines.iter().any(|line| replies.contains(&line.as_str()));
    Ok(has_one_of(&REPLIES_TO_A_RIGHT_GUESS) && has_one_of(&REPLIES_TO_A_WRONG_GUESS))
}

/// Whether the line is like `? 1 5` or `! 3`.
///
/// A row of a grid may start with `?` too, as `? . #` and `? 1 ?` do. So a query has to go on with
/// a number or a word, and have no second `?` or `!`.
fn is_query(line: &str) -> bool {
    let Some((mark, rest)) = line.split_once(' ') else {
        return false;
    };
    matches!(mark, "?" | "!") && rest.contains(char::is_alphanumeric) && !rest.contains(['?', '!'])
}

/// Returns the lines at the start of a text, trimmed and in lower case.
fn first_lines(text: &mut dyn Read) -> io::Result<Vec<String>> {
    let mut start: Vec<u8> = Vec::new();
    text.take(BYTES_TO_READ).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start)
        .lines()
        .map(|line| line.trim().to_lowercase())
        .collect())
}
