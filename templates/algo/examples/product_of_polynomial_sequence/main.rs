//! The product of many polynomials, taken in halves. O(n log² n).

use algo::prelude::*;

fn product(factors: &[Series]) -> Series {
    match factors {
        [] => Series::new([1]),
        [only] => only.clone(),
        _ => product(&factors[..factors.len() / 2]) * product(&factors[factors.len() / 2..]),
    }
}

fn main() {
    let mut io = Io::stdio();
    let count = io.read();
    let factor = |_| {
        let degree: usize = io.read();
        Series::new(io.ints::<u32>(degree + 1))
    };
    let factors: Vec<_> = (0..count).map(factor).collect();
    io.print_row(product(&factors).iter());
}
