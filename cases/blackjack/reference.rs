//! Brute force: lists every total that the hand can make.

use std::collections::BTreeSet;

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let cards = input
        .split(|c: char| !c.is_alphanumeric())
        .filter(|card| !card.is_empty());
    let mut totals: BTreeSet<u64> = BTreeSet::from([0]);
    for card in cards {
        let values = if card == "A" {
            vec![1, 11]
        } else {
            vec![card.parse().unwrap_or(10)]
        };
        totals = totals
            .iter()
            .flat_map(|total| values.iter().map(move |v| total + v))
            .collect();
    }
    let best = totals.range(..=21).next_back().or(totals.first());
    println!("{}", best.unwrap_or(&0));
}
