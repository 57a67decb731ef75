//! Says which records are those of a problem as it is now.
//!
//! A name does not tell: `a.rs` may be used again in each contest, and a folder may be renamed. So a
//! record must also be for the problem's page.

use std::path::{Path, PathBuf};

use crate::base::saved::history::{Record, composed};
use crate::base::site::{Address, Sites};
use crate::workspace::{Problem, Workspace};

/// The records that may be some problem's: those that were sent, and not removed with theirs.
pub struct Submissions<'h> {
    workspace: &'h Workspace,
    all: Vec<Candidate<'h>>,
}

struct Candidate<'h> {
    record: &'h Record,
    solution: PathBuf,
    page: Option<PageId>,
}

/// The same for all addresses of one problem, as on a mirror or in another language.
#[derive(Debug, Clone, PartialEq)]
struct PageId(String);

impl PageId {
    fn of(address: &Address, sites: &Sites) -> Self {
        let site = sites.at(&address.origin);
        let known = site.and_then(|site| Some((&site.name, site.page(address)?.name())));
        PageId(match known {
            Some((site, name)) => format!("{site} {}", name.to_lowercase()),
            None => format!("{} {:?}", address.domain(), address.particulars()),
        })
    }
}

impl<'h> Submissions<'h> {
    pub fn new(workspace: &'h Workspace, records: &'h [Record]) -> Self {
        let candidate = |record: &'h Record| {
            let address = record.facts.url.as_deref().and_then(Address::parse);
            let page = address.map(|address| PageId::of(&address, &workspace.sites));
            Candidate { record, solution: composed(&record.solution), page }
        };
        let sent = records.iter().filter(|it| !it.is_removed && !it.is_unclaimed);
        Submissions { workspace, all: sent.map(candidate).collect() }
    }

    /// The oldest first.
    pub fn of(&self, problem: &Problem) -> Vec<&'h Record> {
        let entry = composed(&real_path(self.workspace, &problem.entry));
        let own_page = self.page_of(problem);
        let is_own = |Candidate { record, solution, page }: &&Candidate| {
            // `solutions/p/fast.rs` is a solution of `p` too.
            let is_beside =
                || record.facts.name == problem.name && solution.parent() == entry.parent();
            let is_here = *solution == entry || is_beside();
            match (page, &own_page) {
                (Some(page), Some(own)) => {
                    page == own && (is_here || !self.is_at(own, &record.solution))
                }
                (Some(_), None) => is_here && *page == self.page_on_site_of(record, problem),
                // With no page there was no verdict either.
                (None, _) => is_here,
            }
        };
        self.all.iter().filter(is_own).map(|it| it.record).collect()
    }

    /// Whether `solution` is still a solution for this page. If not, it has moved or is gone.
    fn is_at(&self, page: &PageId, solution: &Path) -> bool {
        let has_page = |problem| self.page_of(&problem).as_ref() == Some(page);
        solution.exists() && self.workspace.open(solution).map_or(true, has_page)
    }

    fn page_of(&self, problem: &Problem) -> Option<PageId> {
        Some(PageId::of(&problem.address()?, &self.workspace.sites))
    }

    /// A problem called `1008` that names no site has a page once it is handed in `--for boj`.
    fn page_on_site_of(&self, record: &Record, problem: &Problem) -> Option<PageId> {
        let (sites, mut moved) = (&self.workspace.sites, problem.clone());
        moved.move_to(sites.named(record.facts.site.as_ref()?).ok()?, sites);
        self.page_of(&moved)
    }
}

/// A file outside the workspace has one path, by whichever link its folder was reached.
pub fn real_path(workspace: &Workspace, file: &Path) -> PathBuf {
    let resolved = || Some(dunce::canonicalize(file.parent()?).ok()?.join(file.file_name()?));
    if file.starts_with(&workspace.root) {
        return file.to_owned();
    }
    resolved().unwrap_or_else(|| file.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::settings::Config;

    #[test]
    fn a_page_is_the_same_under_all_its_addresses() {
        let sites = Sites::new(&Config::default());
        let page = |url| PageId::of(&Address::parse(url).unwrap(), &sites);
        let own = page("https://codeforces.com/contest/1543/problem/C");
        assert_eq!(own, page("http://codeforces.net/problemset/problem/1543/c?locale=ru"));
        assert_ne!(own, page("https://codeforces.com/contest/1543/problem/D"));
        assert_ne!(page("https://oj.test/show?id=1"), page("https://oj.test/show?id=2"));
    }
}
