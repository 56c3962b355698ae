//! Lists every card that the first one beats, and looks for the second among them.

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let [trump, first, second] = input.split_whitespace().collect::<Vec<&str>>()[..] else {
        panic!("expected a suit and two cards");
    };
    let mut beaten: Vec<String> = Vec::new();
    for suit in ["S", "H", "D", "C"] {
        let cards = "6789TJQKA".chars().map(|rank| format!("{rank}{suit}"));
        if first.ends_with(suit) {
            beaten.extend(cards.take_while(|card| card != first));
        } else if first.ends_with(trump) {
            beaten.extend(cards);
        }
    }
    println!(
        "{}",
        if beaten.iter().any(|card| card == second) {
            "YES"
        } else {
            "NO"
        }
    );
}
