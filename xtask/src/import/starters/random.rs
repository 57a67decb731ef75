
/// SplitMix64.
struct Random(u64);

impl Random {
    /// The generator for the seed, and the size.
    fn from_args() -> (Self, u64) {
        let argument = |at| std::env::args().nth(at).map_or(1, |text| text.parse().unwrap());
        (Random(argument(1)), argument(2))
    }

    fn between(&mut self, least: u64, most: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + (bits ^ (bits >> 31)) % (most - least + 1)
    }
}
