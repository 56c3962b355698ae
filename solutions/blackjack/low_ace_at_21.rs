//! Wrong on purpose, by a slip that `judge why` finds: `A K` gives 11.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    let mut total: u64 = 0;
    let mut has_ace = false;
    for card in input.split(|c: char| !c.is_alphanumeric()) {
        if card == "A" {
            has_ace = true;
            total += 1;
        } else if !card.is_empty() {
            total += card.parse().unwrap_or(10);
        }
    }
    if has_ace && total + 10 < 21 {
        total += 10;
    }
    println!("{total}");
}
