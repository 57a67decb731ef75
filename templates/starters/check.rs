//! Judges one output. A token of it that is missing, extra or out of range is a wrong answer:
//!
//!     let values = output.vec(n, 1..=100);
//!     output.require(values.iter().sum::<i64>() == answer.read(), "the sum is not the least");

fn main() {
    algo::checker::check(|input, output, _answer| {
        let n: String = input.read();
        let first: String = output.read();
        todo!("check that {first} is right for {n}");
    });
}
