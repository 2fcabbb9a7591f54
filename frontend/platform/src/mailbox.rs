//! Hands messages to a handler one at a time, even if handling one sends another.

use std::cell::{Cell, RefCell};

pub struct Mailbox<M> {
    is_busy: Cell<bool>,
    waiting: RefCell<Vec<M>>,
}

impl<M> Default for Mailbox<M> {
    fn default() -> Self {
        Self { is_busy: Cell::new(false), waiting: RefCell::default() }
    }
}

impl<M> Mailbox<M> {
    /// Handles a message now, and returns the handler's answer. A message that is sent while another is
    /// being handled is handled straight after it, and has no answer.
    pub fn deliver<R>(&self, message: M, handle: impl Fn(M) -> R) -> Option<R> {
        self.waiting.borrow_mut().push(message);
        if self.is_busy.replace(true) {
            return None;
        }
        let mut first_answer = None;
        while let Some(message) = self.take_oldest() {
            first_answer.get_or_insert(handle(message));
        }
        self.is_busy.set(false);
        first_answer
    }

    fn take_oldest(&self) -> Option<M> {
        let mut waiting = self.waiting.borrow_mut();
        (!waiting.is_empty()).then(|| waiting.remove(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_sent_by_the_handler_are_handled_after_it_in_order() {
        let (mailbox, handled) = (Mailbox::default(), RefCell::new(Vec::new()));
        let handle = |message| {
            if message == 1 {
                let answers =
                    [2, 3].map(|next| mailbox.deliver(next, |_| unreachable!("it is busy")));
                assert_eq!(answers, [None::<i32>; 2]);
            }
            handled.borrow_mut().push(message);
            message * 10
        };
        assert_eq!([1, 4].map(|message| mailbox.deliver(message, handle)), [Some(10), Some(40)]);
        assert_eq!(handled.take(), [1, 2, 3, 4]);
    }
}
