//! Prints one case, a line for each parameter. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let (mut random, size) = Random::from_args();
    let n = random.between(1, size.max(1));
    println!("{:?}", Vec::from_iter((0..n).map(|_| random.between(1, 100))));
}
