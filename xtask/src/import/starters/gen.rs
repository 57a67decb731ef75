//! Prints one input. `stress` runs it as `gen <seed> <size>`.

fn main() {
    let (mut random, size) = Random::from_args();
    let mut io = Io::stdio();
    let n = random.range(1..=size.max(1));
    io.println(n);
    io.print_row(random.vec(n, 1..=100));
}
