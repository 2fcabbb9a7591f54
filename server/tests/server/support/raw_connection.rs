//! A connection that a test writes HTTP to by hand, to send it slowly, oddly or not at all.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::Client;

pub struct RawConnection(pub BufReader<TcpStream>);

impl Client {
    pub fn raw(&self) -> RawConnection {
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_mins(2))).unwrap();
        RawConnection(BufReader::new(stream))
    }

    /// Sends a request's head, with more header lines.
    pub fn begin(&self, route: &str, more: &str) -> RawConnection {
        let own =
            String::from_iter(self.headers.iter().map(|(name, it)| format!("{name}: {it}\r\n")));
        let mut raw = self.raw();
        raw.send(format!("{route} HTTP/1.1\r\nhost: a\r\n{own}{more}\r\n"));
        raw
    }

    /// Announces a body, and waits until the server is ready for it.
    pub fn announce(&self, route: &str, bytes: usize) -> RawConnection {
        let mut raw =
            self.begin(route, &format!("content-length: {bytes}\r\nexpect: 100-continue\r\n"));
        assert_eq!(raw.status(), Some(100));
        raw
    }
}

impl RawConnection {
    /// Returns whether the connection took it.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.0.get_mut().write_all(bytes.as_ref()).is_ok()
    }

    /// Reads a reply's head. There is none if the connection is closed first.
    pub fn status(&mut self) -> Option<u16> {
        let head = self.0.by_ref().lines().map_while(Result::ok).take_while(|it| !it.is_empty());
        Vec::from_iter(head).first()?.split(' ').nth(1)?.parse().ok()
    }

    /// All that comes until the server closes the connection, which it must.
    pub fn rest(&mut self) -> String {
        let mut rest = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut rest) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        String::from_utf8_lossy(&rest).into()
    }
}
