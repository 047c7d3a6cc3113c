//! The rule sets.

/// Which laws a game is played under.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Rules {
    /// The FIDE laws.
    #[default]
    Standard,
    /// The FIDE laws with Chess960 castling.
    Chess960,
    /// The assignment's text, literally: no en passant, its own castling, no draw but stalemate.
    Exam,
}

impl Rules {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Standard, Self::Chess960, Self::Exam];

    /// The name that users give.
    pub fn name(self) -> &'static str {
        ["standard", "chess960", "exam"][self as usize]
    }
}
