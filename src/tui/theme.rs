//! Colours and characters. Each thing has a shape of its own, so colour only ever adds to it.
//!
//! No character here has an ambiguous East Asian width. Box lines, arrows and most circles do: Japanese
//! terminals draw them two cells wide, which would break the grid.

use nmoku::Player;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;

const STONES: [u8; 8] = [203, 221, 81, 114, 177, 215, 147, 251];
/// The same hues, dark enough to pass for a stone that is not there yet.
const GHOSTS: [u8; 8] = [131, 137, 31, 65, 97, 130, 61, 245];
const INK: u8 = 16;
const ACCENT: u8 = 75;

/// How much attention a cell's background asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Highlight {
    Board,
    Lit,
    Cursor,
}

#[derive(Clone, Copy)]
pub struct Theme {
    pub has_colour: bool,
    pub is_ascii: bool,
}

impl Theme {
    pub const FAINT: Style = Style::new().add_modifier(Modifier::DIM);
    pub const STRONG: Style = Style::new().add_modifier(Modifier::BOLD);

    pub fn for_terminal(wants_ascii: bool) -> Self {
        // The Linux console's font has none of the shapes.
        let is_console = std::env::var_os("TERM").is_some_and(|term| term == "linux");
        let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
        Self { has_colour, is_ascii: wants_ascii || is_console }
    }

    pub fn glyph(self, unicode: &'static str, ascii: &'static str) -> &'static str {
        if self.is_ascii { ascii } else { unicode }
    }

    pub fn pointer(self, is_shown: bool) -> Span<'static> {
        Span::styled(if is_shown { self.glyph("▸ ", "> ") } else { "  " }, self.accent())
    }

    pub fn spinner(self, step: usize) -> &'static str {
        let frames: &[_] = if self.is_ascii { &["|", "/", "-", "\\"] } else { &["▘", "▝", "▗", "▖"] };
        frames[step % frames.len()]
    }

    /// The title bar and dialogs. Both colours are set, so they suit light and dark terminals alike.
    pub fn bar(self) -> Style {
        self.on(253, 237, Style::new())
    }

    pub fn accent(self) -> Style {
        self.ink(Color::Indexed(32)).patch(Self::STRONG)
    }

    pub fn selected(self) -> Style {
        self.on(INK, ACCENT, Style::new().add_modifier(Modifier::REVERSED))
    }

    pub fn good(self) -> Style {
        self.ink(Color::Indexed(35)).patch(Self::STRONG)
    }

    pub fn bad(self) -> Style {
        self.ink(Color::Indexed(167))
    }

    /// A clock that is about to run out.
    pub fn warning(self) -> Style {
        self.on(231, 160, Style::new().add_modifier(Modifier::REVERSED)).patch(Self::STRONG)
    }

    /// The mark on a forbidden point.
    pub fn forbidden(self) -> Style {
        self.mark().patch(self.ink(Color::Indexed(213)))
    }

    pub fn ground(self, ground: Highlight) -> Style {
        match ground {
            Highlight::Board => self.on(241, 235, Self::FAINT),
            Highlight::Lit => self.on(110, 237, Style::new()).remove_modifier(Modifier::DIM),
            Highlight::Cursor => self.mark().patch(self.on(231, 240, Style::new())),
        }
    }

    /// An empty cell at the large scale, where it is a solid shape and needs less contrast than a dot.
    pub fn hole(self, is_lit: bool) -> Style {
        self.ink(Color::Indexed(if is_lit { 67 } else { 238 }))
    }

    /// The marks around a cell.
    pub fn mark(self) -> Style {
        self.ink(Color::Indexed(231)).patch(Self::STRONG).remove_modifier(Modifier::DIM)
    }

    /// A stone drawn in its colour on the ground.
    pub fn stone(self, player: Player) -> Style {
        self.mark().patch(self.ink(Color::Indexed(STONES[player.index() % STONES.len()])))
    }

    /// The stone that the cursor would place, when it is drawn in the same shape as a real one.
    pub fn ghost(self, player: Player) -> Style {
        self.ink(Color::Indexed(GHOSTS[player.index() % GHOSTS.len()])).remove_modifier(Modifier::BOLD)
    }

    /// A stone drawn as a tile of its colour.
    pub fn tile(self, player: Player) -> Style {
        self.mark().patch(self.on(INK, STONES[player.index() % STONES.len()], Style::new()))
    }

    /// The cell of a suggested move.
    pub fn suggestion(self) -> Style {
        self.mark().patch(self.selected())
    }

    /// A stone of a line that ended the game.
    pub fn winning(self) -> Style {
        self.mark().patch(self.on(INK, 231, Style::new().add_modifier(Modifier::REVERSED)))
    }

    /// The same at the large scale.
    pub fn winning_shape(self, player: Player) -> Style {
        self.mark().patch(self.on(231, GHOSTS[player.index() % GHOSTS.len()], Style::new()))
    }

    /// A player's tile, for use in a line of text.
    pub fn badge(self, player: Player) -> Span<'static> {
        Span::styled(format!(" {} ", nmoku_session::letter(player)), self.tile(player))
    }

    fn ink(self, colour: Color) -> Style {
        if self.has_colour { Style::new().fg(colour) } else { Style::new() }
    }

    fn on(self, ink: u8, paper: u8, without_colour: Style) -> Style {
        if self.has_colour {
            Style::new().fg(Color::Indexed(ink)).bg(Color::Indexed(paper))
        } else {
            without_colour
        }
    }
}
