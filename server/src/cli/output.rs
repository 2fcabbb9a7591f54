//! Printing to standard output.

use std::io::{self, Write};

use anyhow::Result;

/// Writes to standard output. A closed pipe, as with `| head`, is not an error.
pub fn print(output: impl AsRef<[u8]>) -> Result<()> {
    match io::stdout().write_all(output.as_ref()).and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
