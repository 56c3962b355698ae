//! Prints a random hand of up to SIZE cards. Usage: generator SEED SIZE

const CARDS: [&str; 13] = [
    "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K",
];

/// SplitMix64, which spreads even neighbouring seeds well.
fn below(state: &mut u64, bound: usize) -> usize {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let mixed = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (mixed ^ (mixed >> 31)) as usize % bound
}

fn main() {
    let argument = |at: usize| std::env::args().nth(at)?.parse::<u64>().ok();
    let (Some(mut state), Some(size @ 1..)) = (argument(1), argument(2)) else {
        eprintln!("usage: generator SEED SIZE");
        std::process::exit(2);
    };
    let length = 1 + below(&mut state, size as usize);
    // Aces are where the mistakes are, so they come up more than their share.
    let mut draw = || CARDS[below(&mut state, CARDS.len() + 3).saturating_sub(3)];
    let hand: Vec<&str> = (0..length).map(|_| draw()).collect();
    println!("{}", hand.join(" "));
}
