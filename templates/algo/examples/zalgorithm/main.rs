//! How much of the text's start each suffix repeats, worked out from the prefix function. O(n).

use algo::prelude::*;

fn repeats(text: &[u8]) -> Vec<usize> {
    let mut lengths = vec![0; text.len()];
    // The longest border that ends somewhere repeats the start.
    for (last, border) in prefix_function(text).into_iter().enumerate() {
        if border > 0 {
            lengths[last + 1 - border] = border;
        }
    }
    // A place inside such a repeat is like the same place at the start, as far as the repeat goes.
    let (mut start, mut end) = (0, 0);
    for at in 1..text.len() {
        if at + lengths[at] > end {
            (start, end) = (at, at + lengths[at]);
        } else {
            lengths[at] = lengths[at - start].min(end - at);
        }
    }
    lengths[0] = text.len();
    lengths
}

fn main() {
    let mut io = Io::stdio();
    let text = io.bytes();
    io.print_row(repeats(&text));
}
