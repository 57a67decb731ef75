//! The determinant modulo 2, which is whether the rows are independent under XOR. O(n³ / 64).

use algo::prelude::*;

fn are_independent(rows: Vec<BitSet>) -> bool {
    // Each row that is kept lacks the lowest members of those kept before it.
    let mut kept: Vec<(usize, BitSet)> = Vec::new();
    for mut row in rows {
        for (lowest, earlier) in &kept {
            if row.contains(*lowest) {
                row ^= earlier;
            }
        }
        let Some(lowest) = row.iter().next() else { return false };
        kept.push((lowest, row));
    }
    true
}

fn ones(digits: &[u8]) -> BitSet {
    let mut set = BitSet::new(digits.len());
    (0..digits.len()).filter(|&at| digits[at] == b'1').for_each(|at| _ = set.insert(at));
    set
}

fn main() {
    let mut io = Io::stdio();
    let rows = (0..io.read::<usize>()).map(|_| ones(&io.bytes())).collect();
    io.println(u8::from(are_independent(rows)));
}
