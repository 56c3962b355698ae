//! Card Game: Codeforces 106A.
//! Reads the trump suit and two cards such as `QH 9S`. Prints whether the first wins.

use std::io::{self, Read};
use std::process::ExitCode;

const RANKS: &str = "6789TJQKA";

#[derive(Clone, Copy)]
struct Card {
    rank: usize,
    suit: char,
}

fn parse_suit(text: &str) -> Option<char> {
    text.parse().ok().filter(|&suit| "SHDC".contains(suit))
}

fn parse_card(text: &str) -> Result<Card, String> {
    let mut letters = text.chars();
    let rank = letters.next().and_then(|rank| RANKS.find(rank));
    match (rank, parse_suit(letters.as_str())) {
        (Some(rank), Some(suit)) => Ok(Card { rank, suit }),
        _ => Err(format!("{text:?} is not a rank followed by a suit")),
    }
}

fn beats(first: Card, second: Card, trump: char) -> bool {
    if first.suit == second.suit {
        first.rank > second.rank
    } else {
        first.suit == trump
    }
}

fn solve(input: &str) -> Result<&'static str, String> {
    let words: Vec<&str> = input
        .split(|c: char| c.is_whitespace() || "[],\"'".contains(c))
        .filter(|word| !word.is_empty())
        .collect();
    let [trump, first, second] = words[..] else {
        return Err(format!("{words:?} is not a trump suit and two cards"));
    };
    let trump = parse_suit(trump).ok_or(format!("{trump:?} is not a suit"))?;
    if first == second {
        return Err(format!("{first:?} is there twice"));
    }
    let wins = beats(parse_card(first)?, parse_card(second)?, trump);
    Ok(if wins { "YES" } else { "NO" })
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
