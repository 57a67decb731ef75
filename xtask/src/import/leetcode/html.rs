//! Turns a statement's HTML into the text that a reader sees.

/// Tags that start or end a line.
const BLOCKS: [&str; 8] = ["p", "pre", "div", "br", "li", "ul", "ol", "tr"];

/// How each part that a browser does not show starts, after its `<`, and ends.
const UNSEEN: [(&str, &str); 2] = [("!--", "-->"), ("style", "</style>")];

pub fn to_text(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some((before, after)) = rest.split_once('<') {
        text.push_str(before);
        rest = tag(after, &mut text).unwrap_or_else(|| {
            text.push('<');
            after
        });
    }
    // Statements indent with no-break spaces, and a few write numbers with a typographic minus.
    html_escape::decode_html_entities(&(text + rest)).replace('\u{a0}', " ").replace('−', "-")
}

/// Writes what the tag that starts `html` stands for, and gives what follows it.
fn tag<'a>(html: &'a str, text: &mut String) -> Option<&'a str> {
    for (start, end) in UNSEEN {
        if let Some((_, after)) = html.strip_prefix(start).and_then(|it| it.split_once(end)) {
            return Some(after);
        }
    }
    let name = html.trim_start_matches('/').split(|c: char| !c.is_ascii_alphanumeric()).next()?;
    let end = html.find(['<', '>']).filter(|_| name.starts_with(char::is_alphabetic))?;
    let after = html[end..].strip_prefix('>')?;
    if BLOCKS.iter().any(|block| block.eq_ignore_ascii_case(name)) {
        let starts_item = name.eq_ignore_ascii_case("li") && !html.starts_with('/');
        text.push_str(if starts_item { "\n- " } else { "\n" });
        return Some(after.trim_start_matches(['\r', '\n']));
    }
    if html.starts_with("sup") {
        text.push('^'); // or 10<sup>5</sup> would read as 105
    }
    Some(after)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn markup_goes_and_text_stays() {
        let html = "<p><b class=\"x\">a</b> &lt;b&gt; &amp;lt; 1 < 2<sup>3</sup></p>\n&#39;&#xD55C;&no; &&le;&nbsp;&minus;1";
        assert_eq!(to_text(html), "\na <b> &lt; 1 < 2^3\n'한&no; &≤ -1");
        assert_eq!(to_text("a<!-- <p> -->b<style type=x>p > b {}</style>c"), "abc");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn broken_markup_never_grows_and_escaped_text_comes_back(
            html in "([<>&#;/x한 \n]|p|sup|amp|d800|99999999999|65){0,12}",
        ) {
            prop_assert!(to_text(&html).len() <= html.len());
            prop_assert_eq!(to_text(&html.replace('&', "&amp;").replace('<', "&lt;")), html);
        }
    }
}
