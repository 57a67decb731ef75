//! Hands a solution to the browser.
