//! Finds games in text that arrives a piece at a time, and forgets the text that it has read.

use std::ops::Range;

use super::encoding::count_lines;
use super::fault::excerpt;
use super::lexer::Lexer;
use super::{Fault, Game, MAX_GAME_BYTES, MAX_TEXT_BYTES, Slip, Span, tags};

/// The faults of one game, placed in its file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Damage {
    /// The game's number, from 1.
    pub game: u64,
    /// Each with the number of its line, from 1.
    pub faults: Vec<(u64, Fault)>,
}

/// The slips of one kind in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SlipCount {
    /// Their kind.
    pub slip: Slip,
    /// How many there have been.
    pub count: u64,
    /// The line of the first, from 1.
    pub line: u64,
    /// The text of the first, cut short if it is long.
    pub token: String,
}

/// The text that has arrived and has not been dropped yet.
#[derive(Default)]
pub(super) struct Window {
    pub text: Vec<u8>,
    /// Whether no more will come.
    pub is_last: bool,
}

impl Window {
    fn after_whitespace(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_ascii_start().len()
    }

    /// Reads the game at a place, and says where its text ends and where the next begins. `None`
    /// if more text could change it, or if it is too long.
    pub fn read(&self, at: usize, game: &mut Game) -> Option<(usize, usize)> {
        let rest = &self.text[at..];
        let allowed = &rest[..rest.len().min(MAX_TEXT_BYTES)];
        let end = at + game.read(allowed);
        let is_whole = self.is_last && rest.len() <= MAX_GAME_BYTES;
        let is_sure = is_whole || game.decided_by <= allowed.len();
        is_sure.then(|| (end, self.after_whitespace(end)))
    }

    /// The next tag that starts a line and follows no other tag. It nearly always starts a game.
    pub fn likely_game(&self, mut from: usize) -> Option<usize> {
        loop {
            let tag = tags::next_start(&self.text, from, self.text.len())?;
            let before = &self.text[..tag];
            let starts_line = matches!(before, [.., b'\n' | b'\r'] | [.., 0xEF, 0xBB, 0xBF]);
            if starts_line && !before.trim_ascii_end().ends_with(b"]") {
                return Some(tag);
            }
            from = tag + 1;
        }
    }
}

/// Reads games one after another, in memory that does not grow with their number.
#[derive(Default)]
pub struct Stream {
    pub(super) window: Window,
    /// Where the next game starts.
    pub(super) at: usize,
    /// How many games have been read.
    pub(super) games: u64,
    /// A place in the window, and how many lines have ended before it.
    counted: (usize, u64),
    /// How much unread text to wait for. Doubling it keeps a long game from being begun too often.
    wanted: usize,
    /// Whether the rest of a game that is too long is still to be passed over.
    is_discarding: bool,
    ends_abruptly: bool,
    slips: Vec<SlipCount>,
}

impl Stream {
    /// Adds the next piece of the text, which may end anywhere. An empty one ends the text.
    pub fn feed(&mut self, piece: &[u8]) {
        // A line end or a tag is told by its neighbours, so a little that has been read stays.
        let spent = self.at.saturating_sub(Lexer::GLANCE);
        if spent > self.counted.0 {
            self.line_at(spent);
        }
        self.window.text.drain(..spent);
        self.window.text.extend_from_slice(piece);
        self.window.is_last = piece.is_empty();
        self.at -= spent;
        self.counted.0 -= spent;
    }

    /// Starts on another file, once the last has been read. Only the count of games carries on.
    pub fn next_file(&mut self) {
        *self = Self { games: self.games, ..Self::default() };
    }

    /// How many games have been read, from all files.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// What has been read past in this file so far, in the order in which the kinds first came.
    pub fn slips(&self) -> &[SlipCount] {
        &self.slips
    }

    /// Counts the slips of a text that starts at `start`, which is not before any game placed.
    #[cold]
    pub(super) fn count_slips(&mut self, start: usize, slips: &[(Slip, Span)]) {
        let (text, (from, lines)) = (&self.window.text, self.counted);
        for &(slip, span) in slips {
            if let Some(counted) = self.slips.iter_mut().find(|counted| counted.slip == slip) {
                counted.count += 1;
            } else {
                let line = lines + count_lines(text, from, start + span.start as usize) + 1;
                let token = excerpt(span.of(&text[start..]));
                self.slips.push(SlipCount { slip, count: 1, line, token });
            }
        }
    }

