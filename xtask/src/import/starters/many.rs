use std::io::{self, BufWriter, Write};
use std::str::{FromStr, SplitWhitespace};

fn solve(tokens: &mut SplitWhitespace, out: &mut impl Write) {
    let n: usize = next(tokens);
    writeln!(out, "{n}").unwrap();
}

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut out = BufWriter::new(io::stdout());
    let cases: usize = next(&mut tokens);
    for _ in 0..cases {
        solve(&mut tokens, &mut out);
    }
}

fn next<T: FromStr>(tokens: &mut SplitWhitespace) -> T {
    let token = tokens.next().expect("the input has ended");
    token.parse().unwrap_or_else(|_| panic!("cannot parse `{token}`"))
}
