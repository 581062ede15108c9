//! The numbering of a network's rows.

/// A run of rows, one for each choice of N digits.
///
/// Training lets a row borrow from those that share a digit with it, and from those that differ only in the first.
#[derive(Clone, Copy)]
pub struct RowTable<const N: usize> {
    first: usize,
    pub radices: [usize; N],
}

impl<const N: usize> RowTable<N> {
    pub const fn starting_at(first: usize, radices: [usize; N]) -> Self {
        Self { first, radices }
    }

    /// The first row after it.
    pub const fn end(self) -> usize {
        let (mut rows, mut digit) = (1, 0);
        while digit < N {
            (rows, digit) = (rows * self.radices[digit], digit + 1);
        }
        self.first + rows
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "an iterator may not be inlined into the vector code")]
    pub fn row(self, digits: [usize; N]) -> usize {
        let mut row = 0;
        for digit in 0..N {
            debug_assert!(digits[digit] < self.radices[digit]);
            row = row * self.radices[digit] + digits[digit];
        }
        self.first + row
    }
}

/// Defines tables that lie end to end, and `TABLES` with the radices of each.
macro_rules! row_tables {
    ($($(#[$doc:meta])* $name:ident = $radices:expr;)*) => {
        pub(super) const TABLES: &[&[usize]] = &[$(&$radices),*];
        $crate::nn::row_tables!(@at 0; $($(#[$doc])* $name = $radices;)*);
    };
    (@at $first:expr;) => {};
    (@at $first:expr; $(#[$doc:meta])* $name:ident = $radices:expr; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::nn::RowTable<{ $radices.len() }> = $crate::nn::RowTable::starting_at($first, $radices);
        $crate::nn::row_tables!(@at $name.end(); $($rest)*);
    };
}
pub(crate) use row_tables;
