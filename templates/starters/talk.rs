//! Plays the judge. In each `.in` file, write what the judge knows, in place of a sample's dialogue.
//! A token of the solution's that is missing, extra or out of range is a wrong answer:
//!
//!     let (kind, guess) = (solution.one_of(&["?", "!"]), solution.range(1..=n));
//!     solution.require(asked <= 30, "too many questions");

fn main() {
    algo::checker::interact(|input, solution| {
        solution.println(input.line());
        let question: String = solution.read();
        todo!("reply to {question}");
    });
}
