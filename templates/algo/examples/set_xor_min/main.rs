//! Insert, remove, or find the least XOR with a value. In a trie of bits, highest first, follow the
//! value's own bit wherever some member does. O(30) a query.

use algo::prelude::*;

fn bits(value: u32) -> impl Iterator<Item = u8> + Clone {
    (0..30).rev().map(move |place| (value >> place & 1) as u8)
}

fn least_xor(set: &Trie, value: u32) -> u32 {
    let step = |(node, xor), bit| match set.child(node, bit) {
        Some(same) => (same, 2 * xor),
        None => (set.child(node, bit ^ 1).unwrap(), 2 * xor + 1),
    };
    bits(value).fold((0, 0), step).1
}

fn main() {
    let mut io = Io::stdio();
    let mut set = Trie::new(0..=1);
    for _ in 0..io.read::<usize>() {
        match (io.int::<u8>(), io.int()) {
            (0, value) if set.find(bits(value)).is_some() => {}
            (0, value) => _ = set.insert(bits(value)),
            (1, value) => _ = set.remove(bits(value)),
            (_, value) => io.println_int(least_xor(&set, value)),
        }
    }
}
