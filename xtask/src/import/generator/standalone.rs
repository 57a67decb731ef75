//! Stands in for `algo` in a workspace that has none, with just the methods that a generator calls.

/// Each is cut at its blank lines, so no method in them has one.
const RANDOM: &str = include_str!("../starters/random.rs");
const IO: &str = include_str!("../starters/io.rs");

/// `generator`, and after it the `Random` and the `Io` that it uses.
pub fn completed(generator: &str) -> String {
    let mut text = generator.replace("\r\n", "\n");
    for (start, stand_in) in [("Random::", RANDOM), ("Io::", IO)] {
        if generator.contains(start) {
            text = format!("{text}\n{}", trimmed(&stand_in.replace("\r\n", "\n"), generator));
        }
    }
    text
}

/// `stand_in` ends in an `impl`, whose first method is always needed.
fn trimmed(stand_in: &str, generator: &str) -> String {
    let parts = stand_in.trim_end().trim_end_matches('}').trim_end().split("\n\n");
    let mut parts = Vec::from_iter(parts.map(|part| (part, false)));
    let mut callers = generator.to_owned();
    // A method calls only those above it.
    for (part, is_needed) in parts.iter_mut().rev() {
        *is_needed = method_name(part).is_none_or(|name| {
            ["(", "::<"].iter().any(|after| callers.contains(&format!(".{name}{after}")))
        });
        if *is_needed {
            callers += part;
        }
    }
    let needed = parts.into_iter().filter_map(|(part, is_needed)| is_needed.then_some(part));
    format!("{}\n}}\n", Vec::from_iter(needed).join("\n\n"))
}

fn method_name(part: &str) -> Option<&str> {
    part.strip_prefix("    fn ")?.split(['(', '<']).next()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_methods_that_are_called_are_added() {
        let text = completed("fn main() { Random::from_args().0.string(3, \"ab\"); }\n");
        let methods = Vec::from_iter(text.lines().filter_map(method_name));
        assert_eq!(methods, ["from_args", "next_u64", "range", "pick", "string"]);
        assert!(syn::parse_file(&text).is_ok() && !text.contains("Io"), "{text}");
    }

    #[test]
    fn no_method_calls_one_below_it() {
        for stand_in in [RANDOM, IO] {
            for name in stand_in.lines().filter_map(method_name) {
                let above = stand_in.split(&format!("fn {name}")).next().unwrap();
                assert!(!above.contains(&format!("self.{name}(")), "{name}");
            }
        }
    }
}
