//! The signals that stop the server.

use std::io;
use std::time::Duration;

use tokio_util::sync::CancellationToken;

/// How long stopping may take on this operating system, before the process would be killed.
pub fn time_to_stop(system: &str) -> Duration {
    // Windows waits five seconds after a console is closed, and Docker waits ten.
    Duration::from_secs(if system == "windows" { 4 } else { 8 })
}

/// Gives a token that Ctrl+C, a service manager or closing the window cancels.
pub fn listen() -> io::Result<CancellationToken> {
    let stop = CancellationToken::new();
    macro_rules! on {
        ($($signal:expr),*) => {$({
            let (mut signal, stop) = ($signal?, stop.clone());
            tokio::spawn(async move { signal.recv().await.inspect(|()| stop.cancel()) });
        })*};
    }
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        on!(signal(SignalKind::interrupt()), signal(SignalKind::terminate()));
        // Without a terminal, handling this signal would defeat `nohup`.
        if io::IsTerminal::is_terminal(&io::stdout()) {
            on!(signal(SignalKind::hangup()));
        }
    }
    #[cfg(windows)]
    {
        use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};
        on!(ctrl_c(), ctrl_close(), ctrl_shutdown());
    }
    Ok(stop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stopping_ends_before_windows_or_docker_would_kill_the_process() {
        assert!(time_to_stop("windows") < Duration::from_secs(5));
        assert!(time_to_stop("linux") < Duration::from_secs(10));
    }
}
