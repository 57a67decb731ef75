//! The pages that belong to a job.

use super::messages::PageRole;
use crate::base::site::{Address, Site};

/// A problem and its form, on a site where the extension runs.
pub struct JobPages {
    site: Site,
    /// The page that `submit` opens.
    pub start: Address,
    /// `None` while only the problem's page can tell, as in Baekjoon's contests.
    form: Option<Address>,
    /// The problem's name within its site, which is the same at each of its addresses.
    name: String,
    /// The path of the problem's page.
    pub path: String,
    /// As in the problem's address, or empty.
    pub contest: String,
    pub task: String,
}

impl JobPages {
    /// `None` where the extension cannot fill the form of the problem at `address`.
    pub fn at(site: &Site, address: &Address) -> Option<Self> {
        let page = site.page(address)?;
        // A site with a driver, as LeetCode, has its editor on the problem's own page.
        let own_page = || site.driver.then(|| format!("{}/", page.plain()));
        let form = site.form_for(Some(address)).or_else(own_page);
        let start = Address::parse(&form.clone().unwrap_or_else(|| page.plain()))?;
        let field = |name| page.field(name).map(str::to_owned);
        site.has_extension_at(&start).then(|| JobPages {
            site: site.clone(),
            form: form.map(|_| start.clone()),
            start,
            name: page.name(),
            path: page.path(),
            contest: field("id").unwrap_or_default(),
            task: field("index").or_else(|| field("task")).unwrap_or_default(),
        })
    }

    pub fn role(&self, page: &str) -> PageRole {
        let is_at = |form: &Address| {
            self.on_site(page).is_some_and(|page| page.segments().eq(form.segments()))
        };
        match &self.form {
            None if self.is_problem(page) => PageRole::Link,
            Some(_) if self.site.driver && self.is_problem(page) => PageRole::Form,
            Some(form) if is_at(form) => PageRole::Form,
            _ => PageRole::Other,
        }
    }

    /// Takes what the problem's page links to for the form, if it is on the same site.
    pub fn learn_form(&mut self, link: &str) -> bool {
        self.form = self.on_site(link);
        self.form.is_some()
    }

    fn is_problem(&self, page: &str) -> bool {
        let name = self.on_site(page).and_then(|page| Some(self.site.page(&page)?.name()));
        name.is_some_and(|name| name.eq_ignore_ascii_case(&self.name))
    }

    /// A site may send the browser from one of its hosts to another, as from `www.acmicpc.net`.
    pub fn on_site(&self, page: &str) -> Option<Address> {
        let is_own =
            |page: &Address| page.origin.starts_with("https:") && self.site.has_extension_at(page);
        Address::parse(page).filter(is_own)
    }
}
