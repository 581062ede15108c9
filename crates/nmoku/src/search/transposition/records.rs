//! Records of any size under whole 128-bit keys, in entries that threads lock.
//!
//! It starts small and doubles in place between rounds of search, so an easy position touches, and later
//! clears, only a few pages of the block.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::bucket;
use crate::Rules;
use crate::search::{Budget, Memory, mix, on_threads};

/// The first word of the block counts how often the table has doubled, and the second the buckets still to be split.
const HEADER_WORDS: usize = 16;
const WAYS: usize = 4;
/// A new table has fewer than twice this many buckets.
const FIRST_BUCKETS: usize = 32;
/// How many buckets a thread splits between looks at the clock.
const SPLIT_BATCH: usize = if cfg!(test) { 16 } else { 16384 };

// An entry is a control word, two words of key, and the record's other words.
// The control word is the lock, 7 bits of work (0 in an unused entry), the key's tag and the record's head.
const LOCKED: u64 = 1;
const WORK_SHIFT: u32 = 1;
const TAG_SHIFT: u32 = 8;
const HEAD_SHIFT: u32 = 16;

/// Names a position, and with `tag` the question asked about it. Both are stored whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub bits: u128,
    pub tag: u8,
}

/// What is stored under a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record<const N: usize> {
    /// At most 48 bits.
    pub head: u64,
    pub body: u64,
    pub tail: [u64; N],
}

pub struct RecordTable<const N: usize> {
    memory: Memory,
    first_buckets: usize,
    most_doublings: u32,
}

impl Key {
    pub fn hash(self) -> u64 {
        mix(mix(self.bits as u64).wrapping_add(self.tag.into()) ^ (self.bits >> 64) as u64)
    }
}

fn work_of(control: u64) -> u64 {
    control >> WORK_SHIFT & 0x7f
}

fn key_of(entry: &[AtomicU64], control: u64) -> Key {
    let bits = u128::from(entry[1].load(Relaxed)) | u128::from(entry[2].load(Relaxed)) << 64;
    Key { bits, tag: (control >> TAG_SHIFT) as u8 }
}

fn holds(entry: &[AtomicU64], control: u64, key: Key) -> bool {
    key_of(entry, control) == key && work_of(control) != 0
}

/// Takes an entry's lock and returns its control word. Nobody waits: a busy entry counts as absent.
fn lock(entry: &[AtomicU64]) -> Option<u64> {
    let control = entry[0].load(Relaxed) & !LOCKED;
    entry[0].compare_exchange(control, control | LOCKED, Acquire, Relaxed).ok()
}

impl<const N: usize> RecordTable<N> {
    const ENTRY_WORDS: usize = 4 + N;
    const BUCKET_WORDS: usize = WAYS * Self::ENTRY_WORDS;

    /// A table of at most `limit` bytes, and no larger than the game's positions can fill.
    pub fn new(rules: &Rules, limit: usize) -> Self {
        let positions = (rules.player_count() + 1).saturating_pow(rules.cell_count() as u32);
        let memory = Memory::new(limit.min(positions.saturating_mul(Self::ENTRY_WORDS * 8)));
        let buckets = (memory.len() - HEADER_WORDS) / Self::BUCKET_WORDS;
        let most_doublings = (buckets / FIRST_BUCKETS).max(1).ilog2();
        Self { memory, first_buckets: buckets >> most_doublings, most_doublings }
    }

    pub fn memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    pub fn clear(&mut self) {
        let words = HEADER_WORDS + self.bucket_count() * Self::BUCKET_WORDS;
        self.memory.bytes_mut()[..words * 8].fill(0);
    }

    fn doublings(&self) -> u32 {
        self.memory[0].load(Relaxed).min(self.most_doublings.into()) as u32
    }

    fn bucket_count(&self) -> usize {
        self.first_buckets << self.doublings()
    }

    fn entries(&self, bucket: usize) -> impl Iterator<Item = &[AtomicU64]> + Clone {
        self.memory[HEADER_WORDS + bucket * Self::BUCKET_WORDS..][..Self::BUCKET_WORDS]
            .chunks_exact(Self::ENTRY_WORDS)
    }

    fn bucket_of(&self, key: Key) -> usize {
        bucket::index(key.hash(), self.bucket_count())
    }

    fn record_of(entry: &[AtomicU64], control: u64) -> Record<N> {
        let tail = std::array::from_fn(|index| entry[4 + index].load(Relaxed));
        Record { head: control >> HEAD_SHIFT, body: entry[3].load(Relaxed), tail }
    }

    pub fn get(&self, key: Key) -> Option<Record<N>> {
        let entry =
            self.entries(self.bucket_of(key)).find(|entry| holds(entry, entry[0].load(Relaxed), key))?;
        let control = lock(entry)?;
        let record = holds(entry, control, key).then(|| Self::record_of(entry, control));
        entry[0].store(control, Release);
        record
    }

