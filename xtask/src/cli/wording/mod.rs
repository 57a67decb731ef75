//! The words for what the layers below report as data.

pub mod submit;
