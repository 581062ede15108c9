//! The flat block of memory under a search table.

use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

/// Zeroed words that threads share. They start on a cache line, and pages are taken only when touched.
pub(crate) struct Memory {
    map: MmapMut,
    start: usize,
    words: usize,
}

impl Memory {
    /// The fewest bytes that a block has.
    pub const SMALLEST: usize = 4096;

    /// A block of about this many bytes, or of fewer if the system refuses that many.
    pub fn new(bytes: usize) -> Self {
        let bytes = bytes.max(Self::SMALLEST) / 64 * 64;
        let alignment = if bytes >= HUGE_PAGE { HUGE_PAGE } else { 64 };
        match MmapMut::map_anon(bytes.saturating_add(alignment)) {
            Ok(map) => {
                // Random access to a large table misses the TLB on small pages. Refusal only costs speed.
                #[cfg(target_os = "linux")]
                let _ = map.advise(memmap2::Advice::HugePage);
                Self { start: map.as_ptr().align_offset(alignment), map, words: bytes / 8 }
            }
            Err(_) if bytes > Self::SMALLEST => Self::new(bytes / 2),
            Err(_) => std::alloc::handle_alloc_error(std::alloc::Layout::new::<[u8; Self::SMALLEST]>()),
        }
    }

    /// The block as bytes, to clear, save or restore while no search runs.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.map[self.start..][..self.words * 8]
    }
}

impl Deref for Memory {
    type Target = [AtomicU64];

    #[inline]
    fn deref(&self) -> &[AtomicU64] {
        // SAFETY: the range is aligned and inside a private writable mapping that lives as long as `self`,
        // and the only access that is not atomic needs `&mut self`.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().add(self.start).cast(), self.words) }
    }
}

/// Asks the processor to start loading a value's cache line.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect on the program's state, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
