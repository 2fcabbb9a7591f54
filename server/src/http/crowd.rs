//! Bounding how many connections may be in a state that takes much memory.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio_util::sync::CancellationToken;

/// When it is full, a newcomer pushes out whoever has been there longest. So a flood of stalled requests shuts out
/// only its own. Clones are the same crowd.
#[derive(Clone)]
pub struct Crowd {
    most: usize,
    members: Arc<Mutex<Members>>,
}

/// How many have ever joined, and those who are there now, by the order in which they did.
type Members = (u64, BTreeMap<u64, CancellationToken>);

/// Dropping it leaves the crowd.
pub struct Place(Crowd, u64);

impl Crowd {
    pub fn of_at_most(most: usize) -> Self {
        Self { most, members: Arc::default() }
    }

    /// The token is cancelled if its owner is pushed out.
    pub fn join(&self, pushed_out: &CancellationToken) -> Place {
        let (joined, members) = &mut *self.lock();
        *joined += 1;
        members.insert(*joined, pushed_out.clone());
        if members.len() > self.most
            && let Some((_, oldest)) = members.pop_first()
        {
            oldest.cancel();
        }
        Place(self.clone(), *joined)
    }

    fn lock(&self) -> MutexGuard<'_, Members> {
        self.members.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.lock().1.remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_makes_way_and_one_who_leaves_frees_a_place() {
        let (crowd, tokens) = (Crowd::of_at_most(2), [(); 4].map(|()| CancellationToken::new()));
        let mut places = Vec::from_iter(tokens[..3].iter().map(|it| crowd.join(it)));
        places.pop();
        places.push(crowd.join(&tokens[3]));
        assert_eq!(tokens.map(|it| it.is_cancelled()), [true, false, false, false]);
    }
}
