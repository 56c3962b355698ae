//! Wrong on purpose: fixes each ace's value as it is read, so `A 10 A` gives 22.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let cards = input
        .split(|c: char| !c.is_alphanumeric())
        .filter(|card| !card.is_empty());
    let total = cards.fold(0u64, |total, card| match card {
        "A" if total + 11 <= 21 => total + 11,
        "A" => total + 1,
        _ => total + card.parse().unwrap_or(10),
    });
    println!("{total}");
}