    /// Whether the last game read has a result in its tags, but its moves stop without one.
    pub fn ends_abruptly(&self) -> bool {
        self.ends_abruptly
    }

    /// Reads the next game, and returns its text and its damage. `None` if more text is needed, or
    /// if there is no more.
    ///
    /// [`Game::parse`] gives the same game from that text. In the rare case that what follows
    /// an untidy game has decided how it is read, the text runs on as far as was looked.
    pub fn read(&mut self, game: &mut Game) -> Option<(&[u8], Option<Damage>)> {
        let place = self.advance(game)?;
        let damage = self.damage(self.games, place.start, &game.faults);
        let rest = &self.window.text[place.start..];
        let stands_alone = game.is_tidy() || game.reads_as(&Game::parse(&rest[..place.len()]));
        let length = if stands_alone { place.len() } else { place.len().max(game.decided_by) };
        Some((&rest[..length.min(rest.len())], damage))
    }

    /// Reads the next game, and says where in the window it is.
    pub(super) fn advance(&mut self, game: &mut Game) -> Option<Range<usize>> {
        loop {
            if self.is_discarding {
                self.discard()?;
            }
            let start = self.window.after_whitespace(self.at);
            let unread = self.window.text.len() - start;
            self.at = start;
            if unread == 0 || unread < self.wanted && !self.window.is_last {
                return None;
            }
            self.wanted = 0;
            let end;
            (end, self.at) = match self.window.read(start, game) {
                Some(ends) => ends,
                None if self.window.is_last || unread >= MAX_TEXT_BYTES => {
                    self.refuse_for_length(start, game)
                }
                None => {
                    self.wanted = (2 * unread).min(MAX_TEXT_BYTES);
                    return None;
                }
            };
            if !game.slips.is_empty() {
                self.count_slips(start, &game.slips);
            }
            if !game.is_blank() {
                self.games += 1;
                self.ends_abruptly = game.stops_abruptly(&self.window.text[start..end]);
                return Some(start..end);
            }
        }
    }

    /// Passes over games that were read elsewhere, if they are the next. Says whether they were.
    pub(super) fn skip(&mut self, stretch: Range<usize>, games: u64, ends_abruptly: bool) -> bool {
        let is_next = stretch.start == self.at && games > 0;
        if is_next {
            (self.at, self.wanted, self.is_discarding) = (stretch.end, 0, false);
            (self.games, self.ends_abruptly) = (self.games + games, ends_abruptly);
        }
        is_next
    }

    /// Keeps only the tags of a game that is too long.
    #[cold]
    fn refuse_for_length(&mut self, start: usize, game: &mut Game) -> (usize, usize) {
        let text = &self.window.text[start..start + MAX_GAME_BYTES];
        let last_tag = game.tags.iter().rfind(|tag| (tag.value.end as usize) < MAX_GAME_BYTES - 2);
        let length = last_tag.map_or(0, |tag| tag.value.end as usize + 2);
        game.read(&text[..length]);
        game.decided_by = length;
        let reason = format!("a game may have at most {} MiB of text", MAX_GAME_BYTES >> 20);
        let first_word = text.iter().take(20).take_while(|byte| byte.is_ascii_graphic()).count();
        game.faults = vec![Fault::new(text, Span::new(0, first_word), 0, reason)];
        self.is_discarding = true;
        (start + length, start + MAX_GAME_BYTES - Lexer::GLANCE)
    }

    #[cold]
    fn discard(&mut self) -> Option<()> {
        let found = self.window.likely_game(self.at);
        let undecided = if self.window.is_last { 0 } else { Lexer::GLANCE };
        self.at = found.unwrap_or(self.at.max(self.window.text.len().saturating_sub(undecided)));
        self.is_discarding = found.is_none();
        found.map(drop)
    }

    /// The number of the line at a place, which is not before the last place asked about.
    fn line_at(&mut self, at: usize) -> u64 {
        let (from, lines) = self.counted;
        self.counted = (at, lines + count_lines(&self.window.text, from, at));
        self.counted.1 + 1
    }

    /// Places the faults of the game with this number, which starts at `start`.
    pub(super) fn damage(&mut self, game: u64, start: usize, faults: &[Fault]) -> Option<Damage> {
        let place = |fault: &Fault| (self.line_at(start + fault.at), fault.clone());
        (!faults.is_empty()).then(|| Damage { game, faults: faults.iter().map(place).collect() })
    }
}
