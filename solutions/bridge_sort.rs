//! BridgeSort, from TopCoder.
//! Reads a hand such as `HAH2C4`. Prints it ordered by suit, then by rank.

use std::io::{self, Read};
use std::process::ExitCode;

const SUITS: &str = "CDHS";
const RANKS: &str = "23456789TJQKA";

/// Positions in `SUITS` and `RANKS`, so that cards order as the hand should.
type Card = (usize, usize);

fn parse_card(letters: &[char]) -> Option<Card> {
    Some((SUITS.find(letters[0])?, RANKS.find(*letters.get(1)?)?))
}

fn sorted_hand(mut hand: Vec<Card>) -> String {
    hand.sort_unstable();
    hand.iter()
        .flat_map(|&(suit, rank)| [&SUITS[suit..=suit], &RANKS[rank..=rank]])
        .collect()
}

fn solve(input: &str) -> Result<String, String> {
    let word = input.trim().trim_matches('"');
    let letters: Vec<char> = word.chars().collect();
    let mut hand: Vec<Card> = Vec::new();
    for pair in letters.chunks(2) {
        let text: String = pair.iter().collect();
        match parse_card(pair) {
            None => return Err(format!("{text:?} is not a suit followed by a rank")),
            Some(card) if hand.contains(&card) => return Err(format!("{text:?} is there twice")),
            Some(card) => hand.push(card),
        }
    }
    if !(1..=13).contains(&hand.len()) {
        return Err(format!("{word:?} is not a hand of 1 to 13 cards"));
    }
    Ok(sorted_hand(hand))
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
