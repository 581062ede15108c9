//! The reference position against brute force and published counts.

use std::collections::{BTreeSet, HashSet};

use rand::seq::IteratorRandom;

use crate::testing::{position, random_rules, rng, rules};
use crate::{Cell, ErrorKind, Player, Position, Rules, Status};

type CellSet = BTreeSet<Cell>;

/// Every direction as a step an axis, both ways round.
fn directions(rules: &Rules) -> impl Iterator<Item = Vec<isize>> {
    let axes = rules.size().len() as u32;
    let steps = move |code: isize| (0..axes).map(|axis| code / 3isize.pow(axis) % 3 - 1).collect::<Vec<_>>();
    (0..3isize.pow(axes)).map(steps).filter(|steps| steps.iter().any(|&step| step != 0))
}

/// The cells from one cell onward in a direction, until the edge or the start comes round again.
fn walk<'a>(rules: &'a Rules, from: Cell, steps: &'a [isize]) -> impl Iterator<Item = Cell> + 'a {
    std::iter::successors(Some(from), move |&cell| {
        let mut place = rules.coordinates(cell);
        for (axis, at) in place.iter_mut().enumerate() {
            let side = rules.size()[axis];
            *at = if rules.wraps(axis) {
                (*at + side).checked_add_signed(steps[axis])? % side
            } else {
                at.checked_add_signed(steps[axis])?
            };
        }
        rules.cell_at(&place).filter(|&next| next != from)
    })
}

fn lines_by_brute_force(rules: &Rules) -> HashSet<CellSet> {
    let mut lines = HashSet::new();
    for steps in directions(rules) {
        let from = |start| walk(rules, Cell::new(start), &steps).take(rules.k()).collect::<CellSet>();
        lines.extend((0..rules.cell_count()).map(from).filter(|line| line.len() == rules.k()));
    }
    lines
}

fn runs_by_brute_force(position: &Position, cell: Cell) -> HashSet<CellSet> {
    let rules = position.rules();
    let run = |steps: Vec<isize>| {
        let back: Vec<isize> = steps.iter().map(|step| -step).collect();
        let half = |steps| {
            walk(rules, cell, steps).take_while(|&other| position.stone(other) == position.stone(cell))
        };
        half(&steps).chain(half(&back)).collect::<CellSet>()
    };
    directions(rules)
        .map(run)
        .filter(|run| run.len() == rules.k() || run.len() > rules.k() && !rules.is_exact())
        .collect()
}

#[track_caller]
fn assert_each_once(found: Vec<Vec<Cell>>, expected: &HashSet<CellSet>, context: &dyn std::fmt::Debug) {
    assert_eq!(found.len(), expected.len(), "{context:?}");
    assert_eq!(&found.into_iter().map(CellSet::from_iter).collect::<HashSet<_>>(), expected, "{context:?}");
}

#[test]
fn published_line_counts() {
    let counts = [
        ("line", 10),
        ("7x6,k=4", 69),
        ("connect4,wrap", 105),
        ("3x3,wrap", 12),
        ("gomoku", 572),
        ("3^3", 49),
        ("4^3", 76),
        ("5^3", 109),
        ("3^4", 272),
        ("4^4", 520),
        ("3^12", (5u64.pow(12) - 3u64.pow(12)) / 2),
        ("2^12", 4096 * 4095 / 2),
    ];
    for (game, count) in counts {
        assert_eq!(rules(game).line_count(), count, "{game}");
    }
}

#[test]
fn lines_match_brute_force() {
    let mut rng = rng(1);
    // On these, two directions go round the same cells in different orders.
    let rings =
        ["3x4x12,k=12,wrap", "3x4x12,k=11,wrap", "3x4x12,k=10,wrap", "4x6x12,k=11,wrap=1:2"].map(rules);
    for rules in (0..300).map(|_| random_rules(&mut rng, 80)).chain(rings) {
        let expected = lines_by_brute_force(&rules);
        assert_eq!(rules.line_count(), expected.len() as u64, "{rules}");
        assert_each_once(rules.lines().collect(), &expected, &rules);
        let cell = Cell::new(rules.cell_count() / 3);
        let through = expected.into_iter().filter(|line| line.contains(&cell)).collect();
        assert_each_once(rules.lines_through(cell).collect(), &through, &rules);
    }
}

