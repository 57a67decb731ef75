//! Made-up outputs and answers, to see what a checker does with them.

/// How a decoy differs from the text that it is made of.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Decoy {
    /// `12 ab 5` becomes `12 ab 6`.
    LastChanged,
    /// `22 bb 6`
    AllChanged,
    /// `22 ab 5`
    FirstChanged,
    /// `0 aa 0`
    AllEqual,
    /// `987654321 abab 987654321`
    High,
    /// `-987654321 a -987654321`
    Low,
    /// Each value is the input's last, for problems such as "print a number that is not there".
    FromInput,
    Empty,
    /// One line that no problem asks for.
    Junk,
}

impl Decoy {
    /// The most telling first.
    pub const ALL: [Decoy; 9] = [
        Decoy::LastChanged,
        Decoy::AllChanged,
        Decoy::FirstChanged,
        Decoy::AllEqual,
        Decoy::High,
        Decoy::Low,
        Decoy::FromInput,
        Decoy::Empty,
        Decoy::Junk,
    ];

    /// Whether it has a number for each number and a word for each word, on the same lines.
    pub fn keeps_shape(self) -> bool {
        !matches!(self, Decoy::Empty | Decoy::Junk)
    }

    /// `None` where it would be `text` itself. `input_end` is the end of the input.
    pub fn of(self, text: &[u8], input_end: &str) -> Option<Vec<u8>> {
        let decoy = match self {
            Decoy::Empty => Vec::new(),
            Decoy::Junk => b"?! junk 1x\n".to_vec(),
            _ => self.with_other_values(text, input_end),
        };
        (decoy.trim_ascii() != text.trim_ascii()).then_some(decoy)
    }

    fn with_other_values(self, text: &[u8], input_end: &str) -> Vec<u8> {
        // LeetCode's lists and strings stay lists and strings.
        let is_between = |byte: &u8| byte.is_ascii_whitespace() || b"[],\"".contains(byte);
        let pieces = || text.chunk_by(|a, b| is_between(a) == is_between(b));
        let is_value = |piece: &[u8]| !is_between(&piece[0]) && piece != b"null";
        let count = pieces().filter(|piece| is_value(piece)).count();
        let mut given = input_end.as_bytes().rsplit(is_between);
        let last_given = given.find(|value| !value.is_empty());
        let (mut decoy, mut index) = (Vec::with_capacity(text.len()), 0);
        for piece in pieces() {
            if !is_value(piece) {
                decoy.extend(piece);
                continue;
            }
            index += 1;
            let value = String::from_utf8_lossy(piece);
            match self {
                Decoy::FromInput => decoy.extend(last_given.unwrap_or(piece)),
                Decoy::FirstChanged if index > 1 => decoy.extend(piece),
                Decoy::LastChanged if index < count => decoy.extend(piece),
                _ => decoy.extend(self.other_value(&value).bytes()),
            }
        }
        decoy
    }

    fn other_value(self, value: &str) -> String {
        let is_number = value.parse::<f64>().is_ok_and(f64::is_finite);
        let first = String::from_iter(value.chars().take(1));
        match (self, value) {
            (_, "true") => "false".to_owned(),
            (_, "false") => "true".to_owned(),
            (Decoy::High, "NO") => "YES".to_owned(),
            (Decoy::High, "No") => "Yes".to_owned(),
            (Decoy::AllEqual, _) if is_number => "0".to_owned(),
            (Decoy::High, _) if is_number => "987654321".to_owned(),
            (Decoy::Low, _) if is_number => "-987654321".to_owned(),
            (Decoy::AllEqual, _) => first.repeat(value.chars().count()),
            (Decoy::High, _) => value.repeat(2),
            (Decoy::Low, _) => first,
            _ => with_one_character_changed(value),
        }
    }
}

/// The first letter or digit is changed, as a tolerance could forgive the last.
fn with_one_character_changed(value: &str) -> String {
    let at = value.find(|c: char| c.is_ascii_alphanumeric()).unwrap_or(0);
    let mut rest = value[at..].chars();
    let other = match rest.next() {
        Some(last @ ('9' | 'z' | 'Z')) => char::from(last as u8 - 1),
        Some(c) if c.is_ascii_alphanumeric() => char::from(c as u8 + 1),
        Some('#') => '.',
        _ => '#',
    };
    format!("{}{other}{}", &value[..at], rest.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(text: &str) -> Vec<String> {
        let decoys =
            Decoy::ALL.into_iter().filter_map(|decoy| decoy.of(text.as_bytes(), "3\n[7,8]\n"));
        decoys.map(|bytes| String::from_utf8(bytes).unwrap()).collect()
    }

    #[test]
    fn values_change_and_the_shape_stays() {
        let expected = [
            "12 ab\n6\n",
            "22 bb\n6\n",
            "22 ab\n5\n",
            "0 aa\n0\n",
            "987654321 abab\n987654321\n",
            "-987654321 a\n-987654321\n",
            "8 8\n8\n",
        ];
        assert_eq!(all("12 ab\n5\n")[..7], expected);
        assert_eq!(all("[null,true,\"z\",-0.5]")[1], "[null,false,\"y\",-1.5]");
        assert_eq!(all("#. 가나")[1], ".. #나");
    }

    #[test]
    fn no_decoy_is_the_text_itself() {
        assert_eq!(all("\n"), ["?! junk 1x\n"]);
        assert!(!all("0\n").contains(&"0\n".to_owned()));
    }
}
