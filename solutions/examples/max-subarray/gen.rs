//! `gen <seed> <size>` prints one input of at most `size` values.

use algo::io::Io;
use algo::random::Random;

fn main() {
    let (mut random, size) = Random::from_args();
    let len = random.range(1..=size.max(1));
    let bound = random.pick(&[3, 100, 1_000_000_000]);
    let mut io = Io::stdio();
    io.println(len);
    io.print_row(random.vec(len, -bound..=bound));
}