#[test]
fn random_games_match_brute_force_and_read_back() {
    let mut rng = rng(2);
    for _ in 0..500 {
        let rules = random_rules(&mut rng, 60);
        assert_eq!(rules.to_string().parse(), Ok(rules.clone()));
        let mut position = Position::new(&rules);
        while let Some(action) = position.legal_moves().choose(&mut rng) {
            let (before, mover) = (position.clone(), position.next_player());
            let cell = position.play(action).unwrap();
            let runs = runs_by_brute_force(&position, cell);
            assert_each_once(position.winning_lines(), &runs, &position);
            let status = match runs.is_empty() {
                true if position.empty_count() == 0 => Status::Drawn,
                true => Status::Playing,
                false if rules.is_misere() => Status::Won(position.next_player()),
                false => Status::Won(mover),
            };
            assert_eq!(position.status(), status, "{position:?}");

            let set_up = Position::parse(&rules, &position.board_text()).unwrap();
            assert_eq!((&set_up, set_up.status()), (&position, status));
            assert_each_once(set_up.winning_lines(), &runs, &position);
            assert!(set_up.legal_moves().eq(position.legal_moves()));

            let mut undone = position.clone();
            assert_eq!(undone.undo(), Some(action));
            assert!(undone == before && undone.legal_moves().eq(before.legal_moves()));
        }
        assert!(Position::parse(&rules, &position.to_string()).unwrap().moves().eq(position.moves()));
    }
}

#[test]
fn distinct_connect_four_positions() {
    let mut level = HashSet::from([position("connect4", "-")]);
    for expected in [7, 49, 238, 1120, 4263, 16422, 54859] {
        let after = |parent: &Position, action| {
            let mut child = parent.clone();
            child.play(action).map(|_| child).unwrap()
        };
        level = level
            .iter()
            .flat_map(|parent| parent.legal_moves().map(|action| after(parent, action)))
            .collect();
        assert_eq!(level.len(), expected);
    }
}

#[test]
fn every_qubic_line_wins_at_each_of_its_cells() {
    let rules = rules("qubic");
    for line in rules.lines() {
        for last in 0..4 {
            let mut spare =
                [0, 1, 4, 21, 38, 59, 62].map(Cell::new).into_iter().filter(|cell| !line.contains(cell));
            let mut position = Position::new(&rules);
            for turn in 1..4 {
                position.play(rules.move_at(line[(last + turn) % 4])).unwrap();
                position.play(rules.move_at(spare.next().unwrap())).unwrap();
            }
            position.play(rules.move_at(line[last])).unwrap();
            assert_eq!((position.winner(), position.winning_lines()), (Player::new(1), vec![line.clone()]));
        }
    }
}

#[test]
fn games_are_read_as_meant() {
    let cases = [
        ("connect-four", "7x6,k=4,gravity"),
        (" Score Four ", "4x4x4,k=4,gravity"),
        ("tic-tac-toe", "3x3,k=3"),
        ("７ｘ６、 Gravity", "7x6,k=4,gravity"),
        ("7 × 6, k = 3", "7x6,k=3"),
        ("3^4", "3x3x3x3,k=3"),
        ("4³", "4x4x4,k=4"),
        ("19x19", "19x19,k=5"),
        ("connect4,players=3,k=5,players=2", "7x6,k=5,gravity"),
        ("5x5,misère,exact,wrap=2:1", "5x5,k=5,wrap,exact,misere"),
        ("7x6,wrap,gravity", "7x6,k=4,gravity,wrap"),
        ("3^3,wrap,wrap=3:1", "3x3x3,k=3,wrap=1:3"),
    ];
    for (text, canonical) in cases {
        assert_eq!(rules(text).to_string(), canonical);
    }
    assert!(Rules::presets().map(|(name, rules)| rules.preset_name() == Some(name)).eq([true; 9]));
}

