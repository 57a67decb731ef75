//! A basis of what two XOR spaces share, by Zassenhaus's method. Put each u in both halves of a
//! word, and each v in the upper one. Where the upper half cancels, the lower is in both spaces.
//! O(30²).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    for _ in 0..io.read::<usize>() {
        let (us, vs): (Vec<u64>, Vec<u64>) = io.read();
        let both = us.iter().map(|u| u << 32 | u).chain(vs.iter().map(|v| v << 32));
        let basis = XorBasis::from_iter(both);
        let count = basis.vectors().partition_point(|vector| vector >> 32 == 0);
        io.print_row([count as u64].iter().chain(&basis.vectors()[..count]));
    }
}
