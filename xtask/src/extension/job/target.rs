//! The pages that belong to a job.

use crate::site::{Address, Site};
use crate::submit::form;
use crate::workspace::Problem;

/// A problem and its form, on a site where the extension runs.
pub struct JobPages {
    site: Site,
    form: Address,
    /// The problem's name within its site, which is the same at each of its addresses.
    name: String,
    /// As in the problem's address, or empty.
    pub contest: String,
    pub task: String,
}

impl JobPages {
    pub fn of(problem: &Problem) -> Option<Self> {
        Self::at(problem.site.as_ref()?, &form::known_address(problem)?)
    }

    pub fn at(site: &Site, address: &Address) -> Option<Self> {
        let page = site.page(address)?;
        let on_its_page = || site.driver.then(|| format!("{}/", page.plain()));
        let form = Address::parse(&site.form_for(Some(address)).or_else(on_its_page)?)?;
        let field = |name| page.field(name).map(str::to_owned);
        site.has_extension_at(&form).then(|| JobPages {
            site: site.clone(),
            name: page.name(),
            contest: field("id").unwrap_or_default(),
            task: field("index").or_else(|| field("task")).unwrap_or_default(),
            form,
        })
    }

    pub fn form(&self) -> &Address {
        &self.form
    }

    pub fn is_form(&self, page: &str) -> bool {
        if self.site.driver {
            return self.is_problem(page);
        }
        self.on_site(page).is_some_and(|page| page.segments().eq(self.form.segments()))
    }

    pub fn is_problem(&self, page: &str) -> bool {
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
