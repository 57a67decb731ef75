//! HTTP: the loopback server and the client.
