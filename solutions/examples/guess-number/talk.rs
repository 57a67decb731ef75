//! An interactor by testlib's convention: `talk <input> <log>`, with the solution on stdin and
//! stdout, a message on stderr, and exit 0 for accepted or 1 for wrong. A case is `n secret`.

use algo::io::Io;
use std::process::ExitCode;

const MAX_QUESTIONS: u32 = 30;

fn play(limit: u32, secret: u32) -> Result<u32, String> {
    let mut solution = Io::stdio();
    solution.println(limit);
    let mut asked = 0;
    loop {
        match (solution.try_parse(), solution.try_parse::<u32>()) {
            (Some('?'), Some(_)) if asked == MAX_QUESTIONS => {
                break Err("too many questions".into())
            }
            (Some('?'), Some(guess)) => solution.yes_no_upper(secret <= guess),
            (Some('!'), Some(guess)) if guess == secret => break Ok(asked),
            (Some('!'), Some(guess)) => break Err(format!("the secret is {secret}, not {guess}")),
            _ => break Err("expected `? x` or `! x`".into()),
        }
        asked += 1;
    }
}

fn main() -> ExitCode {
    let (limit, secret) = Io::from_file(std::env::args_os().nth(1).expect("a case")).read();
    let (status, message) = match play(limit, secret) {
        Ok(asked) => (0, format!("found in {asked} questions")),
        Err(why) => (1, why),
    };
    eprintln!("{message}");
    status.into()
}
