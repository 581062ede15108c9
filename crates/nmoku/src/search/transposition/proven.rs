//! Proven bounds by position, shared between threads. No hit is ever false.
//!
//! The table starts small enough for the processor's cache and grows in place as searches need it.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};
use std::time::Duration;

use super::bucket;
use crate::search::{Bounds, Memory, prefetch, wide_product};

/// An entry's data: the low bound, the high bound and the logarithm of the work that they cost.
const DATA_BITS: u32 = 19;
const DATA_MASK: u64 = (1 << DATA_BITS) - 1;
const WORK_SHIFT: u32 = 14;
/// Where a bucket's tags begin in its version word. The bit below stays clear, so that no count carries into them.
const TAG_SHIFT: usize = 40;
const CHECK_BITS: u32 = 64 - DATA_BITS;
/// Scores lie strictly within this, so data of zero means that nothing is known.
const SCORE_LIMIT: i32 = 63;
/// What the table says of a position that it does not have.
pub(crate) const UNKNOWN: Bounds = Bounds { low: -SCORE_LIMIT, high: SCORE_LIMIT };
/// The words before the first bucket. The first counts the buckets in use and the second the nodes searched.
const HEADER: usize = 8;
const FIRST_SIZE: usize = 128 << 10;
const LARGE_SIZE: usize = 32 << 20;
/// The table grows after this many nodes for each bucket. Most transpositions are recent, so it pays to stay small.
const NODES_A_BUCKET: u64 = 24;
/// A generous guess, since fresh pages are slow in a virtual machine.
const GROWTH_TIME_A_MIB: Duration = Duration::from_millis(4);
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How entries are laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    /// Four one-word entries a bucket. A key of this many bits is scrambled one to one, and the
    /// bucket's place and the entry's check bits together hold all of it. Only older checkpoints have it.
    Narrow { key_bits: u32 },
    /// Three whole 128-bit keys a bucket, then a word of their data, then a version that is odd during a write.
    Wide,
}

/// A position's key and where its bucket starts.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    key: [u64; 2],
    tag: u8,
    word: usize,
}

pub struct BoundsTable {
    pub memory: Memory,
    layout: Layout,
}

/// The table at one size.
#[derive(Clone, Copy)]
pub struct View<'a> {
    words: &'a [AtomicU64],
    buckets: u64,
    layout: Layout,
}

#[inline(always)]
fn tag_of(version: u64, entry: usize) -> u8 {
    (version >> (TAG_SHIFT + 8 * entry)) as u8
}

impl Layout {
    fn bucket_words(self) -> usize {
        if self == Self::Wide { 8 } else { 4 }
    }

    fn fewest_buckets(self) -> usize {
        if let Self::Narrow { key_bits } = self { 1 << key_bits.saturating_sub(CHECK_BITS) } else { 1 }
    }
}

impl Slot {
    #[inline(always)]
    pub fn hash(self) -> u64 {
        (self.key[0] ^ self.key[1].rotate_left(32)).wrapping_mul(MULTIPLIER)
    }
}

impl BoundsTable {
    /// A table of at most `bytes`.
    pub fn new(bytes: usize) -> Self {
        Self { memory: Memory::new(bytes), layout: Layout::Wide }
    }

    /// Makes an empty table narrow, if keys of `key_bits` allow that.
    pub fn narrow(&mut self, key_bits: u32) -> bool {
        let narrow = Layout::Narrow { key_bits };
        let fits =
            key_bits <= 64 && narrow.fewest_buckets() * narrow.bucket_words() + HEADER <= self.memory.len();
        if fits {
            self.layout = narrow;
        }
        fits
    }

    fn most_buckets(&self) -> usize {
        (self.memory.len() - HEADER) / self.layout.bucket_words()
    }

    fn buckets(&self) -> usize {
        let first = (FIRST_SIZE / 8 / self.layout.bucket_words()).max(self.layout.fewest_buckets());
        (self.memory[0].load(Relaxed) as usize).max(first).min(self.most_buckets())
    }

