//! A table's tags. Each column holds each of its different values once.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::encoding::decode;
use super::{Choice, Game, tags};

/// Byte strings, each kept once and numbered from 0 in the order of their coming.
#[derive(Default)]
pub(super) struct Dictionary {
    bytes: Vec<u8>,
    places: Vec<Range<usize>>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Dictionary {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    #[inline(always)]
    pub fn get(&self, number: usize) -> Option<&[u8]> {
        self.places.get(number).map(|place| &self.bytes[place.clone()])
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.places.iter().map(|place| &self.bytes[place.clone()])
    }

    /// The number of a string, which is often `guess`.
    #[inline]
    pub fn number(&mut self, string: &[u8], guess: usize) -> usize {
        if self.get(guess) == Some(string) {
            return guess;
        }
        let Self { bytes, places, numbers, hasher } = self;
        let known = |&number: &u32| &bytes[places[number as usize].clone()];
        let entry = numbers.entry(
            hasher.hash_one(string),
            |number| known(number) == string,
            |number| hasher.hash_one(known(number)),
        );
        let number = *entry.or_insert(places.len() as u32).get() as usize;
        if number == places.len() {
            places.push(bytes.len()..bytes.len() + string.len());
            bytes.extend_from_slice(string);
        }
        number
    }
}

/// A row, and where its value is in the text.
type Cell = (usize, Range<usize>);

/// The tags of some games, sorted by name but still in the text.
#[derive(Default)]
pub(super) struct Cells {
    pub names: Dictionary,
    /// For each name, the rows that have it, or `None` if it is not wanted.
    pub by_name: Vec<Option<Vec<Cell>>>,
}

impl Cells {
    /// Notes the tags of a game whose text starts at `start`.
    pub fn push(&mut self, row: usize, game: &Game, text: &[u8], start: usize, choice: &Choice) {
        let mut next = 0;
        for tag in &game.tags {
            let name = tag.name.of(&text[start..]);
            let number = self.names.number(name, next);
            if number == self.by_name.len() {
                let is_among = |names: &Vec<String>| names.iter().any(|n| *n == decode(name));
                self.by_name.push(choice.tags.as_ref().is_none_or(is_among).then(Vec::new));
            }
            if let Some(cells) = &mut self.by_name[number] {
                cells.push((row, start + tag.value.start as usize..start + tag.value.end as usize));
            }
            next = number + 1;
        }
    }
}

/// One tag, of the games that have it.
#[derive(Default)]
pub struct Column {
    values: Dictionary,
    /// Those games' rows, rising.
    pub rows: Vec<u32>,
    /// For each of them, the number of its value, from 1.
    pub codes: Vec<u32>,
}

impl Column {
    /// The different values. Two may be equal, if the file spells them differently.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        self.values.iter().map(tags::unescape)
    }

    /// Fills rows in rising order. Of a game that repeats the tag, the last value stays.
    pub(super) fn extend(&mut self, first_row: usize, cells: &[Cell], text: &[u8]) {
        let mut number = 0;
        for (row, value) in cells {
            number = self.values.number(&text[value.clone()], number);
            let row = (first_row + row) as u32;
            if self.rows.last() == Some(&row) {
                self.codes.pop();
            } else {
                self.rows.push(row);
            }
            self.codes.push(number as u32 + 1);
        }
    }
}
