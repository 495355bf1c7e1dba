//! Which roles are named in a picture.

use spark_sequencer::Time;

use super::overlay::Label;
use super::posture::Posture;
use super::rig::{JointId, Rig};
use super::spot::{RoleMap, Spot};
use super::stand_in::StandIn;
use super::survey::{Costume, Survey};
use crate::lens::Lens;
use crate::palette::INK;

/// Which roles a [`Stagehand`](super::Stagehand) names. In a crowd, only those are that have room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Labels {
    /// None, and no running spans or time scale either.
    None,
    /// Those that could not be told apart otherwise, which leaves out bones.
    #[default]
    StandIns,
    /// Models and bones too.
    All,
}

pub(super) struct Labeller<'a> {
    pub(super) which: Labels,
    pub(super) rig: &'a Rig,
    pub(super) survey: &'a Survey,
    pub(super) lens: &'a Lens,
    pub(super) map: &'a RoleMap,
}

impl<'a> Labeller<'a> {
    /// In the order of the roles. `stand_ins` are those that may be seen.
    pub(super) fn labels(&self, posture: &Posture<'_>, stand_ins: &[StandIn], time: Time) -> Vec<Label<'a>> {
        let is_wanted = |role: JointId| match self.which {
            Labels::None => false,
            Labels::StandIns => {
                let known = &self.survey.roles[role.0];
                known.costume != Costume::Model && !known.is_bone
            }
            Labels::All => true,
        };
        let spots = self.map.spots(is_wanted, 17.0 * self.lens.zoom());
        let label = |id: JointId| {
            let role = posture.role(id).filter(|_| posture.is_shown(id))?;
            let name = self.rig.role(id)?;
            let stand_in = stand_ins.binary_search_by_key(&id, |it| it.joint).ok().map(|index| &stand_ins[index]);
            let has_no_pixels =
                self.survey.roles[id.0].is_bone || stand_in.is_some_and(|it| it.costume == Costume::Lamp);
            let at_its_point = || self.lens.point(posture.matrix(id).translation).filter(|_| has_no_pixels);
            let spot = spots.get(&id).copied().or_else(|| at_its_point().map(Spot::Above))?;
            let clip = role.clips.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
            let carrier = self.rig.carrying.carrier(name, time);
            let detail = carrier.map(|carrier| format!("on {carrier}")).or(clip.map(|clip| clip.clip.to_string()));
            Some(Label { name, detail, spot, color: stand_in.map_or(INK, |it| it.color) })
        };
        (0..self.rig.roles.len()).map(JointId).filter(|id| is_wanted(*id)).filter_map(label).collect()
    }
}
