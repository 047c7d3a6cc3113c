//! Damages FENs, moves and PGNs at random, and checks what must hold of any text at all.
//!
//! For a run 100 times as long: `BOARDWRIGHT_FUZZ_SCALE=100 cargo test mutation`.

use super::invariants::{FENS, check_fen, check_move, check_pgn, read_in_pieces};
use super::{Choice, Game, Stream, Table};
use crate::chess::{Notation, Position, Rules};
use crate::random::{ChaCha, Draw};

const PGNS: [&str; 6] = [
    "From: a friend\n\n[Site \"x\"]\n[Event \"E\"]]\n[Site \"y\"]\n[Result \"0-0\"]\n\n\
     1. g3 g6 } 2. Bg2 N Bg7 (2... --- 3. e4.) 3. Nf3 Nf6 0-0\n\nRound 2\n",
    "Notes\n1. f4 e6 3. g4 {[%eval -M1]} Qh40-1 (time)\n\n1. e4 1/2 - 1/2",
    "[Event \"A \\\"b\\\"\"]\n[Result \"1-0\"]\n\n{Start} 1. e4! {[%clk 0:03:00] [%eval #-3,20]} \
     e5 (1... c5 $1 2. Nf3 (2. c3 -- ; note }\n) d6) 2. Nf3± Nc6 3. Bc4 Nf6 4. O-O 1-0 {End}\n",
    "[Variant \"Chess960\"]\r\n\r\n[FEN \"1rk1r3/1P4P1/8/8/2pP4/8/6p1/1RK3R1 b GBeb d3\"]\r\n\r\n\
     7… cxd3 e.p. 8. g8(N) Kxb7+ ½-½\r\n",
    "% file\n1.d4 d5 2.c4 {see [Event \"B\"]} *\n\n1. e4 *\n\n[White \"C”]\n\n[White \"D]\n",
    "\u{FEFF}[Site \"Malmö\"] [Round 2] g1f3 ♞f6 \\$14 Z0 0-1",
];

const SPLINTERS: &str = "{ } ( ) [ ] \" \\ ; % $ . ... * 1-0 0-1 1/2 -- 0 1 8 9 / - + # ! ? = x a e h \
                         b K Q R B N k q p w O-O e4 Nf3 2. 99999999999 [Event \"] ” ½ ♘ … \u{A0} \n \
                         \n\n \r \0 [%clk [%eval : 0-0 N --- ⌓ → Round (+)-(-)";

/// Goes on past a failure, so that one run shows several.
fn check_rounds(usual: u64, check: fn(ChaCha)) {
    let scale = std::env::var("BOARDWRIGHT_FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let fails = |&round: &u64| std::panic::catch_unwind(|| check(ChaCha::new(5, round))).is_err();
    assert_eq!((0..usual * scale).filter(fails).take(12).count(), 0);
}

fn one_of<T: Clone>(items: &[T], rng: &mut ChaCha) -> T {
    items[rng.pick(items.len())].clone()
}

fn damaged(text: &str, rng: &mut ChaCha) -> Vec<u8> {
    let splinters: Vec<_> = SPLINTERS.split(' ').chain([" "; 4]).collect();
    let mut text = text.as_bytes().to_vec();
    for _ in 0..=rng.pick(5) {
        let start = rng.pick(text.len() + 1);
        let end = text.len().min(start + one_of(&[0, 0, 0, 1, 1, 2, 7, 40], rng));
        let patch = match rng.pick(8) {
            0 | 1 => vec![],
            2 => vec![rng.pick(256) as u8],
            3 => text[start..end].repeat(2),
            _ => one_of(&splinters, rng).as_bytes().to_vec(),
        };
        text.splice(start..end, patch);
    }
    text
}

#[test]
fn a_fen_is_refused_or_playable_and_written_back() {
    check_rounds(5000, |mut rng| {
        let (fen, rules) = (one_of(&FENS, &mut rng), one_of(&Rules::ALL, &mut rng));
        check_fen(&String::from_utf8_lossy(&damaged(fen, &mut rng)), rules);
    });
}

#[test]
fn a_move_is_refused_or_legal_and_goes_where_it_says() {
    check_rounds(5000, |mut rng| {
        let (fen, rules) = (one_of(&FENS, &mut rng), one_of(&Rules::ALL, &mut rng));
        let mut position = Position::from_fen(fen, rules).unwrap();
        for _ in 0..rng.pick(20) {
            position =
                position.random_move(&mut rng).map_or(position, |m| position.after_unchecked(m));
        }
        let Some(step) = position.random_move(&mut rng) else { return };
        let spellings = [position.san(step).to_string(), step.to_string()];
        let spelling = one_of(&spellings, &mut rng);
        assert_eq!(spelling.as_str().find_in(&position), Some(step), "{spelling}");
        check_move(&position, &String::from_utf8_lossy(&damaged(&spelling, &mut rng)));
    });
}

#[test]
fn a_pgn_reads_alike_in_any_pieces_and_is_written_back() {
    check_rounds(2000, |mut rng| {
        let text = damaged(one_of(&PGNS, &mut rng), &mut rng);
        check_pgn(&text, 1 + rng.pick(60));
    });
}

#[test]
fn a_tag_whose_last_bracket_is_far_off_reads_alike_in_any_pieces() {
    let text = format!("[Event x y\" e4 [Event \"A] {}]", "long ".repeat(40));
    (1..text.len()).for_each(|piece_size| check_pgn(text.as_bytes(), piece_size));
}

#[test]
fn a_paragraph_of_glyphs_is_judged_without_reading_all_the_others() {
    for paragraph in ["$1\n\n", "$1 {c}\n\n"] {
        let mut game = Game::default();
        game.read((paragraph.repeat(1000) + "hello there").as_bytes());
        assert!(game.decided_by < 500, "{paragraph:?}");
    }
}

#[test]
fn threads_find_the_games_that_a_stream_does() {
    check_rounds(1, |mut rng| {
        let pgns = std::iter::repeat_with(|| damaged(one_of(&PGNS, &mut rng), &mut rng));
        let text = pgns.take(4000).collect::<Vec<_>>().join(&b'\n');
        let games = read_in_pieces(&text, usize::MAX);
        let mut table = Table::new(Choice { tags: Some(vec![]), moves: true, damaged_games: true });
        let mut damage = Vec::new();
        for piece in text.chunks(300_000).chain([&[][..]]) {
            table.stream.feed(piece);
            damage.extend(table.read(3, usize::MAX).unwrap());
        }
        let mut stream = Stream::default();
        for piece in text.chunks(77).chain([&[][..]]) {
            stream.feed(piece);
            while stream.read(&mut Game::default()).is_some() {}
        }
        assert!(stream.slips().len() > 2);
        assert_eq!(table.stream.slips(), stream.slips());
        let plies: Vec<_> = games.iter().map(|(_, game, _)| game.line.moves.len() as u32).collect();
        assert_eq!(table.take().0.plies, plies);
        assert_eq!(damage, games.into_iter().filter_map(|(.., damage)| damage).collect::<Vec<_>>());
    });
}
