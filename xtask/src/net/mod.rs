//! The little HTTP that ladle speaks.

pub mod http;
pub mod loopback;
pub mod server;
