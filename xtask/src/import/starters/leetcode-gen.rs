//! Prints one case, a line for each parameter. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let (mut random, size) = Random::from_args();
    let n = random.range(1..=size.max(1));
    println!("{:?}", random.vec(n, 1..=100));
}
