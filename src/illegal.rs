//! The refusal of a move, in any game.

use crate::text::quoted;

/// A move that cannot be made. It is boxed, so that a move's `Result` stays small.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.message)]
pub struct IllegalMove(Box<Refusal>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Refusal {
    attempt: Option<String>,
    reason: String,
    message: String,
}

impl IllegalMove {
    /// The refusal of the move that is written as `attempt`.
    pub fn new(attempt: &str, reason: impl Into<String>) -> Self {
        let reason = reason.into();
        let message = format!("{} cannot be played: {reason}", quoted(attempt));
        Self(Box::new(Refusal { attempt: Some(attempt.to_owned()), reason, message }))
    }

    /// The same, where the reason is what the move is or does, such as "is not a move".
    pub fn that(attempt: &str, predicate: &str) -> Self {
        let mut refusal = Self::new(attempt, format!("it {predicate}"));
        refusal.0.message = format!("{} {predicate}", quoted(attempt));
        refusal
    }

    /// A refusal that is not about any one move.
    pub fn because(reason: impl Into<String>) -> Self {
        let reason = reason.into();
        Self(Box::new(Refusal { attempt: None, message: reason.clone(), reason }))
    }

    /// The same refusal, with a message that starts by saying where it happened.
    pub fn within(mut self, context: impl std::fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message);
        self
    }

    /// The move as it was written.
    pub fn attempt(&self) -> Option<&str> {
        self.0.attempt.as_deref()
    }

    /// Why it cannot be made.
    pub fn reason(&self) -> &str {
        &self.0.reason
    }
}
