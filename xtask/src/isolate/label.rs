//! Outputs that number their tests, as in `Case #7: 42`. Alone, that test prints `Case #1: 42`.

/// `output` with its label changed, if the first number in it is `from` and looks like a label.
pub fn renumbered(output: &str, from: usize, to: usize) -> Option<String> {
    let (before, rest) = output.split_at(output.find(|c: char| c.is_ascii_digit())?);
    let (number, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let lead = before.trim_start();
    let follows_a_word = !lead.is_empty() && lead != "-" && !lead.contains('\n');
    let is_label =
        follows_a_word || [": ", ":\n", ". ", ") "].iter().any(|it| after.starts_with(it));
    (is_label && number.parse() == Ok(from)).then(|| format!("{before}{to}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_label_is_changed() {
        let changed = |output| renumbered(output, 7, 1);
        assert_eq!(changed("Case #7: 7\n").unwrap(), "Case #1: 7\n");
        assert_eq!(changed("\nData Set 7\n7\n").unwrap(), "\nData Set 1\n7\n");
        assert_eq!(changed("7. 26\n").unwrap(), "1. 26\n");
        for output in ["7\n", "7 2\n", "-7\n", "7.5\n", "YES\n7\n", "Case #70: 7\n", ""] {
            assert_eq!(changed(output), None, "{output}");
        }
    }
}
