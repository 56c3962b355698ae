//! Blackjack scorer: DEV Daily Challenge 198, from Codewars.
//! Reads a hand such as `A 10 A`. Prints its best total up to 21, or else its lowest.

use std::io::{self, Read};
use std::process::ExitCode;

const ACE: u64 = 1;

fn lowest_value(card: &str) -> Result<u64, String> {
    match card.as_bytes() {
        b"A" => Ok(ACE),
        b"10" | b"J" | b"Q" | b"K" => Ok(10),
        [digit @ b'2'..=b'9'] => Ok(u64::from(digit - b'0')),
        _ => Err(format!("{card:?} is not a card: use 2 to 10, J, Q, K or A")),
    }
}

fn score_hand(values: &[u64]) -> u64 {
    let lowest: u64 = values.iter().sum();
    // Two high aces make 22, so at most one counts as 11.
    if values.contains(&ACE) && lowest + 10 <= 21 {
        lowest + 10
    } else {
        lowest
    }
}

fn solve(input: &str) -> Result<u64, String> {
    let values: Vec<u64> = input
        .split(|c: char| c.is_whitespace() || "[],\"'".contains(c))
        .filter(|card| !card.is_empty())
        .map(lowest_value)
        .collect::<Result<_, _>>()?;
    if values.is_empty() {
        return Err("the hand is empty: give at least one card".to_owned());
    }
    Ok(score_hand(&values))
}

fn main() -> ExitCode {
    let mut input: Vec<u8> = Vec::new();
    let read = io::stdin()
        .read_to_end(&mut input)
        .map_err(|e| e.to_string());
    match read.and_then(|_| solve(&String::from_utf8_lossy(&input))) {
        Ok(answer) => println!("{answer}"),
        Err(reason) => {
            eprintln!("error: {reason}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
