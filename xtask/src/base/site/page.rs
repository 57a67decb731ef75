//! Recognises a problem's page, and from it the problem's name and its submit form.

use super::address::Address;
use crate::base::settings::PageRule;

/// An address that fits one of its site's rules.
#[derive(Debug, Clone)]
pub struct Page<'a> {
    rule: &'a PageRule,
    origin: &'a str,
    fields: Vec<(&'a str, String)>,
}

impl<'a> Page<'a> {
    /// The path may go on past the rule's, as in LeetCode's `/problems/two-sum/description/`.
    pub(super) fn fitting(rule: &'a PageRule, address: &'a Address) -> Option<Self> {
        let mut segments = address.segments();
        let mut fields = Vec::new();
        for wanted in rule.path.split('/').filter(|part| !part.is_empty()) {
            let found = segments.next()?;
            match PageRule::field_name(wanted) {
                // A form offers `C`, although the page also answers to `c`.
                Some("index") => fields.push(("index", found.to_uppercase())),
                Some(name) => fields.push((name, found.to_owned())),
                None if wanted == found => {}
                None => return None,
            }
        }
        Some(Page { rule, origin: &address.origin, fields })
    }

    /// What stands in the address where the rule has `{name}`.
    pub fn field(&self, name: &str) -> Option<&str> {
        self.fields.iter().find(|(own, _)| *own == name).map(|(_, value)| value.as_str())
    }

    /// The problem's name within its site, before it is made fit for a folder.
    pub fn name(&self) -> String {
        let Some(template) = &self.rule.name else {
            let values: Vec<&str> = self.fields.iter().map(|(_, value)| value.as_str()).collect();
            return values.join("-");
        };
        // Problem 01 of contest 921 must not read as problem 1 of contest 9210.
        let is_number = |index: &str| index.starts_with(|c: char| c.is_ascii_digit());
        if self.field("index").is_some_and(is_number) {
            return self.filled(&template.replace("}{", "}-{"));
        }
        self.filled(template)
    }

    /// The page's address with nothing after the part that names the problem.
    pub fn plain(&self) -> String {
        format!("{}{}", self.origin, self.path())
    }

    /// The path of [`Page::plain`].
    pub fn path(&self) -> String {
        self.filled(&self.rule.path)
    }

    pub(super) fn form(&self) -> Option<String> {
        let form = self.filled(self.rule.form.as_ref()?);
        Some(if form.starts_with('/') { format!("{}{form}", self.origin) } else { form })
    }

    fn filled(&self, template: &str) -> String {
        let pieces = template.split(['{', '}']).enumerate();
        pieces
            .map(|(at, piece)| if at % 2 == 1 { self.field(piece).unwrap_or(piece) } else { piece })
            .collect()
    }
}