    pub fn view(&self) -> View<'_> {
        View { words: &self.memory, buckets: self.buckets() as u64, layout: self.layout }
    }

    pub fn clear(&mut self) {
        let used = HEADER + self.buckets() * self.layout.bucket_words();
        self.memory.bytes_mut()[..used * 8].fill(0);
    }

    /// Notes the nodes searched since the last call, grows if it is time, and says how many more fit before the next.
    pub fn make_room(&mut self, nodes: u64, time_left: Duration) -> u64 {
        let searched = self.memory[1].fetch_add(nodes, Relaxed).saturating_add(nodes);
        while self.buckets() < self.most_buckets() {
            let room = self.buckets() as u64 * NODES_A_BUCKET;
            if searched < room {
                return room - searched;
            }
            // Growing cannot be interrupted, so a large table takes small steps, and none near a deadline.
            let bucket_bytes = self.layout.bucket_words() * 8;
            let factor = if self.buckets() * bucket_bytes < LARGE_SIZE { 4 } else { 2 };
            let buckets = (self.buckets() * factor).min(self.most_buckets());
            if time_left < GROWTH_TIME_A_MIB * ((buckets * bucket_bytes) >> 20) as u32 {
                break;
            }
            self.grow(buckets);
        }
        u64::MAX
    }

    /// Spreads the entries over more buckets. None moves down, so working from the end overwrites none.
    fn grow(&mut self, buckets: usize) {
        let old = self.view();
        let new = View { buckets: buckets as u64, ..old };
        let size = self.layout.bucket_words();
        for bucket in (0..old.buckets).rev() {
            let mut words = [0; 8];
            for (word, cell) in words.iter_mut().zip(&old.words[HEADER + bucket as usize * size..][..size]) {
                *word = cell.load(Relaxed);
                cell.store(0, Relaxed);
            }
            if let Layout::Narrow { key_bits } = self.layout {
                // A bucket's keys are a range of no more than 2^CHECK_BITS numbers, so the check bits pick one.
                let least = (u128::from(bucket) << key_bits).div_ceil(old.buckets.into()) as u64;
                for word in words.into_iter().filter(|&word| word != 0) {
                    let offset = (word >> DATA_BITS).wrapping_sub(least) & (u64::MAX >> DATA_BITS);
                    new.merge(new.narrow_slot(least.wrapping_add(offset), key_bits), word & DATA_MASK);
                }
            } else {
                for entry in 0..3 {
                    let data = words[6] >> (entry as u32 * DATA_BITS) & DATA_MASK;
                    if data != 0 {
                        new.merge(
                            new.slot([words[2 * entry], words[2 * entry + 1]], tag_of(words[7], entry)),
                            data,
                        );
                    }
                }
            }
        }
        self.memory[0].store(new.buckets, Relaxed);
    }
}

