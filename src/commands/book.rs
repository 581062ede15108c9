//! `nmoku book`. The file is a header, then a line a position: its packed word, its score, and the nodes
//! that it took. Lines are only ever added, so a run can be stopped at any time and started again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use nmoku::{Move, Position, Rules, Solver};

use crate::failure::{Failure, Result};
use crate::{flags, output, progress};

/// Write the exact scores of a flat gravity game's openings to a file, resuming if it exists
#[derive(clap::Args)]
pub struct Args {
    /// A game with gravity, two axes, two players and at most 9 columns
    game: String,

    /// The book to write or continue
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Include every position with up to this many stones
    #[arg(long, value_name = "N", default_value_t = 6)]
    plies: usize,

    /// Then include the moves of each position that took this many nodes, dearest first
    #[arg(long, value_name = "NODES")]
    costly: Option<u64>,

    #[command(flatten)]
    search: flags::Search,
}

#[derive(Clone, Copy)]
struct Entry {
    score: i32,
    nodes: u64,
}

struct Book<'a> {
    path: &'a Path,
    file: File,
    entries: HashMap<Position, Entry>,
    solver: Solver,
}

pub fn run(args: Args) -> Result {
    let rules: Rules = args.game.parse()?;
    if !(rules.has_gravity() && rules.is_packable() && rules.player_count() == 2) {
        return Err(Failure::Input(say!("book-wrong-game")));
    }
    let mut solver = Solver::new(&rules, args.search.controls());
    solver.set_book(false);
    let mut book = Book::open(&args.out, &rules, solver)?;
    let is_complete = book.fill(&Position::new(&rules), args.plies)?.is_some()
        && args.costly.map_or(Ok(true), |nodes| book.deepen(nodes))?;
    output::print(say!(
        if is_complete { "book-complete" } else { "book-stopped" },
        count = book.entries.len()
    ))
}

impl<'a> Book<'a> {
    fn open(path: &'a Path, rules: &Rules, solver: Solver) -> Result<Self> {
        let header = format!("# nmoku book 1 {rules}");
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(failed(path))?;
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Failure::Input(say!("book-busy", path = path.display().to_string())));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(failed(path))?;
        let text = String::from_utf8_lossy(&bytes);
        let refuse = |line: usize| {
            Failure::Input(say!(
                "book-bad-line",
                path = path.display().to_string(),
                line = line,
                game = rules.to_string()
            ))
        };
        if text.lines().next().is_some_and(|first| first.trim_start_matches('\u{feff}') != header) {
            return Err(refuse(1));
        }
        // A line without its end was cut short by a kill, and is solved again.
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut entries = HashMap::new();
        for (index, line) in whole.lines().enumerate().skip(1).filter(|(_, line)| !line.trim().is_empty()) {
            let (position, entry) = parse_line(rules, line).ok_or_else(|| refuse(index + 1))?;
            entries.insert(position, entry);
        }
        file.set_len(whole.len() as u64).map_err(failed(path))?;
        if whole.is_empty() {
            writeln!(file, "{header}").map_err(failed(path))?;
        }
        Ok(Self { path, file, entries, solver })
    }

    fn get(&self, position: &Position) -> Option<Entry> {
        self.entries.get(position).or_else(|| self.entries.get(&mirror(position))).copied()
    }

    fn add(&mut self, position: &Position, entry: Entry) -> Result<Option<Entry>> {
        let line = format!("{} {} {}\n", position.to_string().replace(' ', ""), entry.score, entry.nodes);
        self.file.write_all(line.as_bytes()).map_err(failed(self.path))?;
        self.entries.insert(position.clone(), entry);
        progress::show(say!("book-progress", count = self.entries.len(), line = line.trim_end()));
        Ok(Some(entry))
    }

    /// A position's entry, by search if the book lacks it. `None` if a limit or Ctrl-C came first.
    fn solve(&mut self, position: &Position) -> Result<Option<Entry>> {
        if let Some(entry) = self.get(position) {
            return Ok(Some(entry));
        }
        let solution = self.solver.solve(position)?;
        match solution.value().score().map(|score| Entry { score, nodes: solution.nodes() }) {
            Some(entry) if !position.is_over() => self.add(position, entry),
            entry => Ok(entry),
        }
    }

    /// Adds every position below this one, searching only the deepest and taking the rest from their moves.
    fn fill(&mut self, position: &Position, plies: usize) -> Result<Option<Entry>> {
        if position.stone_count() >= plies || position.is_over() {
            return self.solve(position);
        }
        let mut score = i32::MIN;
        for child in children(position) {
            let Some(entry) = self.fill(&child, plies)? else { return Ok(None) };
            score = score.max(-entry.score);
        }
        match self.get(position) {
            None => self.add(position, Entry { score, nodes: 0 }),
            entry => Ok(entry),
        }
    }

    /// Adds the moves of costly positions, and theirs in turn. Returns false if it was stopped.
    fn deepen(&mut self, costly: u64) -> Result<bool> {
        let mut waiting: BinaryHeap<_> = self
            .entries
            .iter()
            .map(|(position, entry)| (entry.nodes, Reverse(position.to_string())))
            .collect();
        let mut expanded = HashSet::new();
        let Some(rules) = self.entries.keys().next().map(|position| position.rules().clone()) else {
            return Ok(true);
        };
        while let Some((_, Reverse(moves))) = waiting.pop().filter(|(nodes, _)| *nodes >= costly) {
            let position = Position::parse(&rules, &moves)?;
            if expanded.insert(position.clone()) {
                for child in children(&position) {
                    let Some(entry) = self.solve(&child)? else { return Ok(false) };
                    waiting.push((entry.nodes, Reverse(child.to_string())));
                }
            }
        }
        Ok(true)
    }
}

fn parse_line(rules: &Rules, line: &str) -> Option<(Position, Entry)> {
    let [moves, score, nodes] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    Some((
        Position::parse(rules, moves).ok()?,
        Entry { score: score.parse().ok()?, nodes: nodes.parse().ok()? },
    ))
}

fn children(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().filter_map(|action| {
        let mut child = position.clone();
        child.play(action).ok().map(|_| child)
    })
}

fn mirror(position: &Position) -> Position {
    let mut image = Position::new(position.rules());
    for action in position.moves() {
        let column = position.rules().move_count() - 1 - action.index();
        image.play(Move::new(column)).expect("the mirror image of a legal move is legal");
    }
    image
}

fn failed(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |cause| {
        Failure::Other(say!("book-unusable", path = path.display().to_string(), cause = cause.to_string()))
    }
}
