//! Renju's limits on the first player, who is called Black here.

use super::{Cell, Player, Rules};

/// Why a move is forbidden to the first player in Renju. A move that makes exactly five never is.
///
/// ```
/// use nmoku::{Foul, Position};
///
/// let position = Position::parse(&"renju".parse()?, "f8 a1 g8 a3 h6 a5 h7 a7")?;
/// assert_eq!(position.foul(position.rules().parse_move("h8")?), Some(Foul::DoubleThree));
/// # Ok::<(), nmoku::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Foul {
    /// It makes two threes, each of which one more allowed stone would turn into a straight four (三三).
    DoubleThree,
    /// It makes two fours, in one direction or in two (四四).
    DoubleFour,
    /// It makes six or more in a row (長連).
    Overline,
}

impl Foul {
    /// The word that JSON output uses: `double-three`, `double-four` or `overline`.
    pub fn name(self) -> &'static str {
        match self {
            Self::DoubleThree => "double-three",
            Self::DoubleFour => "double-four",
            Self::Overline => "overline",
        }
    }
}

/// One step along each direction, across and up.
pub(crate) const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
/// No stone further from a point than this bears on the runs through it.
pub(crate) const REACH: isize = 5;
const CENTRE: u32 = 8;

/// The points along one direction around a black stone, a bit each.
#[derive(Clone, Copy)]
struct Row {
    black: u32,
    empty: u32,
}

impl Row {
    /// The bits just past the two ends of the run through the centre.
    fn ends(self) -> [u32; 2] {
        [
            CENTRE - (self.black << (31 - CENTRE)).leading_ones(),
            CENTRE + (self.black >> CENTRE).trailing_ones(),
        ]
    }

    fn run(self) -> u32 {
        let [before, after] = self.ends();
        after - before - 1
    }

    /// Each empty end of the run, and the row with a black stone there.
    fn extensions(self) -> impl Iterator<Item = (u32, Self)> {
        let empty_ends = self.ends().into_iter().filter(move |end| self.empty >> end & 1 == 1);
        empty_ends.map(move |end| (end, Self { black: self.black | 1 << end, ..self }))
    }

    fn ways_to_five(self) -> usize {
        self.extensions().filter(|(_, row)| row.run() == 5).count()
    }

    fn is_straight_four(self) -> bool {
        self.run() == 4 && self.ways_to_five() == 2
    }

    /// The steps to each point that would make a straight four.
    fn straight_four_points(self) -> impl Iterator<Item = isize> {
        self.extensions()
            .filter(|(_, row)| row.is_straight_four())
            .map(|(end, _)| end as isize - CENTRE as isize)
    }
}

#[derive(PartialEq, Eq)]
enum Verdict {
    Five,
    Plain,
    Foul(Foul),
}

/// A board, and the black stones that are only supposed to be on it.
struct Judge<F> {
    size: [usize; 2],
    stone: F,
    supposed: Vec<(isize, isize)>,
}

impl<F: Fn(usize, usize) -> Option<usize>> Judge<F> {
    fn row(&self, (x, y): (isize, isize), (across, up): (isize, isize)) -> Row {
        let mut row = Row { black: 1 << CENTRE, empty: 0 };
        for steps in (-REACH..=REACH).filter(|&steps| steps != 0) {
            let (point, bit) = ((x + steps * across, y + steps * up), 1 << (CENTRE as isize + steps));
            if (point.0 as usize) < self.size[0] && (point.1 as usize) < self.size[1] {
                match (self.stone)(point.0 as usize, point.1 as usize) {
                    Some(0) => row.black |= bit,
                    Some(_) => (),
                    None if self.supposed.contains(&point) => row.black |= bit,
                    None => row.empty |= bit,
                }
            }
        }
        row
    }

    fn verdict(&mut self, point: (isize, isize)) -> Verdict {
        let rows = DIRECTIONS.map(|direction| self.row(point, direction));
        if rows.iter().any(|row| row.run() == 5) {
            return Verdict::Five;
        }
        if rows.iter().any(|row| row.run() > 5) {
            return Verdict::Foul(Foul::Overline);
        }
        if rows.iter().map(|row| row.ways_to_five() - usize::from(row.is_straight_four())).sum::<usize>() > 1
        {
            return Verdict::Foul(Foul::DoubleFour);
        }
        if rows.iter().filter(|row| row.straight_four_points().next().is_some()).count() < 2 {
            return Verdict::Plain;
        }
        // A three is false if its straight four would be a foul itself, or would come with a five.
        self.supposed.push(point);
        let threes = rows.into_iter().zip(DIRECTIONS).filter(|&(row, (across, up))| {
            row.straight_four_points()
                .any(|steps| self.verdict((point.0 + steps * across, point.1 + steps * up)) == Verdict::Plain)
        });
        let is_double = threes.take(2).count() == 2;
        self.supposed.pop();
        if is_double { Verdict::Foul(Foul::DoubleThree) } else { Verdict::Plain }
    }
}

/// Why Black may not play on an empty point. `stone` gives the index of the player at a column and a row.
pub(crate) fn foul_at(
    size: [usize; 2],
    (column, row): (usize, usize),
    stone: impl Fn(usize, usize) -> Option<usize>,
) -> Option<Foul> {
    match (Judge { size, stone, supposed: Vec::new() }).verdict((column as isize, row as isize)) {
        Verdict::Foul(foul) => Some(foul),
        Verdict::Five | Verdict::Plain => None,
    }
}

impl Rules {
    /// [`foul_at`] for a cell among the stones of this game's board.
    pub(crate) fn foul(&self, cell: Cell, stones: &[Option<Player>]) -> Option<Foul> {
        let size = [self.size()[0], self.size()[1]];
        let stone = |column: usize, row: usize| stones[row * size[0] + column].map(Player::index);
        foul_at(size, (cell.index() % size[0], cell.index() / size[0]), stone)
    }
}
