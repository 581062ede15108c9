//! What the fuzz targets share.

/// Whether a game is quick to replay. Larger ones would take the fuzzer's time and reach no more of the parsers.
pub fn is_small(rules: &nmoku::Rules) -> bool {
    rules.cell_count() <= 4096
}
