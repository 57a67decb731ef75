//! Prints one input: a count of tests, and then each. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let (mut random, size) = Random::from_args();
    let cases = random.between(1, size.clamp(1, 5));
    println!("{cases}");
    for _ in 0..cases {
        let n = random.between(1, size.max(1));
        println!("{n}");
    }
}
