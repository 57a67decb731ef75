//! Prints one input: a count of tests, and then each. `stress` runs it as `gen <seed> <size>`.

use algo::prelude::*;

fn generate(io: &mut Io, random: &mut Random, size: usize) {
    let n = random.range(1..=size);
    io.println(n);
}

fn main() {
    let (mut random, size) = Random::from_args();
    let mut io = Io::stdio();
    let cases = random.range(1..=size.clamp(1, 5));
    io.println(cases);
    for _ in 0..cases {
        // The tests share the size.
        generate(&mut io, &mut random, size.max(1) / cases);
    }
}
