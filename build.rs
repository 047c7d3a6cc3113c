//! Writes the chess attack tables, so that they cost nothing at start-up.
//!
//! Sliding pieces use magic bitboards: multiplying the blockers by a well-chosen number gathers
//! them into an index. The numbers are found here by a seeded search, the same in every build.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Files right and ranks up.
type Step = (i32, i32);

const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FULL: u64 = u64::MAX;

/// The squares reached by repeating each step up to and including the first blocker.
fn reach(square: i32, steps: &[Step], blockers: u64) -> u64 {
    let mut reached = 0;
    for (right, up) in steps {
        let (mut file, mut rank) = (square % 8 + right, square / 8 + up);
        while (0..8).contains(&file) && (0..8).contains(&rank) {
            let bit = 1 << (8 * rank + file);
            reached |= bit;
            if blockers & bit != 0 {
                break;
            }
            (file, rank) = (file + right, rank + up);
        }
    }
    reached
}

fn direction(from: i32, to: i32) -> Option<Step> {
    [STRAIGHT, DIAGONAL].concat().into_iter().find(|&step| reach(from, &[step], 0) >> to & 1 == 1)
}

fn between(from: i32, to: i32) -> u64 {
    direction(from, to).map_or(0, |step| reach(from, &[step], 1 << to) ^ 1 << to)
}

fn ray(from: i32, through: i32) -> u64 {
    direction(from, through).map_or(0, |step| reach(from, &[step], 0))
}

/// The squares where a blocker makes a difference: all that are reached but the last of each line.
fn blocking_squares(square: i32, steps: &[Step]) -> u64 {
    let open = reach(square, steps, 0);
    (0..64).map(|at| 1 << at).filter(|&bit| reach(square, steps, bit) != open).sum()
}

/// A factor under which no two sets of blockers with different attacks share an index, and the
/// attacks by that index.
fn find_magic(square: i32, steps: &[Step], mask: u64, state: &mut u64) -> (u64, Vec<u64>) {
    let subsets = std::iter::successors(Some(mask), |&set| (set != 0).then(|| (set - 1) & mask));
    let cases: Vec<_> = subsets.map(|set| (set, reach(square, steps, set))).collect();
    let mut xorshift = || {
        *state ^= *state << 13;
        *state ^= *state >> 7;
        *state ^= *state << 17;
        state.wrapping_mul(0x2545_F491_4F6C_DD1D)
    };
    loop {
        // Factors with few bits, which spread the mask over the top byte, succeed far more often.
        let factor = xorshift() & xorshift() & xorshift();
        if (mask.wrapping_mul(factor) >> 56).count_ones() < 6 {
            continue;
        }
        let mut table = vec![0; cases.len()];
        let fits = cases.iter().all(|&(blockers, attacks)| {
            let index = blockers.wrapping_mul(factor) >> mask.count_zeros();
            let before = std::mem::replace(&mut table[index as usize], attacks);
            before == 0 || before == attacks
        });
        if fits {
            return (factor, table);
        }
    }
}

fn by_square<T>(entry: impl FnMut(i32) -> T) -> Vec<T> {
    (0..64).map(entry).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut code = String::new();
    let (mut choices, mut slides, mut state) = (Vec::new(), Vec::new(), 1);
    for (name, steps) in [("ROOK", STRAIGHT), ("BISHOP", DIAGONAL)] {
        let magics = by_square(|square| {
            let mask = blocking_squares(square, &steps);
            let (factor, table) = find_magic(square, &steps, mask, &mut state);
            let mut distinct = table.clone();
            distinct.sort_unstable();
            distinct.dedup();
            let (first_choice, first_slide) = (choices.len(), slides.len());
            choices
                .extend(table.iter().map(|slide| distinct.partition_point(|other| other < slide)));
            slides.extend(distinct);
            let (shift, open) = (mask.count_zeros(), reach(square, &steps, 0));
            format!(
                "Magic {{ mask: {mask}, factor: {factor}, shift: {shift}, open: {open}, \
                 first_choice: {first_choice}, first_slide: {first_slide} }}"
            )
        });
        writeln!(code, "static {name}: [Magic; 64] = [{}];", magics.join(","))?;
        let near = by_square(|king| {
            let beside = reach(king, &[STRAIGHT, DIAGONAL].concat(), FULL);
            (0..64)
                .filter(|&from| reach(from, &steps, 0) & beside != 0)
                .map(|from| 1 << from)
                .sum::<u64>()
        });
        writeln!(code, "static {name}_NEAR: [u64; 64] = {near:?};")?;
    }
    // A length that is a power of two lets a mask stand in for the bounds check.
    choices.resize(choices.len().next_power_of_two(), 0);
    writeln!(code, "static CHOICES: [u8; {}] = {choices:?};", choices.len())?;
    slides.resize(slides.len().next_power_of_two(), 0);
    writeln!(code, "static SLIDES: [u64; {}] = {slides:?};", slides.len())?;

    let leaps = |steps: &[Step]| by_square(|square| reach(square, steps, FULL));
    writeln!(code, "static KNIGHT: [u64; 64] = {:?};", leaps(&KNIGHT))?;
    writeln!(code, "static KING: [u64; 64] = {:?};", leaps(&[STRAIGHT, DIAGONAL].concat()))?;
    let pawns = [leaps(&DIAGONAL[..2]), leaps(&DIAGONAL[2..])];
    writeln!(code, "static PAWN: [[u64; 64]; 2] = {pawns:?};")?;
    for (name, entry) in [("BETWEEN", between as fn(_, _) -> _), ("RAY", ray)] {
        let table = by_square(|from| by_square(|to| entry(from, to)));
        writeln!(code, "static {name}: [[u64; 64]; 64] = {table:?};")?;
    }

    fs::write(Path::new(&env::var("OUT_DIR")?).join("attack_tables.rs"), code)?;
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
