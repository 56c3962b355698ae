//! Tests many *mutants*, the edited versions of a solution, in parallel. What has been learnt is
//! kept even if the work is interrupted.

use std::sync::OnceLock;

use super::building::Mutant;
use crate::error::Result;
use crate::judge::{Session, Worker};

pub struct Screened<'a, T> {
    pub mutant: Mutant<'a>,
    pub outcome: T,
}

/// Tests the `waiting` mutants in order, for as long as `goes_on` holds. Each that was tested is
/// moved to `screened`.
pub fn screen<'a, T: Send + Sync>(
    session: &Session,
    waiting: &mut Vec<Mutant<'a>>,
    screened: &mut Vec<Screened<'a, T>>,
    goes_on: impl Fn() -> bool + Sync,
    test: impl Fn(&mut Worker, &Mutant<'a>) -> Result<T> + Sync,
) -> Result<()> {
    let outcomes: Vec<OnceLock<T>> = waiting.iter().map(|_| OnceLock::new()).collect();
    let ending = session.for_each_parallel(waiting.len(), &|worker, index| {
        session.cancel.check()?;
        let outcome = test(worker, &waiting[index])?;
        outcomes[index].get_or_init(|| outcome);
        Ok(goes_on())
    });
    for (mutant, outcome) in std::mem::take(waiting).into_iter().zip(outcomes) {
        match outcome.into_inner() {
            Some(outcome) => screened.push(Screened { mutant, outcome }),
            None => waiting.push(mutant),
        }
    }
    ending
}
