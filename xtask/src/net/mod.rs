//! The little HTTP that ladle speaks.

pub mod companion;
pub mod http;
pub mod leetcode;
pub mod local_client;
pub mod loopback;
pub mod server;
