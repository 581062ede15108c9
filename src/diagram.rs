//! A board as plain text: one grid, layers side by side, or a grid of slices.
//!
//! It is all ASCII but the captions, so that it lines up in any terminal.

use std::collections::HashSet;
use std::ops::Range;

use clap::builder::styling::Style;
use nmoku::{Cell, Position, Rules};
use nmoku_session::Notation;
use unicode_width::UnicodeWidthStr;

use crate::locale::words;
use crate::stones;

/// A board of more cells is shown in part, around the last move.
const MOST_CELLS: usize = 4096;
const CELLS_OF_A_PART: usize = 441;
const GAP: &str = "   ";
const FAINT: Style = Style::new().dimmed();

/// Draws a position. `(X)` is of a last turn, `[X]` is of a line that ended the game, and a digit is forbidden.
pub fn draw(position: &Position, notation: Notation) -> String {
    let rules = position.rules();
    let lines = position.winning_lines();
    let last = position.played_cells().last().copied();
    let window = window(rules, last.or_else(|| lines.first()?.first().copied()));
    let is_whole = window.iter().map(Range::len).eq(rules.size().iter().copied());
    let in_lines = lines.iter().flatten().copied().collect();
    let in_last_turns = position.played_cells()[position.last_turns()].iter().copied().collect();
    let diagram = Diagram { position, notation, window, in_last_turns, in_lines };
    let width = terminal_size::terminal_size_of(std::io::stdout()).map_or(100, |(width, _)| width.0.into());
    let mut text = diagram.render(width);
    if !is_whole {
        let corner = |at: fn(&Range<usize>) -> usize| diagram.label(diagram.window.iter().map(at));
        text += "\n";
        text += &say!("diagram-part", from = corner(|range| range.start), to = corner(|range| range.end - 1));
        for line in &lines {
            let [from, to] = [line[0], line[line.len() - 1]].map(|end| diagram.label(rules.coordinates(end)));
            text += &format!("\n{}", say!("diagram-line", from = from, to = to));
        }
    }
    words()
        .numbered(notation)
        .forbidden(position)
        .into_iter()
        .fold(text, |text, why| format!("{text}\n{why}"))
}

/// The caption of the slice with these coordinates past the second, as they are written.
pub fn caption(place: &[usize]) -> String {
    match place {
        [] => String::new(),
        [layer] => say!("diagram-layer", number = *layer),
        _ => place.iter().fold("x,y".to_owned(), |text, at| format!("{text},{at}")),
    }
}

/// The range of each axis to draw.
fn window(rules: &Rules, focus: Option<Cell>) -> Vec<Range<usize>> {
    let mut lengths = rules.size().to_vec();
    if rules.cell_count() > MOST_CELLS {
        let mut room = CELLS_OF_A_PART;
        for (axis, length) in lengths.iter_mut().enumerate() {
            *length = (*length).min(if axis < 2 { CELLS_OF_A_PART.isqrt() } else { room });
            room /= *length;
        }
    }
    let focus = rules.coordinates(focus.unwrap_or(Cell::new(0)));
    let range = |axis: usize| {
        let start = focus[axis].saturating_sub(lengths[axis] / 2).min(rules.size()[axis] - lengths[axis]);
        start..start + lengths[axis]
    };
    (0..lengths.len()).map(range).collect()
}

struct Diagram<'a> {
    position: &'a Position,
    notation: Notation,
    window: Vec<Range<usize>>,
    in_last_turns: HashSet<Cell>,
    in_lines: HashSet<Cell>,
}