#[test]
fn bad_games_name_the_cause() {
    let cases = [
        ("", "no game"),
        ("chess", "neither a preset"),
        ("7x", "neither a preset"),
        ("0x3", "at least one cell"),
        ("1", "too small"),
        ("2^13", "the limit is 12"),
        ("2^99999999999999999999", "the limit is 12"),
        ("1025x1024", "1,048,576"),
        ("99999999999999999999x99999999999", "1,048,576"),
        ("3x3,k=4", "the longest side, 3"),
        ("3x3,k=1", "from 2"),
        ("3x3,k", "needs a whole number"),
        ("3x3,players=17", "from 2 to 16"),
        ("12,gravity", "two axes"),
        ("3x3,misere,players=3", "two players"),
        ("connect4,wrap=2", "gravity axis"),
        ("2x5,wrap", "3 cells"),
        ("3x3,wrap=3", "axes from 1 to 2"),
        ("3x3,exact=no", "takes no value"),
        ("3x3,fast", "unknown option 'fast'"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Rules>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert_eq!("2^13".parse::<Rules>().unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn moves_are_read_as_meant() {
    let cases = [
        ("connect4", "4453", "4 4 5 3"),
        ("connect4", "4,4, 5、３", "4 4 5 3"),
        ("connect4", " - ", "-"),
        ("line", "12 1", "12 1"),
        ("line", "11", "11"),
        ("gomoku", "H8 i9j10", "8,8 9,9 10,10"),
        ("score4", "2 3 (1, 4), (4 4) ２，３ 1 , 1", "2,3 1,4 4,4 2,3 1,1"),
        ("qubic", "1 2 3 4,4,4", "1,2,3 4,4,4"),
        ("tictactoe", "Board: X.. / .o. / ... c3", "board:1../.2./... 3,3"),
        ("4x2,k=3,gravity", "board:12.. .... 34", "board:12../.... 3 4"),
        ("13,k=2,players=12", "board:123456789ab.. 13", "board:123456789ab.. 13"),
    ];
    for (game, text, canonical) in cases {
        assert_eq!(position(game, text).to_string(), canonical);
    }
}

#[test]
fn bad_moves_name_the_cause_and_place() {
    let cases = [
        ("connect4", "4444444", "move 7: column 4 is full"),
        ("connect4", "12121212", "move 8: the game is already over"),
        ("connect4", "408", "move 2: there is no column 0: choose from 1 to 7"),
        ("connect4", "1 44", "move 2: the packed word '44'"),
        ("connect4", "44 1", "move 1: the packed word '44'"),
        ("connect4", "3.0", "move 1: '3.0' is not a move"),
        ("connect4", "1 a", "move 2: 'a' is not a move"),
        ("connect4", "-1", "move 1: '-1' is not a move"),
        ("score4", "1,2,3,4", "has 4 coordinates"),
        ("score4", "1 2,3", "'1' has 1 coordinate"),
        ("score4", "(1,2", "is not a move"),
        ("tictactoe", "2,2 b2", "move 2: cell 2,2 is taken"),
        ("tictactoe", "1,99999999999999999999999", "coordinate 2 runs from 1 to 3"),
        ("tictactoe", "board:x../.o./.. 1,3", "has 8 cells"),
        ("tictactoe", "board:xx./.../...", "stone counts (2, 0)"),
        ("tictactoe", "board:o../.../...", "stone counts (0, 1)"),
        ("tictactoe", "board:x3./.../...", "'3' at cell 2"),
        ("tictactoe", "board:xxx/oo./o..", "player 1 has a line"),
        ("3x3,gravity", "board:.../x../...", "1,2 is floating"),
    ];
    for (game, text, cause) in cases {
        let error = Position::parse(&rules(game), text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    assert!(rules("connect4").parse_move("4 5").unwrap_err().to_string().contains("more than one move"));
}

#[test]
fn neighbours_of_players_1_and_11_make_no_line() {
    let position = position("12,k=2,players=12", "1 3 4 5 6 7 8 9 10 11 2");
    assert_eq!((position.status(), position.stone(Cell::new(1))), (Status::Playing, Player::new(11)));
}
