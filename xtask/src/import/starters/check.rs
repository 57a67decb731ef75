//! Judges one output. `judge` runs it as `check <input> <output> <answer>`.

/// An error says why the output is wrong. A panic blames this checker.
fn check(_input: &str, _output: &str, _answer: &str) -> Result<(), String> {
    todo!("check the output")
}

fn main() {
    let read = |at| std::fs::read(std::env::args_os().nth(at).unwrap()).unwrap();
    let [input, output, answer] =
        [1, 2, 3].map(|at| String::from_utf8_lossy(&read(at)).into_owned());
    if let Err(why) = check(&input, &output, &answer) {
        eprintln!("{why}");
        std::process::exit(1);
    }
}
