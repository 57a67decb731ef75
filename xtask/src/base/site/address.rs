//! The address of a web page, taken apart.

use std::fmt;

/// An `http` or `https` address that is safe to hand to a browser. Its fragment is kept last.
#[derive(Debug, Clone, PartialEq)]
pub struct Address {
    /// The scheme, the host and the port, such as `https://codeforces.com`.
    pub origin: String,
    /// In lower case, with no port.
    pub host: String,
    /// From the first `/` on, with the query and the fragment.
    tail: String,
}

impl Address {
    /// Reads an address. Some browsers copy it without its scheme, so that may be missing.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let stated = text.split_once("://").filter(|(scheme, _)| !scheme.contains('/'));
        let (scheme, rest) = stated.unwrap_or(("https", text));
        let scheme = scheme.to_ascii_lowercase();
        let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let authority = authority.to_lowercase();
        let (host, port) = authority.split_once(':').unwrap_or((&authority, "0"));
        let sound = matches!(&*scheme, "http" | "https")
            && is_host(host)
            && port.parse::<u16>().is_ok()
            && (stated.is_some() || host.contains('.') && tail.starts_with('/'))
            && !tail.contains(char::is_control);
        sound.then(|| Address {
            origin: format!("{scheme}://{authority}"),
            host: host.to_owned(),
            tail: tail.replace(' ', "%20").replace('"', "%22").replace('\\', "%5C"),
        })
    }

    /// The parts of the path.
    pub fn segments(&self) -> impl Iterator<Item = &str> {
        let path = self.tail.split(['?', '#']).next().unwrap_or_default();
        path.split('/').filter(|segment| !segment.is_empty())
    }

    /// What tells this page from others of its host: the path, and the values of the query and of
    /// the fragment, less those that only choose a language or trace a visit.
    pub fn particulars(&self) -> Vec<&str> {
        let after_path = self.tail.split_once(['?', '#']).map_or("", |(_, after)| after);
        let values = after_path.split(['&', '#']).filter_map(|pair| {
            let (key, value) = pair.split_once('=').unwrap_or(("", pair));
            let incidental = matches!(key, "locale" | "lang" | "hl") || key.starts_with("utm_");
            (!incidental && !value.is_empty()).then_some(value)
        });
        self.segments().filter(|segment| !segment.starts_with("index.")).chain(values).collect()
    }

    /// The host as people name it.
    pub fn domain(&self) -> &str {
        self.host.strip_prefix("www.").unwrap_or(&self.host)
    }

    /// Whether the host is `domain`, or lies below it.
    pub fn is_within(&self, domain: &str) -> bool {
        self.host.strip_suffix(domain).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    }
}

fn is_host(text: &str) -> bool {
    let is_label = |label: &str| {
        !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    };
    text.split('.').all(is_label)
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.origin, self.tail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scheme_may_be_missing() {
        let address = Address::parse(" WWW.acmicpc.net/problem/1008 ").unwrap();
        assert_eq!(address.to_string(), "https://www.acmicpc.net/problem/1008");
        assert!(address.is_within("acmicpc.net") && !address.is_within("icpc.net"));
    }

    #[test]
    fn only_web_pages_are_addresses() {
        for text in [
            "soup",
            "codeforces/1543c",
            "../a.b/c",
            "a.rs",
            "file:///a.b/c",
            r"C:\cp\a.cpp",
            "https://",
            "https://codeforces.com:x@example.com/",
            r"https://example.com\.codeforces.com/",
            "https://example.com/a\nb",
        ] {
            assert_eq!(Address::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_language_is_no_particular() {
        let address = Address::parse("http://a.org/index.php?page=view&lang=ko&cpid=552").unwrap();
        assert_eq!(address.particulars(), ["view", "552"]);
    }
}
