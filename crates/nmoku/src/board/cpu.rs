//! Chooses instructions at run time, because the default x86-64 target is the processor of 2003.

/// What this processor can do. Only [`Cpu::detect`] can vouch for more than the portable instructions.
#[derive(Clone, Copy)]
pub(super) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Cpu {
    #[cfg(test)]
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        has_avx2: false,
    };

    pub fn detect() -> Self {
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2"),
        }
    }

    /// Calls a closure, compiled for this processor as far as it is `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            #[target_feature(enable = "avx2,bmi2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `detect` found both features.
            return unsafe { with_avx2(work) };
        }
        work()
    }
}
