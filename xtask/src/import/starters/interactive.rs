use std::io::{self, Write};

fn main() {
    let n = read_line()[0];
    let answer = ask(n);
    println!("! {answer}");
}

fn ask(question: i64) -> i64 {
    println!("? {question}");
    io::stdout().flush().unwrap();
    read_line()[0]
}

fn read_line() -> Vec<i64> {
    let mut lines = io::stdin().lines().map(Result::unwrap);
    let line = lines.find(|line| !line.trim().is_empty()).expect("the input has ended");
    line.split_whitespace().map(|token| token.parse().unwrap()).collect()
}
