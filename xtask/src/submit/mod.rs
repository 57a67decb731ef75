//! Hands a solution in. The browser does the submitting: ladle holds no password or cookie.

pub mod clipboard;
pub mod codeforces;
pub mod cph;
pub mod desk;
pub mod form;
pub mod launch;
