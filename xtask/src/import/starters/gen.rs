//! Prints one input. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let argument = |at| std::env::args().nth(at).map_or(1, |text| text.parse().unwrap());
    let (mut random, size) = (Random(argument(1)), argument(2));
    let n = random.between(1, size.max(1));
    let values: Vec<String> = (0..n).map(|_| random.between(1, 100).to_string()).collect();
    println!("{n}\n{}", values.join(" "));
}

/// SplitMix64.
struct Random(u64);

impl Random {
    fn between(&mut self, least: u64, most: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (bits ^ (bits >> 31)) % (most - least + 1)
    }
}
