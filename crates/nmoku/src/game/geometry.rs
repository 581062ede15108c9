//! A board's lines as a table, for games that have few enough. Every fast board is built from one.

use super::Rules;

/// Lines and cells by their indexes: the cells of each line, and the lines through each cell.
pub(crate) struct Geometry {
    pub cells_of: Vec<Vec<u32>>,
    pub lines_of: Vec<Vec<u32>>,
}

impl Geometry {
    /// Every line of a game, unless they have more than `most_cells` cells in all.
    pub fn new(rules: &Rules, most_cells: usize) -> Option<Self> {
        let lines = || rules.lines().map(|line| line.iter().map(|cell| cell.index() as u32).collect());
        (rules.line_count() <= (most_cells / rules.k()) as u64)
            .then(|| Self::of_lines(rules.cell_count(), lines().collect()))
    }

    /// The table of chosen lines, in a chosen order.
    pub fn of_lines(cell_count: usize, cells_of: Vec<Vec<u32>>) -> Self {
        let mut lines_of = vec![Vec::new(); cell_count];
        for (line, cells) in (0..).zip(&cells_of) {
            cells.iter().for_each(|&cell| lines_of[cell as usize].push(line));
        }
        Self { cells_of, lines_of }
    }
}
