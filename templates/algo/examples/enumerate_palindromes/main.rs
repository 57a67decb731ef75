//! The longest palindrome around each letter and each gap. O(n).

use algo::prelude::*;

fn main() {
    let mut io = Io::stdio();
    let text = io.bytes();
    io.print_row(Palindromes::new(&text).lengths);
}
