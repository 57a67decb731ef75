//! A port that only this machine can reach.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::time::Duration;

/// The system itself accepts for a listener on this machine, at once. Windows takes two seconds to
/// say that there is none.
const PROBE_TIME: Duration = Duration::from_millis(50);

/// One port on 127.0.0.1 and, where the machine has IPv6, on ::1: `localhost` may mean either.
#[derive(Debug)]
pub struct Loopback {
    pub port: u16,
    pub(super) listeners: Vec<TcpListener>,
}

impl Loopback {
    /// Binds the first of `ports` that is free on both families. 0 stands for any.
    pub fn bind(ports: &[u16]) -> io::Result<Self> {
        // The port that IPv4 picks may happen to be taken on IPv6.
        let tries = |&port: &u16| std::iter::repeat_n(port, if port == 0 { 8 } else { 1 });
        let mut failure = ErrorKind::AddrInUse.into();
        for port in ports.iter().flat_map(tries) {
            match Self::bind_both(port) {
                Ok(bound) => return Ok(bound),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn bind_both(port: u16) -> io::Result<Self> {
        // Windows and macOS would let us bind 127.0.0.1 over a program that listens on every
        // address, as CPH does, and we would take its requests.
        let own_addresses = [Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
        if port != 0 && own_addresses.into_iter().any(|address| is_served(address, port)) {
            return Err(ErrorKind::AddrInUse.into());
        }
        let mut listeners = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port))?];
        let port = listeners[0].local_addr()?.port();
        match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
            Ok(listener) => listeners.push(listener),
            Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
            Err(_) => {}
        }
        Ok(Loopback { port, listeners })
    }
}

fn is_served(address: IpAddr, port: u16) -> bool {
    TcpStream::connect_timeout(&(address, port).into(), PROBE_TIME).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_port_is_passed_over() {
        let busy = Loopback::bind(&[0]).unwrap();
        assert_eq!(Loopback::bind(&[busy.port]).unwrap_err().kind(), ErrorKind::AddrInUse);
        let next = Loopback::bind(&[busy.port, 0]).unwrap();
        assert_ne!(next.port, busy.port);
        assert!(next.listeners.iter().all(|own| own.local_addr().unwrap().ip().is_loopback()));
    }

    #[test]
    fn a_port_that_a_program_holds_on_every_address_is_busy() {
        let other = TcpListener::bind((Ipv4Addr::UNSPECIFIED, 0)).unwrap();
        let port = other.local_addr().unwrap().port();
        assert_eq!(Loopback::bind(&[port]).unwrap_err().kind(), ErrorKind::AddrInUse);
    }
}
