use std::io::{self, BufWriter, Write};
use std::str::{FromStr, SplitWhitespace};

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut tokens = input.split_whitespace();
    let mut out = BufWriter::new(io::stdout());
    let n: usize = next(&mut tokens);
    writeln!(out, "{n}").unwrap();
}

fn next<T: FromStr>(tokens: &mut SplitWhitespace) -> T {
    let token = tokens.next().expect("the input has ended");
    token.parse().unwrap_or_else(|_| panic!("cannot parse `{token}`"))
}
