//! Prints one random input, which grows with SIZE. Usage: generator SEED SIZE

struct Random(u64);

impl Random {
    /// From `low` to `high`, both included, by SplitMix64.
    fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + ((mixed ^ (mixed >> 31)) % (high - low + 1) as u64) as i64
    }
}

fn main() {
    let argument = |at: usize| std::env::args().nth(at)?.parse::<u64>().ok();
    let mut random = Random(argument(1).unwrap_or(0));
    let size = argument(2).unwrap_or(10) as i64;

    let n = random.between(1, size);
    let values: Vec<String> = (0..n)
        .map(|_| random.between(1, 1_000_000_000).to_string())
        .collect();
    println!("{n}\n{}", values.join(" "));
}
