//! Wrong on purpose: counts all aces high or all aces low, so `A A` gives 2.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let cards = input
        .split(|c: char| !c.is_alphanumeric())
        .filter(|card| !card.is_empty());
    let total = |ace: u64| -> u64 {
        cards
            .clone()
            .map(|card| {
                if card == "A" {
                    ace
                } else {
                    card.parse().unwrap_or(10)
                }
            })
            .sum()
    };
    println!("{}", if total(11) <= 21 { total(11) } else { total(1) });
}
