//! The interactor. A case is `n secret`, and the solution has 30 questions.

fn main() {
    algo::checker::interact(|input, solution| {
        let (limit, secret): (u32, u32) = input.read();
        solution.println(limit);
        let mut asked = 0;
        while solution.one_of(&["?", "!"]) == "?" {
            asked += 1;
            solution.require(asked <= 30, "too many questions");
            let guess = solution.range(1..=limit);
            solution.println(if secret <= guess { "YES" } else { "NO" });
        }
        let guess = solution.range(1..=limit);
        solution.require(guess == secret, format!("the secret is {secret}, not {guess}"));
        eprintln!("found in {asked} questions");
    });
}
