//! Accepts one line of cards: `A 10`, or `["A", "10"]` as the statement prints it.

const CARDS: [&str; 13] = [
    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
];

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let line = input.strip_suffix('\n').unwrap_or(&input);
    let cards: Vec<&str> = match line
        .strip_prefix("[\"")
        .and_then(|list| list.strip_suffix("\"]"))
    {
        Some(list) => list.split("\", \"").collect(),
        None => line.split(' ').collect(),
    };
    if let Some(bad) = cards.iter().find(|card| !CARDS.contains(card)) {
        eprintln!("{bad:?} is not a card");
        std::process::exit(3);
    }
}
