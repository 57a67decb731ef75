//! The little HTTP that ladle speaks.

pub mod http;
