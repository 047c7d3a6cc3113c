//! What must hold of any text at all. The fuzz targets and the tests in `mutation` panic through these.

use super::{Damage, Game, Line, Note, Stream, write};
use crate::chess::{EnPassant, Notation, Position, Rules};

/// Positions with castling, promotions, en passant and pins.
pub const FENS: [&str; 4] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "rnbqkbnr/ppp1p1pp/8/3pPp2/8/8/PPPP1PPP/RNBQKBNR w KQkq f6 0 3",
    "1rk1r3/1P4P1/8/8/2pP4/8/6p1/1RK3R1 b GBeb d3 99 4294967295",
    "8/8/8/K2pP2r/8/8/8/7k w - d6",
];

/// A FEN is refused, or else it is playable and is written back.
pub fn check_fen(fen: &str, rules: Rules) {
    let Ok(position) = Position::from_fen(fen, rules).map_err(|error| error.to_string()) else {
        return;
    };
    for next in
        position.legal_moves().iter().map(|&m| position.after_unchecked(m)).chain([position])
    {
        let written = next.fen(EnPassant::Always);
        assert_eq!(Position::from_fen(written.as_str(), rules), Ok(next), "{fen:?}");
    }
}

/// A move is refused, or else it is legal, goes where it says and is written back.
///
/// Returns the position after it.
pub fn check_move(position: &Position, text: &str) -> Option<Position> {
    let mut played = *position;
    assert_eq!(text.play_in(&mut played), text.find_in(position), "{text:?}");
    let found = text.resolve(position).ok()?;
    assert!(position.legal_moves().contains(&found), "{text:?}");
    assert_eq!(played, position.after_unchecked(found), "{text:?}");
    let (san, target) = (position.san(found), found.to().to_string());
    assert!(text.to_lowercase().contains(&target) || san.starts_with("O-O"), "{text:?}");
    assert_eq!(san.as_str().find_in(position), Some(found), "{text:?}");
    Some(played)
}

/// A PGN reads alike in pieces of any size, spoils no game after it, and is written back.
pub fn check_pgn(text: &[u8], piece_size: usize) {
    let text = [text, b"\n\n[Event \"Next\"]\n\n1. h4 {kept} *"].concat();
    let shown = String::from_utf8_lossy(&text);
    let games = read_in_pieces(&text, usize::MAX);
    let outline = |games: &[Read]| -> Vec<_> {
        games
            .iter()
            .map(|(text, _, damage)| (text.escape_ascii().to_string(), damage.clone()))
            .collect()
    };
    assert_eq!(outline(&read_in_pieces(&text, piece_size)), outline(&games), "{shown:?}");
    let (last_text, last, damage) = games.last().expect("one was added");
    // Tags with blank lines between them and no moves pass for the next game's own.
    if last.tags(last_text).count() == 1 {
        assert_eq!((last.line.moves.len(), damage), (1, &None), "{shown:?}");
    }
    for (text, game, _) in &games {
        game.line.readings(text);
        game.line.variations();
        check_round_trip(text, game);
    }
}

pub(super) type Read = (Vec<u8>, Game, Option<Damage>);

pub(super) fn read_in_pieces(text: &[u8], size: usize) -> Vec<Read> {
    let (mut stream, mut game, mut games) = (Stream::default(), Game::default(), Vec::new());
    for piece in text.chunks(size).chain([&[][..]]) {
        stream.feed(piece);
        while let Some((text, damage)) = stream.read(&mut game) {
            games.push((text.to_vec(), game.clone(), damage));
        }
    }
    games
}

/// A line with its comments spelt out, less those that only show what was not read.
///
/// Writing may make a comment's brackets round.
fn contents(line: &Line, text: &[u8]) -> Vec<String> {
    let notes = line.notes.iter().filter_map(|&(ply, note)| match note {
        Note::Comment(span) => {
            Some(span.comment(text).replace(['{', '['], "(").replace(['}', ']'], ")"))
                .filter(|c| !c.starts_with("Not read"))
        }
        Note::Open | Note::Close | Note::Unread(_) => None,
        other => Some(format!("{ply} {other:?}")),
    });
    line.moves.iter().map(ToString::to_string).chain(notes).collect()
}

fn check_round_trip(text: &[u8], game: &Game) {
    let shown = String::from_utf8_lossy(text);
    assert_eq!(contents(&Game::parse(text).line, text), contents(&game.line, text), "{shown:?}");
    let mut tags: Vec<(String, String)> = Vec::new();
    for (name, value) in game.tags(text) {
        tags.retain(|(earlier, _)| *earlier != name);
        tags.push((name.into(), value.into()));
    }
    let written = write(&tags, &game.line, text, game.result(text)).expect(&shown);
    let [(text_again, again, _)] = &read_in_pieces(written.as_bytes(), usize::MAX)[..] else {
        panic!("{shown:?} is written as {written:?}");
    };
    let tags_again: Vec<_> = again.tags(text_again).map(|(n, v)| (n.into(), v.into())).collect();
    assert_eq!(tags_again, tags, "{shown:?}");
    if !again.is_damaged() || !game.line.moves.is_empty() {
        assert_eq!(again.faults, [], "{shown:?} is written as {written:?}");
        assert_eq!(contents(&again.line, text_again), contents(&game.line, text), "{shown:?}");
    }
}
