//! Takes finished proofs of later positions into a growing one, so that a long proof can be made and kept in pieces.

use std::cmp::Reverse;

use nmoku::proving::{Claim, Finding, Job, Lead, Node, Proof};
use nmoku::{Outcome, Position};

use crate::fault::{Fault, Result};
use crate::graph::{Graph, wanted};

/// Stores a part's strategies as if jobs had found them. Its leaves are trusted, and taking it twice changes nothing.
pub(crate) fn adopt(graph: &mut Graph, part: &Proof) -> Result<()> {
    let is_known = |claim: &Claim| {
        graph.node(&part.position, claim.player).is_ok_and(|it| it.numbers.answer().is_some())
    };
    if Claim::of(part.outcome, &part.position).iter().all(is_known) {
        return Ok(());
    }
    let (mut split, mut fault) = (Vec::new(), None::<Fault>);
    let mut take = |position: &Position, claim: Claim, node: Node| -> Result<()> {
        let job =
            Job { position: position.clone(), player: claim.player, leaves: graph.leaves, must_split: false };
        graph.record(&job, &finding(position, claim, node))?;
        let stored = graph.node(position, claim.player)?;
        if stored.is_expanded {
            split.push((Reverse(position.stone_count()), stored.id, wanted(position, claim.player)));
        }
        Ok(())
    };
    // A strategy that wins also shows that the opponent cannot, which is one of a draw's claims.
    let denials = Claim::of(Outcome::Draw, &part.position);
    part.walk(&mut |position, claim, node| {
        let implied = denials.iter().filter(|denial| claim.wins && denial.player != claim.player);
        for &claim in [&claim].into_iter().chain(implied) {
            fault = fault.take().or_else(|| take(position, claim, node).err());
        }
        Ok(())
    })?;
    fault.map_or(Ok(()), Err)?;
    split.sort_unstable();
    split.into_iter().try_for_each(|(_, id, wanted)| graph.refresh(id, wanted).map(drop))?;
    let header = &mut graph.store.header;
    header.nodes = header.nodes.saturating_add(part.nodes);
    header.leaf_nodes = header.leaf_nodes.max(part.leaf_nodes);
    Ok(())
}

fn finding(position: &Position, claim: Claim, node: Node) -> Finding {
    let moves = match node {
        Node::Leaf => return Finding { wins: Some(claim.wins), leads: Vec::new(), nodes: 0 },
        Node::Move(action) => vec![action],
        Node::Replies => position.legal_moves().collect(),
    };
    // A walk does not show the games that are over.
    let mut after = position.clone();
    let lead = |action| {
        let is_over = after.play(action).is_ok() && after.is_over();
        after.undo();
        Lead { action, estimate: 0.0, wins: is_over.then_some(claim.wins) }
    };
    Finding { wins: None, leads: moves.into_iter().map(lead).collect(), nodes: 0 }
}
