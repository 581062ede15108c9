//! Streams examples to the trainer. The first message is the layout of the rows, and each later one a batch.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use nmoku::internals::{Model, Rng, ValueNetwork};
use nmoku::{Position, Rules};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::course::{Course, Task, load};
use super::examples::{Example, Reader};
use super::games::{self, Game};
use super::party::{self, Company};
use crate::bags::{Bags, Factors};
use crate::tensors::{Outcome, Tensors};

/// One game in so many is held out, by its place in its file.
const HELD_OUT: usize = 40;
/// The positions of so many games are shuffled together.
const GAMES_AT_ONCE: usize = 2048;

#[derive(Args)]
pub struct Batches {
    files: Vec<PathBuf>,
    /// Read the games that are held out, and not the others
    #[arg(long)]
    held_out: bool,
    #[arg(long, default_value_t = 1)]
    epochs: usize,
    #[arg(long, default_value_t = 1024)]
    size: usize,
    /// How much of a position's target comes from the next one's
    #[arg(long, default_value_t = 0.75)]
    lambda: f32,
    /// Add the outputs of these weights
    #[arg(long)]
    check: Option<PathBuf>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// A row is like those of its table that have one digit in common with it, or all but the first.
fn factors(tables: &[&[usize]]) -> Factors {
    let mut likenesses = Vec::new();
    for (table, radices) in tables.iter().enumerate() {
        let rows: usize = radices.iter().product();
        likenesses.extend((0..rows).map(|row| {
            let digit = |place: usize| row / radices[place + 1..].iter().product::<usize>() % radices[place];
            let digits = (0..radices.len()).map(|place| (table, Some(place), digit(place)));
            Vec::from_iter(digits.chain((radices.len() > 2).then_some((
                table,
                None,
                row % (rows / radices[0]),
            ))))
        }));
    }
    Factors::new(likenesses)
}

impl Task for Batches {
    fn run<C: Course>(self) -> Outcome {
        self.stream(C::Model::TABLES, C::GAMES, |rules, games, lambda, checked, examples| {
            C::with_model(&Position::new(rules), |start| {
                let mut reader = Reader::new(start, lambda, checked);
                games.iter().try_for_each(|game| reader.read(game, examples))
            })
        })
    }

    fn run_party(self, company: Company) -> Outcome {
        self.stream(company.tables(), company.games, party::read)
    }
}

impl Batches {
    /// `read` turns the games of one set of rules into examples, one for each position that was searched.
    fn stream(
        self,
        tables: &[&[usize]],
        names: &[&str],
        read: impl Fn(&Rules, &[&Game], f32, Option<&ValueNetwork>, &mut Vec<Example>) -> Outcome,
    ) -> Outcome {
        let (factors, mut rng) = (factors(tables), Rng::seed_from_u64(self.seed));
        Tensors::default().with_bags("rows", &factors.parts, factors.part_count).send()?;
        let (checked, mut games) =
            (self.check.as_deref().map(|path| load(path, tables)).transpose()?, Vec::new());
        for path in &self.files {
            let numbered = games::read(path)?.into_iter().enumerate();
            games.extend(
                numbered.filter(|(place, _)| (place % HELD_OUT == 0) == self.held_out).map(|entry| entry.1),
            );
        }
        let (mut examples, mut sent) = (Vec::new(), 0);
        let total = self.epochs
            * games.iter().flat_map(|game| &game.plies).filter(|ply| ply.search.is_some()).count();
        let mut send = |batch: &[Example]| {
            sent += batch.len();
            message(batch, &factors).with("progress", &[sent as f32 / total as f32]).send()
        };
        for _ in 0..self.epochs {
            games.shuffle(&mut rng);
            for chunk in games.chunks(GAMES_AT_ONCE) {
                let mut by_rules = BTreeMap::<&str, Vec<&Game>>::new();
                chunk.iter().for_each(|game| by_rules.entry(&game.rules).or_default().push(game));
                for (rules, games) in by_rules {
                    let rules = rules.parse()?;
                    if !names.iter().any(|name| name.parse().is_ok_and(|known: Rules| known == rules)) {
                        return Err(format!("this network does not learn from {rules}").into());
                    }
                    read(&rules, &games, self.lambda, checked.as_ref(), &mut examples)?;
                }
                examples.shuffle(&mut rng);
                while examples.len() >= self.size {
                    send(&examples.split_off(examples.len() - self.size))?;
                }
            }
        }
        if examples.is_empty() { Ok(()) } else { send(&examples) }
    }
}

fn message(batch: &[Example], factors: &Factors) -> Tensors {
    let [mut sites, mut moves, mut sites_of, mut moves_of] = [(); 4].map(|()| Bags::default());
    for example in batch {
        sites_of.push(sites.count()..sites.count() + example.sites.count());
        moves_of.push(moves.count()..moves.count() + example.moves.count());
        moves.append(&example.moves, sites.count());
        sites.append(&example.sites, 0);
    }
    let outputs = || batch.iter().filter_map(|example| example.outputs.split_first());
    Tensors::default()
        .with_bags("sites_of", &sites_of, sites.count())
        .with_bags("moves_of", &moves_of, moves.count())
        .with_bags("moves", &moves, sites.count())
        .with_rows("sites", sites, factors)
        .with("heads", &Vec::from_iter(batch.iter().map(|example| example.head as i32)))
        .with("targets", &Vec::from_iter(batch.iter().map(|example| example.target)))
        .with("has_policy", &Vec::from_iter(batch.iter().map(|example| u8::from(example.moves.count() > 1))))
        .with("scores", &Vec::from_iter(outputs().map(|(score, _)| *score)))
        .with("priors", &Vec::from_iter(outputs().flat_map(|(_, priors)| priors).copied()))
}
