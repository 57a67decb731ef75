//! Starts a problem, from a name, an address or a download.
