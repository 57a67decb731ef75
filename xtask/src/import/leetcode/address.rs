//! Tells which of LeetCode's problems an address means.

use anyhow::{Context, Result};

use crate::base::site::{Address, Api, Sites};

pub struct QuestionAddress {
    /// The problem's own page, with no tab such as `description/`.
    pub url: String,
    /// Such as `two-sum`.
    pub slug: String,
}

impl QuestionAddress {
    pub fn of(sites: &Sites, address: &Address) -> Result<Self> {
        let site = sites.at(&address.origin).filter(|site| site.has_api(Api::LeetcodeQuestions));
        let site = site.with_context(|| {
            format!(
                "only LeetCode's pages can be fetched. Run `listen` and click ladle's extension or \
                 Competitive Companion on the page, or use `new {address}` and then `add` for each \
                 sample"
            )
        })?;
        let page = site.page(address);
        let page = page.with_context(|| format!("{address} is not the page of one problem"))?;
        let url = format!("{}/", page.plain());
        Ok(QuestionAddress { url, slug: page.field("slug").unwrap_or_default().to_owned() })
    }
}
