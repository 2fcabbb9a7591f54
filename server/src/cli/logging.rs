//! The server's log, on standard error: text for a person, and JSON lines for anything else.

use std::io::{IsTerminal, stderr};

use clap::Args;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Past this many waiting lines, new ones are dropped. A Windows console blocks output while text
/// in it is selected.
const WAITING_LINES: usize = 10_000;

#[derive(Args)]
#[group(id = "logging")]
pub struct Options {
    /// error, warn, info (each API request), debug (each file too) or trace (each SQL statement too) [default: warn on a terminal, or else info]
    #[arg(long, env = "RECESS_LOG", value_name = "LEVEL")]
    log: Option<LevelFilter>,
}

impl Options {
    /// Dropping the guard writes what is waiting.
    pub fn start(&self) -> WorkerGuard {
        let is_watched = stderr().is_terminal();
        let usual = if is_watched { LevelFilter::WARN } else { LevelFilter::INFO };
        // Libraries stay silent, since what they log may include what people sent.
        let level = self.log.unwrap_or(usual);

        let ours = Targets::new().with_target("recess", level);
        let writer = NonBlockingBuilder::default().buffered_lines_limit(WAITING_LINES);
        let (writer, guard) = writer.finish(stderr());
        let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
        let lines = match is_watched {
            true => lines.boxed(),
            false => lines.json().flatten_event(true).with_span_list(false).boxed(),
        };
        tracing_subscriber::registry().with(lines).with(ours).init();
        guard
    }
}
