//! Deciding which channels play. All are checked and counted here, before any is decoded.

use std::collections::BTreeMap;

use super::buffers::Buffers;
use super::pick::{Pick, listed};
use super::sampler::Sampler;
use super::scene::Scene;
use super::table::Table;
use super::target::{Owner, Slot, resolve};
use crate::json::Node;
use crate::limits;
use crate::text::quote;

pub(super) struct Channel<'d> {
    pub(super) animation: usize,
    pub(super) node: Node<'d>,
    pub(super) sampler: Sampler<'d>,
}

pub(super) type Plan<'d> = BTreeMap<Owner, BTreeMap<Slot, Channel<'d>>>;

pub(super) struct Planner<'a, 'd> {
    pub(super) root: Node<'d>,
    pub(super) scene: &'a Scene<'d>,
    pub(super) buffers: &'a Buffers<'d>,
    pub(super) animations: &'a Table<'d>,
}

/// What a channel drives, with the channel.
struct Claim<'d> {
    owners: Vec<Owner>,
    slot: Slot,
    channel: Node<'d>,
}

/// The animations that one has kept from playing.
struct Rivalry<'d> {
    losers: Vec<usize>,
    /// Words for a value that the first of them drives too.
    value: String,
    channel: Node<'d>,
}

impl<'d> Planner<'_, 'd> {
    /// An animation plays whole or not at all, as half a walk over an idle pose is neither.
    pub(super) fn plan(&self, picks: Option<&[Pick<'_>]>) -> Option<Plan<'d>> {
        let accessors = Table::new("accessor", self.root.get("accessors"));
        let mut plan = Plan::new();
        let mut rivalries = BTreeMap::new();
        for animation in self.chosen(picks)? {
            let claims = self.claims(animation)?;
            let Some((winner, claim, owner)) = first_conflict(&plan, &claims) else {
                self.add(&mut plan, animation, claims, &accessors)?;
                continue;
            };
            let begin =
                || Rivalry { losers: Vec::new(), value: self.words(owner, &claim.slot), channel: claim.channel };
            rivalries.entry(winner).or_insert_with(begin).losers.push(animation);
        }
        for (winner, rivalry) in rivalries {
            self.warn_of(winner, rivalry, picks.and_then(|picks| picks.first()?.written));
        }
        Some(plan)
    }

    /// Each once.
    fn chosen(&self, picks: Option<&[Pick<'_>]>) -> Option<Vec<usize>> {
        let count = self.animations.items.len();
        let Some(picks) = picks else { return Some((0..count).collect()) };
        // Each pick looks through all the names.
        self.root.spend_keys(picks.len().saturating_mul(count) / limits::NAMES_PER_KEY)?;
        let names = self.animations.given_names();
        let found: Vec<_> = picks.iter().map(|pick| pick.find(self.animations, &names, self.root)).collect();
        let mut chosen: Vec<usize> = found.into_iter().collect::<Option<_>>()?;
        let mut is_taken = vec![false; count];
        chosen.retain(|index| !std::mem::replace(&mut is_taken[*index], true));
        Some(chosen)
    }

    fn claims(&self, animation: usize) -> Option<Vec<Claim<'d>>> {
        let mut claims = Vec::new();
        for channel in Table::new("channel", self.animations.items[animation].object()?.get("channels")).items {
            channel.spend_keys(1)?;
            let resolved = channel.need("target").and_then(|target| resolve(self.scene, target));
            let Some((mut owners, slot)) = resolved else { continue };
            channel.spend_keys(owners.len().saturating_sub(1))?;
            owners.retain(|owner| owner.is_in(self.scene));
            if !owners.is_empty() {
                claims.push(Claim { owners, slot, channel });
            }
        }
        Some(claims)
    }

    fn add(&self, plan: &mut Plan<'d>, animation: usize, claims: Vec<Claim<'d>>, accessors: &Table<'d>) -> Option<()> {
        let samplers = Table::new("sampler", self.animations.items[animation].get("samplers"));
        for Claim { owners, slot, channel: node } in claims {
            let sampler = node.need("sampler").and_then(|reference| samplers.reuse(reference));
            let Some(sampler) = sampler.and_then(|sampler| Sampler::read(sampler, &slot, accessors, self.buffers))
            else {
                continue;
            };
            for owner in owners {
                let name_bytes = owner.role(self.scene).len() + slot.to_string().len();
                let track = limits::KEYS_PER_TRACK + name_bytes / limits::BYTES_PER_KEY;
                node.spend_keys(sampler.cost().saturating_add(track))?;
                let channel = Channel { animation, node, sampler };
                if let Some(earlier) = plan.entry(owner).or_default().insert(slot.clone(), channel) {
                    let value = self.words(owner, &slot);
                    let message = format_args!("this channel is left out, as a later one drives {value} too");
                    earlier.node.warn(message, "remove one");
                }
            }
        }
        Some(())
    }

    fn words(&self, owner: Owner, slot: &Slot) -> String {
        format!("the {slot} of {}", quote(&owner.role(self.scene)))
    }

    /// `list` is where the animations were picked, if in a file.
    fn warn_of(&self, winner: usize, Rivalry { losers, value, channel }: Rivalry<'_>, list: Option<Node<'_>>) {
        let winner = listed(self.animations, [winner]);
        let names = listed(self.animations, losers.iter().copied());
        let message = match losers.len() {
            1 => format!("the animation {names} is left out, as {winner} comes first and drives {value} too"),
            _ => format!(
                "the animations {names} are left out, as {winner} comes first and drives the same values, such as {value}"
            ),
        };
        let help = match list {
            Some(_) => "keep only the one that should play",
            None => "say which should play, by name or index, with --animation or an \"animation\" field",
        };
        list.unwrap_or(channel).warn(message, help);
    }
}

/// The animation that already drives something of `claims`, with that claim and its owner.
fn first_conflict<'c, 'd>(plan: &Plan<'_>, claims: &'c [Claim<'d>]) -> Option<(usize, &'c Claim<'d>, Owner)> {
    claims.iter().find_map(|claim| {
        claim.owners.iter().find_map(|owner| Some((rival(plan.get(owner)?, &claim.slot)?.animation, claim, *owner)))
    })
}

/// All the weights of a node overlap each single one.
fn rival<'p, 'd>(driven: &'p BTreeMap<Slot, Channel<'d>>, slot: &Slot) -> Option<&'p Channel<'d>> {
    let overlapping = match slot {
        Slot::Weight(_) => driven.get(&Slot::all_weights()),
        _ if *slot == Slot::all_weights() => driven.range(Slot::Weight(0)..).next().map(|(_, channel)| channel),
        _ => None,
    };
    driven.get(slot).or(overlapping)
}
