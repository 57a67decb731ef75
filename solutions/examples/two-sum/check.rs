//! A checker by testlib's convention: `check <input> <output> <answer>`, a message on stderr, and
//! exit 0 for accepted, 1 for wrong, 2 for unreadable, 3 if the answer file is at fault.

use algo::io::Io;
use std::process::ExitCode;

type Verdict<T> = Result<T, (u8, String)>;

/// Whether `claim` holds a valid pair, as opposed to -1.
fn has_pair(values: &[i64], target: i64, mut claim: Io) -> Verdict<bool> {
    let unreadable = || (2, "expected two positions or -1".to_string());
    let first: i64 = claim.try_parse().ok_or_else(unreadable)?;
    if first != -1 {
        let second: i64 = claim.try_parse().ok_or_else(unreadable)?;
        let positions = 1..=values.len() as i64;
        if first == second || !positions.contains(&first) || !positions.contains(&second) {
            return Err((1, format!("{first} and {second} are not two positions")));
        }
        let sum = values[first as usize - 1] + values[second as usize - 1];
        if sum != target {
            return Err((1, format!("the sum is {sum}, not {target}")));
        }
    }
    claim.at_end().then_some(first != -1).ok_or_else(unreadable)
}

fn check() -> Verdict<()> {
    let file = |position| Io::from_file(std::env::args_os().nth(position).expect("three files"));
    let mut input = file(1);
    let (len, target) = input.read();
    let values = input.vec(len);
    let expected = has_pair(&values, target, file(3)).map_err(|(_, why)| (3, why))?;
    match (has_pair(&values, target, file(2))?, expected) {
        (false, true) => Err((1, "there is a pair".into())),
        (true, false) => Err((3, "the answer file missed a pair".into())),
        _ => Ok(()),
    }
}

fn main() -> ExitCode {
    let (status, message) = check().err().unwrap_or((0, "ok".into()));
    eprintln!("{message}");
    status.into()
}
