//! Being asked to stop.

use std::io;

use tokio_util::sync::CancellationToken;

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
        // Elsewhere this would undo `nohup`.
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
