//! Finds the web page on which a problem is handed in.

use crate::base::site::Address;
use crate::workspace::Problem;

/// The problem's own page, as `problem.toml` gives it.
pub fn address(problem: &Problem) -> Option<Address> {
    Address::parse(problem.settings.url.as_ref()?)
}

/// The problem's page, also where only its name tells.
pub fn known_address(problem: &Problem) -> Option<Address> {
    address(problem).or_else(|| by_number(problem))
}

/// The site's form, or else the problem's own page, which holds the form or leads to it.
pub fn url(problem: &Problem) -> Option<String> {
    let address = known_address(problem);
    let form = problem.site.as_ref().and_then(|site| site.form_for(address.as_ref()));
    form.or(address.map(|address| address.to_string()))
}

/// People name Baekjoon's problems by their numbers, and a number is all that its address needs.
fn by_number(problem: &Problem) -> Option<Address> {
    problem.site.as_ref()?.page_by_number(problem.name.rsplit('/').next()?)
}
