//! Keeps a test's WebSocket open however long the test takes.
//!
//! The server closes a socket that answers no ping. A browser always answers, but a test does so only
//! while it is reading, so a thread sends pongs unasked.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

const EVERY: Duration = Duration::from_secs(3);
/// An empty pong, with a mask of zeroes.
const PONG: [u8; 6] = [0x8a, 0x80, 0, 0, 0, 0];

pub struct PulsingStream {
    reader: TcpStream,
    /// Locked for each whole write, so that no pong lands inside another frame.
    writer: Arc<Mutex<TcpStream>>,
    /// Dropping it ends the thread.
    pulse: Option<Sender<()>>,
}

impl PulsingStream {
    pub fn new(stream: TcpStream) -> Self {
        let writer = Arc::new(Mutex::new(stream.try_clone().unwrap()));
        Self { reader: stream, writer, pulse: None }
    }

    /// Call it once the handshake is over.
    pub fn start_pulse(&mut self) {
        let ((pulse, stopped), writer) = (mpsc::channel(), Arc::downgrade(&self.writer));
        self.pulse = Some(pulse);
        thread::spawn(move || {
            while stopped.recv_timeout(EVERY) == Err(RecvTimeoutError::Timeout) {
                let _ = writer.upgrade().map(|it| it.lock().unwrap().write_all(&PONG));
            }
        });
    }

    pub fn stop_pulse(&mut self) {
        self.pulse = None;
    }
}

impl Read for PulsingStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Write for PulsingStream {
    /// It never fails, so that what the server sent before it closed can still be read.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let _ = self.writer.lock().unwrap().write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
