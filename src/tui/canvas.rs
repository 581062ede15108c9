//! A frame being drawn, which remembers what a click on each part of it means.

use nmoku::Cell;
use nmoku_session::{NodeId, Notation, Words};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_linebreak::{BreakOpportunity, linebreaks};
use unicode_width::UnicodeWidthStr;

use super::theme::Theme;

/// What a part of the screen stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Key(KeyCode),
    Cell(Cell),
    /// A row of the menu's games.
    Entry(usize),
    /// A setting of the menu, by its row, and which way to turn it.
    Setting(usize, isize),
    /// A move of a review, counted from 1.
    Move(NodeId),
}

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
    pub notation: Notation,
    /// The spinner's present frame.
    pub spinner: &'static str,
    pub targets: Vec<(Rect, Target)>,
    /// Where text is being typed.
    pub caret: Option<Point>,
}

impl Canvas<'_> {
    pub fn words(&self) -> Words {
        crate::locale::words().numbered(self.notation)
    }

    /// Writes a line in one row of an area, cut to its width, and returns that row.
    pub fn line<'l>(&mut self, area: Rect, row: usize, line: impl Into<Line<'l>>) -> Rect {
        let row = below(area, row);
        let row = Rect { height: row.height.min(1), ..row };
        line.into().render(row, self.buffer);
        row
    }

    /// Writes text over as many rows as it needs, and returns how many that is.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> usize {
        let lines = wrapped(text, area.width.into());
        for (row, line) in lines.iter().enumerate() {
            self.line(area, row, Span::styled(*line, style));
        }
        lines.len()
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    /// Writes a label and the end of the text being typed after it.
    pub fn field(&mut self, row: Rect, label: Span, text: &str) {
        let room = usize::from(row.width).saturating_sub(label.width() + 1);
        let mut tails = text.char_indices().map(|(at, _)| &text[at..]);
        let line = Line::from(vec![label, tails.find(|tail| tail.width() <= room).unwrap_or("").into()]);
        self.caret = Some(Point::new(row.x + (line.width() as u16).min(row.width), row.y));
        self.line(row, 0, line);
    }

    /// A row of keys and what they do. Those that do not fit are dropped, but never the last two.
    pub fn key_bar(&mut self, row: Rect, keys: &[(KeyCode, &'static str)]) {
        let button = |&(key, label): &(KeyCode, &'static str)| {
            let name = match key {
                KeyCode::Left => self.theme.glyph("◂ ▸", "Left/Right").to_owned(),
                KeyCode::Up => self.theme.glyph("▴ ▾", "Up/Down").to_owned(),
                KeyCode::Enter => "Enter".to_owned(),
                other => other.to_string(),
            };
            let spans = vec![Span::styled(name, self.theme.accent()), format!(" {}  ", say!(label)).into()];
            (key, Line::from(spans))
        };
        let mut buttons: Vec<_> = keys.iter().map(button).collect();
        while buttons.len() > 2
            && buttons.iter().map(|(_, line)| line.width()).sum::<usize>() > row.width.into()
        {
            buttons.remove(buttons.len() - 3);
        }
        let mut x = row.x + 1;
        for (key, line) in buttons {
            let area = Rect { x, width: line.width() as u16, ..row }.intersection(row);
            x += area.width;
            self.line(area, 0, line);
            self.targets.push((area, Target::Key(key)));
        }
    }
}

/// What is left of an area under its first rows.
pub fn below(area: Rect, rows: usize) -> Rect {
    let rows = rows.min(area.height.into()) as u16;
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}

/// A box of at most this size in the middle of an area.
pub fn centred(area: Rect, width: usize, height: usize) -> Rect {
    let (width, height) = (width.min(area.width.into()) as u16, height.min(area.height.into()) as u16);
    Rect { x: area.x + (area.width - width) / 2, y: area.y + (area.height - height) / 2, width, height }
}

/// The stretch of a list that fits some rows and keeps one entry in view.
pub fn window(length: usize, rows: usize, focus: usize) -> std::ops::Range<usize> {
    let start = focus.saturating_sub(rows / 2).min(length.saturating_sub(rows));
    start..length.min(start + rows)
}

/// Text with spaces after it up to a width on the terminal.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// Text padded to a width, or cut to it with dots.
pub fn fitted(text: &str, width: usize) -> String {
    if text.width() <= width {
        return padded(text, width);
    }
    let starts = text.char_indices().map(|(at, _)| &text[..at]);
    padded(
        &format!("{}...", starts.take_while(|start| start.width() + 3 <= width).last().unwrap_or("")),
        width,
    )
}

/// Text broken into lines by Unicode's rules, which also hold for Japanese, where no spaces mark the words.
pub fn wrapped(text: &str, width: usize) -> Vec<&str> {
    let (mut lines, mut start, mut last_chance) = (Vec::new(), 0, 0);
    for (end, chance) in linebreaks(text) {
        if text[start..end].trim_end().width() > width && last_chance > start {
            lines.push(text[start..last_chance].trim_end());
            start = last_chance;
        }
        if chance == BreakOpportunity::Mandatory {
            lines.push(text[start..end].trim_end());
            start = end;
        }
        last_chance = end;
    }
    lines
}
