use algo::prelude::*;

/// `Io` flushes before it waits for the reply.
fn ask(io: &mut Io, question: i64) -> i64 {
    writeln!(io, "? {question}");
    io.read()
}

fn main() {
    let mut io = Io::stdio();
    let n: i64 = io.read();
    let answer = ask(&mut io, n);
    writeln!(io, "! {answer}");
}