impl View<'_> {
    #[inline(always)]
    fn narrow_slot(&self, scrambled: u64, key_bits: u32) -> Slot {
        let hash = scrambled << (64 - key_bits);
        Slot {
            tag: 0,
            key: [hash >> (64 - key_bits) << DATA_BITS, 0],
            word: HEADER + bucket::index(hash, self.buckets as usize) * 4,
        }
    }

    /// Finds a key's bucket and starts loading it.
    #[inline(always)]
    pub fn slot(&self, key: [u64; 2], tag: u8) -> Slot {
        let slot = match self.layout {
            Layout::Narrow { key_bits } => {
                self.narrow_slot((key[0] ^ key[0] >> 23).wrapping_mul(MULTIPLIER), key_bits)
            }
            Layout::Wide => {
                let [low, high] = wide_product(key[0] ^ MULTIPLIER, key[1] ^ MULTIPLIER.rotate_left(29));
                let hash = (high ^ low ^ u64::from(tag)).wrapping_mul(MULTIPLIER);
                Slot { key, tag, word: HEADER + bucket::index(hash, self.buckets as usize) * 8 }
            }
        };
        prefetch(&self.words[slot.word]);
        slot
    }

    /// Reads these buckets side by side, so that their cache misses overlap where there is no prefetch.
    #[inline(always)]
    pub fn touch(&self, slots: &[Slot]) {
        std::hint::black_box(slots.iter().fold(0, |any, slot| any | self.words[slot.word].load(Relaxed)));
    }

    #[inline(always)]
    pub fn probe(&self, slot: Slot) -> Bounds {
        let mut data = 0;
        if self.layout == Layout::Wide {
            let bucket = &self.words[slot.word..][..8];
            let version = bucket[7].load(Acquire);
            let all_data = bucket[6].load(Relaxed);
            for entry in 0..3 {
                let difference = (bucket[2 * entry].load(Relaxed) ^ slot.key[0])
                    | (bucket[2 * entry + 1].load(Relaxed) ^ slot.key[1])
                    | u64::from(tag_of(version, entry) ^ slot.tag);
                data = std::hint::select_unpredictable(
                    difference == 0,
                    all_data >> (entry as u32 * DATA_BITS),
                    data,
                );
            }
            fence(Acquire);
            if version & !1 != bucket[7].load(Relaxed) {
                data = 0;
            }
        } else {
            data = bucket::find::<DATA_BITS>(&self.words[slot.word..][..4], slot.key[0]);
        }
        Bounds { low: (data & 127) as i32 - SCORE_LIMIT, high: SCORE_LIMIT - (data >> 7 & 127) as i32 }
    }

    /// Records the result of a search for `target`: a lower bound if it reached that, else an upper bound.
    #[inline(always)]
    pub fn store(&self, slot: Slot, score: i32, target: i32, nodes: u64) {
        let bound = if score >= target { SCORE_LIMIT + score } else { (SCORE_LIMIT - score) << 7 };
        self.merge(slot, bound as u64 | u64::from((nodes | 1).ilog2().min(31)) << WORK_SHIFT);
    }

    /// Joins data to its key's entry, or puts it in place of the entry that cost least.
    #[inline(always)]
    fn merge(&self, slot: Slot, data: u64) {
        // Each field is the better the larger it is.
        let joined = |old: u64| {
            [127, 127 << 7, 31 << WORK_SHIFT].map(|field| (old & field).max(data & field)).iter().sum::<u64>()
        };
        if self.layout == Layout::Wide {
            let bucket = &self.words[slot.word..][..8];
            let version = bucket[7].load(Relaxed) & !1;
            if bucket[7].compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
                return;
            }
            fence(Release);
            let all_data = bucket[6].load(Relaxed);
            let mut best = u64::MAX;
            for entry in 0..3 {
                let key = [bucket[2 * entry].load(Relaxed), bucket[2 * entry + 1].load(Relaxed)];
                let worth = all_data >> (entry as u32 * DATA_BITS) & DATA_MASK;
                best = best.min(bucket::rank(
                    (key == slot.key) & (tag_of(version, entry) == slot.tag),
                    worth,
                    entry,
                ));
            }
            let (entry, shift) = ((best & 3) as usize, (best & 3) as u32 * DATA_BITS);
            let data = if best < 4 { joined(all_data >> shift) } else { data };
            bucket[2 * entry].store(slot.key[0], Relaxed);
            bucket[2 * entry + 1].store(slot.key[1], Relaxed);
            bucket[6].store(all_data & !(DATA_MASK << shift) | data << shift, Relaxed);
            let change = u64::from(tag_of(version, entry) ^ slot.tag) << (TAG_SHIFT + 8 * entry);
            bucket[7].store((version + 2) & !(1 << (TAG_SHIFT - 1)) ^ change, Release);
        } else {
            bucket::replace::<DATA_BITS>(
                &self.words[slot.word..][..4],
                slot.key[0],
                |old| old & DATA_MASK,
                joined,
            );
        }
    }
}
