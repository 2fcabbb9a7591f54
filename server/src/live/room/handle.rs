//! The way to a room's task, and the loop that the task runs.

use std::time::Duration;

use shared::live::protocol::ToPlayer;
use shared::message::{Code, Message};
use tokio::sync::{mpsc, oneshot};

use super::task::{RoomKind, RoomTask};
use crate::clock;
use crate::live::recorder::Recorder;
use crate::store::RecordedBattle;

type Job = Box<dyn FnOnce(&mut RoomTask) + Send>;

/// Sending never waits, so a room that is storing a match holds up nobody else. Each socket's limit on
/// frames bounds what can pile up meanwhile.
#[derive(Clone)]
pub struct RoomHandle(mpsc::UnboundedSender<Job>);

impl RoomHandle {
    /// The room runs for as long as the future is polled. That gives a battle's reports, if it was stored.
    pub fn new(
        task: RoomTask,
        recorder: Recorder,
    ) -> (Self, impl Future<Output = Vec<RecordedBattle>>) {
        let (jobs, inbox) = mpsc::unbounded_channel();
        (Self(jobs), run(task.into(), inbox, recorder))
    }

    pub fn is_open(&self) -> bool {
        !self.0.is_closed()
    }

    /// Does nothing if the room has closed.
    pub fn tell(&self, job: impl FnOnce(&mut RoomTask) + Send + 'static) {
        let _ = self.0.send(Box::new(job));
    }

    /// The job is sent at once. The answer is `None` if the room has closed.
    pub fn ask<T, F>(&self, job: F) -> impl Future<Output = Option<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut RoomTask) -> T + Send + 'static,
    {
        let (reply, answer) = oneshot::channel();
        self.tell(|task| _ = reply.send(job(task)));
        async { answer.await.ok() }
    }
}

async fn run(
    mut task: Box<RoomTask>,
    mut inbox: mpsc::UnboundedReceiver<Job>,
    recorder: Recorder,
) -> Vec<RecordedBattle> {
    while task.closing.is_none() {
        let wait = Duration::from_millis(task.due_at().saturating_sub(task.now()));
        tokio::select! {
            job = inbox.recv() => match job {
                Some(job) => job(&mut task),
                None => task.stop(),
            },
            () = clock::sleep(wait) => {}
        }
        task.advance();
        if let Some(finished) = task.finished_match() {
            task.send_messages();
            let recorded = recorder.record(finished).await;
            match recorded {
                // The matchmaker sends a battle's result, so that its players are free by the time they have it.
                _ if task.kind == RoomKind::Battle => {
                    return recorded.map(|it| it.battles).unwrap_or_default();
                }
                Some(recorded) => task.publish(Some(recorded.id), &recorded.ratings),
                None => {
                    task.publish(None, &[]);
                    task.send_news();
                    task.room
                        .out
                        .tell_all(ToPlayer::Error((&Message::from(Code::MatchNotStored)).into()));
                }
            }
        }
        task.send_news();
    }
    task.close_all_sockets();
    Vec::new()
}
