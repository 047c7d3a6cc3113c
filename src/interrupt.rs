//! Lets the caller of a long computation stop it.

/// The computation was stopped at its caller's request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Asked by every working thread, every few milliseconds or sooner, whether to go on.
pub trait Interrupt: Sync {
    /// `Err` once the work should stop, and ever after.
    fn check(&self) -> Result<(), Interrupted>;

    /// [`check`](Self::check), for a loop whose steps are too short to ask at each.
    #[inline(always)]
    fn check_at(&self, step: usize) -> Result<(), Interrupted> {
        if step.is_multiple_of(1024) { self.check() } else { Ok(()) }
    }

    /// Hears what share of the work is done, from 0 to 1.
    fn report(&self, _share: f64) {}
}

/// Lets the work run to its end.
pub struct Never;

impl Interrupt for Never {
    fn check(&self) -> Result<(), Interrupted> {
        Ok(())
    }
}