    /// Replaces a key's record, or else the one in its bucket that took the fewest nodes to find.
    pub fn update(&self, key: Key, nodes: u64, change: impl FnOnce(Option<Record<N>>) -> Record<N>) {
        let worth = |entry: &&[AtomicU64]| {
            let control = entry[0].load(Relaxed);
            if holds(entry, control, key) { 0 } else { 1 + work_of(control) }
        };
        let Some(entry) = self.entries(self.bucket_of(key)).min_by_key(worth) else { return };
        let Some(control) = lock(entry) else { return };
        let old = holds(entry, control, key).then(|| Self::record_of(entry, control));
        let work = u64::from(nodes.max(1).ilog2() + 1).max(if old.is_some() { work_of(control) } else { 0 });
        let record = change(old);
        let words = [key.bits as u64, (key.bits >> 64) as u64, record.body].into_iter().chain(record.tail);
        entry[1..].iter().zip(words).for_each(|(slot, word)| slot.store(word, Relaxed));
        entry[0]
            .store(record.head << HEAD_SHIFT | u64::from(key.tag) << TAG_SHIFT | work << WORK_SHIFT, Release);
    }

    /// Grows the table if it is filling up, or is too small for the updates expected.
    ///
    /// Returns how many updates may pass before the next call: none if the budget ran out during a doubling.
    /// The next call then goes on with it. Until then some records cannot be found, but none is wrong.
    pub fn make_room(&mut self, expected: u64, budget: &Budget) -> u64 {
        if !self.finish_doubling(budget) {
            return 0;
        }
        let sample = (0..self.first_buckets).flat_map(|bucket| self.entries(bucket));
        let used = sample.filter(|entry| work_of(entry[0].load(Relaxed)) != 0).count();
        let wanted = expected.max(if used * 4 > self.first_buckets * WAYS {
            self.bucket_count() as u64 + 1
        } else {
            0
        });
        while (self.bucket_count() as u64) < wanted && self.doublings() < self.most_doublings {
            self.start_doubling();
            if !self.finish_doubling(budget) {
                return 0;
            }
        }
        if self.doublings() < self.most_doublings { self.bucket_count() as u64 } else { u64::MAX }
    }

    fn start_doubling(&mut self) {
        self.memory[1].store(self.bucket_count() as u64, Relaxed);
        self.memory[0].store(u64::from(self.doublings()) + 1, Relaxed);
    }

    /// Splits the buckets from the last down. Most of the time goes to touching fresh pages, which threads can share.
    fn finish_doubling(&mut self, budget: &Budget) -> bool {
        let mut unsplit = self.memory[1].load(Relaxed).min(self.bucket_count() as u64 / 2) as usize;
        while unsplit > 0 {
            // The upper half goes to buckets that are empty by now, so its order is free.
            let half = unsplit.div_ceil(2).min(unsplit - 1);
            let first = half.max(unsplit.saturating_sub(SPLIT_BATCH * budget.controls().thread_count()));
            on_threads((first..unsplit).step_by(SPLIT_BATCH), |start| {
                (start..unsplit.min(start + SPLIT_BATCH)).for_each(|bucket| self.split(bucket));
            });
            unsplit = first;
            self.memory[1].store(unsplit as u64, Relaxed);
            if unsplit >= SPLIT_BATCH && budget.is_out() {
                return false;
            }
        }
        true
    }

    /// Moves the entries of bucket i to 2i and 2i + 1.
    fn split(&self, bucket: usize) {
        for (way, entry) in self.entries(bucket).enumerate() {
            let control = entry[0].load(Relaxed);
            entry[0].store(0, Relaxed);
            if work_of(control) != 0
                && let Some(home) = self.entries(self.bucket_of(key_of(entry, control))).nth(way)
            {
                home.iter().zip(entry).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
                home[0].store(control, Relaxed);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::rules;

    fn key(index: usize) -> Key {
        Key { bits: (index as u128 / 2) << 61, tag: index as u8 % 2 }
    }

    fn record(seed: u64) -> Record<1> {
        Record { head: seed, body: mix(seed), tail: [!seed] }
    }

    #[test]
    fn growing_in_interrupted_steps_keeps_records_and_clearing_drops_them() {
        let mut table = RecordTable::<1>::new(&rules("qubic"), 1 << 20);
        assert!(table.memory().len() * 8 <= 1 << 20);
        (0..100).for_each(|index| table.update(key(index), 1, |_| record(index as u64)));
        let contents =
            |table: &RecordTable<1>| (0..200).map(|index| table.get(key(index))).collect::<Vec<_>>();
        let before = contents(&table);
        assert!(before.iter().flatten().count() > 80);
        assert!((0..).zip(&before).all(|(index, found)| found.is_none_or(|found| found == record(index))));
        let spent = Budget::start(&crate::Controls::new().nodes(0).threads(3));
        while table.doublings() < table.most_doublings {
            let batches = table.bucket_count() / (3 * SPLIT_BATCH);
            table.start_doubling();
            assert!((1..).find(|_| table.finish_doubling(&spent)) >= Some(batches));
            assert_eq!(contents(&table), before);
        }
        table.clear();
        assert!(table.memory().bytes_mut().iter().all(|&byte| byte == 0));
    }

    #[test]
    fn a_small_game_takes_little() {
        assert!(RecordTable::<1>::new(&rules("tictactoe"), 1 << 30).memory().len() * 8 < 1 << 20);
    }

    #[test]
    fn records_do_not_tear() {
        let table = &RecordTable::<1>::new(&rules("qubic"), 0);
        std::thread::scope(|scope| {
            for thread in 0..4 {
                scope.spawn(move || {
                    for step in 0..200_000 {
                        let (written, read) = (step * 7 % 256, step * 11 % 256);
                        table
                            .update(key(written), 1, |_| record(((step * 4 + thread) << 8 | written) as u64));
                        if let Some(found) = table.get(key(read)) {
                            assert_eq!((found, found.head % 256), (record(found.head), read as u64));
                        }
                    }
                });
            }
        });
    }
}
