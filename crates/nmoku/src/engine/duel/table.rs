//! What the estimating search remembers. A false hit is possible, so nothing proven comes from here.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::models::Spot;
use crate::search::{Memory, prefetch};

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub spot: Spot,
    pub score: i32,
    pub depth: i32,
    /// Whether the true score may be no less, and no more. An exact score is both.
    pub is_floor: bool,
    pub is_ceiling: bool,
}

// An entry is one word: score (16 bits), depth (8), spot (14), floor, ceiling, age (3) and check (21).
const AGE_SHIFT: u32 = 40;
const CHECK_SHIFT: u32 = 43;
const BUCKET: usize = 4;

pub(in crate::engine) struct Table {
    memory: Memory,
    age: u64,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { memory: Memory::new(bytes), age: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.memory.len() * 8
    }

    /// Marks all entries as left over from an earlier search.
    pub fn grow_old(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let index = (u64::from(key as u32) * (self.memory.len() / BUCKET) as u64) >> 32;
        &self.memory[index as usize * BUCKET..][..BUCKET]
    }

    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch(&self.bucket(key)[0]);
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<Entry> {
        let mut words = self.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| (word ^ key) >> CHECK_SHIFT == 0 && word != 0)?;
        Some(Entry {
            score: (word as i16).into(),
            depth: ((word >> 16) as u8).into(),
            spot: (word >> 24) as Spot & 0x3fff,
            is_floor: word >> 38 & 1 == 1,
            is_ceiling: word >> 39 & 1 == 1,
        })
    }

    #[inline]
    pub(super) fn put(&self, key: u64, entry: Entry) {
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if (word ^ key) >> CHECK_SHIFT == 0 => 0,
            word => 1 + (word >> 16 & 0xff) + if word >> AGE_SHIFT & 7 == self.age { 32 } else { 0 },
        };
        let word = u64::from(entry.score as u16)
            | (entry.depth.clamp(0, 255) as u64) << 16
            | u64::from(entry.spot) << 24
            | u64::from(entry.is_floor) << 38
            | u64::from(entry.is_ceiling) << 39
            | self.age << AGE_SHIFT
            | key >> CHECK_SHIFT << CHECK_SHIFT;
        if let Some(slot) = self.bucket(key).iter().min_by_key(worth) {
            slot.store(word, Relaxed);
        }
    }
}
