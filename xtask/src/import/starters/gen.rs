//! Prints one input. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let (mut random, size) = Random::from_args();
    let n = random.between(1, size.max(1));
    let values: Vec<String> = (0..n).map(|_| random.between(1, 100).to_string()).collect();
    println!("{n}\n{}", values.join(" "));
}
