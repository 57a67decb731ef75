//! Plays the judge, with the solution on stdin and stdout. `judge` runs it as `talk <input> <log>`.

/// `case` is a `.in` file: write in it what the judge knows, in place of a sample's dialogue.
/// An error says what the solution did wrong. A panic blames this interactor.
fn play(case: &str) -> Result<(), String> {
    println!("{}", case.lines().next().unwrap_or_default());
    let question = hear()?;
    todo!("reply to {question:?}")
}

/// The words of the solution's next line.
fn hear() -> Result<Vec<String>, String> {
    let line = std::io::stdin().lines().next().and_then(Result::ok);
    Ok(line.ok_or("the solution ended too soon")?.split_whitespace().map(String::from).collect())
}

fn main() {
    let case = std::fs::read_to_string(std::env::args_os().nth(1).unwrap()).unwrap();
    if let Err(why) = play(&case) {
        eprintln!("{why}");
        std::process::exit(1);
    }
}