impl Diagram<'_> {
    fn render(&self, width: usize) -> String {
        let columns = &self.window[0];
        let band = (width.saturating_sub(self.margin()) / self.pitch()).clamp(1, columns.len());
        let widest_caption = caption(&self.window.iter().skip(2).map(|range| range.end).collect::<Vec<_>>());
        let panel_width = self.margin() + (band * self.pitch()).max(widest_caption.width() + 1);
        let abreast = ((width + GAP.len()) / (panel_width + GAP.len())).max(1);
        let mut blocks = Vec::new();
        // The third axis runs across the page, and every later one down it.
        for row in self.slices().chunks(self.window.get(2).map_or(1, Range::len)) {
            let bands = || columns.clone().step_by(band).map(|start| start..columns.end.min(start + band));
            let panels: Vec<_> = row
                .iter()
                .flat_map(|place| bands().map(|columns| self.panel(place, columns, panel_width)))
                .collect();
            for group in panels.chunks(abreast) {
                let line =
                    |index: usize| group.iter().map(|panel| &*panel[index]).collect::<Vec<_>>().join(GAP);
                let lines: Vec<_> =
                    (0..group[0].len()).map(|index| line(index).trim_end().to_owned()).collect();
                blocks.push(lines.join("\n"));
            }
        }
        blocks.join("\n\n")
    }

    /// Each slice's coordinates past the second, the earliest axis changing fastest.
    fn slices(&self) -> Vec<Vec<usize>> {
        self.window.iter().skip(2).fold(vec![Vec::new()], |places, range| {
            range.clone().flat_map(|at| places.iter().map(move |place| [place, &[at][..]].concat())).collect()
        })
    }

    /// The lines of one slice, each padded to `width`.
    fn panel(&self, place: &[usize], columns: Range<usize>, width: usize) -> Vec<String> {
        let (margin, pitch) = (self.margin(), self.pitch());
        let padding = " ".repeat(width - margin - columns.len() * pitch);
        let mut lines = Vec::new();
        if !place.is_empty() {
            let text =
                caption(&place.iter().map(|at| at + self.notation.numbering.first()).collect::<Vec<_>>());
            lines.push(format!("{:margin$} {text}{}", "", " ".repeat(width - margin - 1 - text.width())));
        }
        for row in self.window.get(1).cloned().unwrap_or(0..1).rev() {
            let label = if margin == 0 {
                String::new()
            } else {
                format!("{} ", self.notation.label(self.position.rules(), 1, row))
            };
            let cell = |column| {
                let coordinates = [&[column, row][..self.window.len().min(2)], place].concat();
                let cell = self.position.rules().cell_at(&coordinates);
                " ".repeat(pitch - 3) + &cell.map(|cell| self.cell(cell)).unwrap_or_default()
            };
            lines.push(format!("{label:>margin$}{}{padding}", columns.clone().map(cell).collect::<String>()));
        }
        let labels: String =
            columns.map(|column| format!("{:>1$} ", self.label([column]), pitch - 1)).collect();
        lines.push(format!("{:margin$}{labels}{padding}", ""));
        lines
    }

    fn cell(&self, cell: Cell) -> String {
        match self.position.stone(cell).map(stones::painted) {
            None if let Some(foul) = self.position.foul(self.position.rules().move_at(cell)) => {
                format!(" {} ", words().foul_mark(foul))
            }
            None => format!(" {FAINT}.{FAINT:#} "),
            Some(stone) if self.in_lines.contains(&cell) => format!("[{stone}]"),
            Some(stone) if self.in_last_turns.contains(&cell) => format!("({stone})"),
            Some(stone) => format!(" {stone} "),
        }
    }

    /// The width of a cell, which its column's label must fit.
    fn pitch(&self) -> usize {
        (self.label([self.window[0].end - 1]).len() + 1).max(3)
    }

    /// The width of the row labels. A flat board with gravity has none, since no move names a row.
    fn margin(&self) -> usize {
        if self.position.rules().move_size().len() < 2 {
            0
        } else {
            self.notation.label(self.position.rules(), 1, self.window[1].end - 1).len() + 1
        }
    }

    fn label(&self, coordinates: impl IntoIterator<Item = usize>) -> String {
        let label = |(axis, at)| self.notation.label(self.position.rules(), axis, at);
        coordinates.into_iter().enumerate().map(label).collect::<Vec<_>>().join(",")
    }
}
