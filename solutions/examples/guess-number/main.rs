//! Interactive: read n ≤ 1e9, then find a secret in 1..=n. `? x` is answered `YES` if the secret is
//! at most x, else `NO`; `! x` names it. At most 30 questions. `talk.rs` plays the other side.
//!
//! Binary search. `Io` sends each question before it waits for the reply, so there is no flush.

use algo::io::Io;
use algo::search::first_true;

fn main() {
    let mut io = Io::stdio();
    let limit: u32 = io.read();
    let secret = first_true(1..limit, |guess| {
        writeln!(io, "? {guess}");
        io.read::<String>() == "YES"
    });
    writeln!(io, "! {}", secret.unwrap_or(limit));
}
