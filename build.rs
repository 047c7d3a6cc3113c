//! Writes the chess attack tables, so that they cost nothing at start-up.
//!
//! Sliding pieces use magic bitboards: multiplying the blockers by a well-chosen number gathers
//! them into an index. The numbers were found by trying random ones with few bits, which takes too
//! long for every build; each is checked here.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

/// Files right and ranks up.
type Step = (i32, i32);

const STRAIGHT: [Step; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const DIAGONAL: [Step; 4] = [(1, 1), (-1, 1), (-1, -1), (1, -1)];
const KNIGHT: [Step; 8] = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FULL: u64 = u64::MAX;

#[rustfmt::skip]
const ROOK_FACTORS: [u64; 64] = [
    0x0080026010844000, 0x4100104000208105, 0x13002000C8411100, 0x1A00081006002041,
    0x2A00201894100200, 0x2200086D10040200, 0x2200020008040081, 0x0200010200248054,
    0x8202002200804101, 0x0001004001002080, 0x0041004014200100, 0x0040800800100480,
    0xA100800800040080, 0x0411000900040002, 0x81190001000A003C, 0x0214800040800100,
    0x00A0208000400081, 0x0020048040008220, 0x8150808010002000, 0x0001010010040820,
    0x2205818008002400, 0x1844008002000480, 0x0088040050010882, 0x000002000C135081,
    0x2460800180224008, 0x8190004040002008, 0x0A10002020080400, 0x0402240900100100,
    0x0040080080040080, 0xA002000404002010, 0x0A00020080800100, 0x8202008200010054,
    0x0220400020800080, 0x1600402000401000, 0x8020080040401000, 0x4052820800801000,
    0x300C000800800680, 0x1000400488012010, 0x7028080144008210, 0x1000040042000081,
    0x0807624002868000, 0x0000400081010021, 0x8010410020010010, 0x001B005000630008,
    0x4000110008010005, 0x0805040002008080, 0x1101000200010104, 0x0408008044020001,
    0x4054800040210300, 0x09042A0045008200, 0x0030005081600180, 0x0090210810050100,
    0x0000801801340280, 0x0004800401020080, 0x0000080201100400, 0xE001440081004200,
    0x0381001020408003, 0x0048400018208105, 0x0001002000400811, 0x1002090005201001,
    0x4002002C20100806, 0x0821000284002841, 0x0890100082010804, 0x002000210888440A,
];

#[rustfmt::skip]
const BISHOP_FACTORS: [u64; 64] = [
    0x014404301C102780, 0x1404010404208404, 0x2810040090280010, 0x20220A0200008002,
    0x008C10C464012201, 0x2083880440000040, 0x0001040E60440001, 0x8004948804022022,
    0x000040658C088203, 0x4302140C04040830, 0x0408100140410000, 0x000C488A06000008,
    0x4614451140080420, 0x0300010420840006, 0x000301088A104050, 0x80080602052C128A,
    0x30C800600210C204, 0x0010000812009420, 0x0040400C04002244, 0x8008000404200808,
    0x8004000220A00080, 0x0001008210008426, 0x0804000201544201, 0x008A420284008844,
    0x0011042510200202, 0x1101100009501100, 0x0002020C01180200, 0xC0080802A8220020,
    0x8208840000802000, 0x1410002001040100, 0x0358089880440404, 0x0254111410808080,
    0x00441040400A8200, 0x9808942002C48800, 0xA202080200040824, 0x0000202020080080,
    0x2040002021820080, 0x1061010100020040, 0x0670024080920080, 0x0864008208002102,
    0x9022104404002020, 0x4204008210200985, 0x0218208620811000, 0x0010004208000084,
    0x0040080104020440, 0x100101110A000100, 0xC429280800402083, 0x0110011210842022,
    0x0005041084040001, 0x20030051042080D0, 0x0000230411440000, 0x8001841820880084,
    0x0020024122820000, 0x0008926081010024, 0x0040424881010418, 0x1408901410504000,
    0x0000440184106204, 0x22102C2202100502, 0x0102800040441011, 0x6000000040420204,
    0x08002A0058030C01, 0x1130C00810410204, 0x8008104288080086, 0x000208850C040041,
];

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

/// The attacks for each set of blockers, at the index that the factor gives it.
fn attacks_by_index(square: i32, steps: &[Step], mask: u64, factor: u64) -> Vec<u64> {
    let mut table = vec![0; 1 << mask.count_ones()];
    for blockers in std::iter::successors(Some(mask), |&set| (set != 0).then(|| (set - 1) & mask)) {
        let attacks = reach(square, steps, blockers);
        let index = blockers.wrapping_mul(factor) >> mask.count_zeros();
        let before = std::mem::replace(&mut table[index as usize], attacks);
        assert!(before == 0 || before == attacks, "the factor for square {square} does not fit");
    }
    table
}

fn by_square<T>(entry: impl FnMut(i32) -> T) -> Vec<T> {
    (0..64).map(entry).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut code = String::new();
    let (mut choices, mut slides) = (Vec::new(), Vec::new());
    for (name, steps, factors) in
        [("ROOK", STRAIGHT, ROOK_FACTORS), ("BISHOP", DIAGONAL, BISHOP_FACTORS)]
    {
        let magics = by_square(|square| {
            let mask = blocking_squares(square, &steps);
            let factor = factors[square as usize];
            let table = attacks_by_index(square, &steps, mask, factor);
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
    // The compiler takes seconds over so many numbers, unless they are one string.
    let bytes = choices.into_iter().map(u8::try_from).collect::<Result<Vec<_>, _>>()?;
    writeln!(code, "static CHOICES: [u8; {}] = *b\"{}\";", bytes.len(), bytes.escape_ascii())?;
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
