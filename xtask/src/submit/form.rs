//! Finds the web page on which a problem is handed in.

use crate::base::site::Address;
use crate::workspace::Problem;

/// The problem's own page, as `problem.toml` gives it.
pub fn address(problem: &Problem) -> Option<Address> {
    Address::parse(problem.settings.url.as_ref()?)
}

/// The site's form, or else the problem's own page, which holds the form or leads to it.
pub fn url(problem: &Problem) -> Option<String> {
    let address = problem.address();
    let form = problem.site.as_ref().and_then(|site| site.form_for(address.as_ref()));
    form.or(address.map(|address| address.to_string()))
}
