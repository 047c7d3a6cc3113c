//! Lets the caller of a long computation stop it.

/// The computation was stopped at its caller's request.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Asked by every working thread, every few milliseconds or sooner, whether to go on.
pub trait Interrupt: Sync {
    /// `Err` once the work should stop, and ever after.
    fn check(&self) -> Result<(), Interrupted>;
}

/// Lets the work run to its end.
pub struct Never;

impl Interrupt for Never {
    fn check(&self) -> Result<(), Interrupted> {
        Ok(())
    }
}
