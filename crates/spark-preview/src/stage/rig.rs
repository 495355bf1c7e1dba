//! One hierarchy for a sequence's roles and its models' nodes.
//!
//! Every role is a joint. A node that has a role's name shares that role's joint, as an entity of a game would be bound to
//! it, and every other node has a joint of its own. A role's model hangs from the role's joint.
//!
//! ```text
//! Ship (role, and a node of the included file)
//!  +- hero (role, with hero.glb as its model)
//!      +- Armature (node) -- Hips (node) -- Hand (node, and the role that a sword is attached to)
//! ```

use std::collections::HashMap;
use std::sync::Arc;

use spark_formats::__internal::{ModelSource, ModelUse, NodeId, Primitive, file_warning};
use spark_formats::Diagnostic;
use spark_sequencer::{Draft, Sequence, Transform};

use super::carrying::Carrying;
use super::casting::Casting;
use crate::assets::{Asset, Scenery};

/// One file may show a mesh on many nodes, and one prefab on many roles. This bounds the time and memory of a frame.
const MOST_TRIANGLES: usize = 20_000_000;

/// How many triangles a node or a surface counts as, for what it costs apart from its own.
const OVERHEAD: usize = 40;

/// The roles come first, in the sequence's order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct JointId(pub(super) usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Joint {
    pub(super) parent: Option<JointId>,
    pub(super) rest: Transform,
    /// If so, it takes its pose as a game's entity would. If not, it is where the sequence has it in the world.
    pub(super) is_node: bool,
    pub(super) part: JointKind,
    pub(super) is_bone: bool,
    /// Whether its node is hidden while no track says otherwise.
    pub(super) is_hidden: bool,
    pub(super) is_only_added_to: bool,
}

/// What a joint is to the models.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum JointKind {
    /// A role that no model has to do with.
    #[default]
    Bare,
    /// A node of a file that has no meshes.
    Motion,
    /// A node with nothing on it, in a file that has meshes.
    Empty,
    /// A node with a mesh, a light or children, or a material.
    Scenery,
    /// A role that has a model of its own.
    Actor,
}

/// One use of a model.
#[derive(Debug)]
pub(super) struct Instance {
    pub(super) asset: Arc<Asset>,
    /// For each node.
    pub(super) joints: Vec<JointId>,
    /// The nodes whose meshes are drawn.
    pub(super) meshes: Vec<NodeId>,
    /// For each material, the role that drives it.
    pub(super) materials: Vec<Option<JointId>>,
    /// The role whose model it is.
    pub(super) owner: Option<JointId>,
    /// If given, it is there only while its owner is spawned from this prefab.
    pub(super) prefab: Option<String>,
}

#[derive(Debug)]
pub(super) struct Rig {
    pub(super) roles: Vec<Arc<str>>,
    pub(super) index: HashMap<Arc<str>, JointId>,
    pub(super) joints: Vec<Joint>,
    pub(super) instances: Vec<Instance>,
    pub(super) carrying: Carrying,
    /// For each role that plays clips, the places in `instances` of the models that have them.
    pub(super) players: HashMap<JointId, Vec<usize>>,
    pub(super) warnings: Vec<Diagnostic>,
    triangles: usize,
}

/// A model, and the role that it hangs from.
struct Use<'a> {
    source: &'a ModelSource,
    asset: &'a Arc<Asset>,
    owner: Option<JointId>,
}

impl Rig {
    pub(super) fn new(sequence: &Sequence, draft: &Draft, scenery: &Scenery) -> Self {
        let casting = Casting::new(draft);
        let roles: Vec<Arc<str>> = sequence.roles().map(Arc::from).collect();
        let index: HashMap<_, _> = roles.iter().cloned().zip((0..).map(JointId)).collect();
        let joint = |role: &Arc<str>| Joint {
            parent: casting.places.get(&**role).and_then(|place| index.get(place.parent.as_deref()?).copied()),
            rest: casting.places.get(&**role).map_or(Transform::IDENTITY, |place| place.rest),
            is_only_added_to: casting.only_added_to.contains(&**role),
            ..Joint::default()
        };
        let mut rig = Self {
            joints: roles.iter().map(joint).collect(),
            roles,
            index,
            instances: Vec::new(),
            carrying: Carrying::new(draft),
            players: HashMap::new(),
            warnings: Vec::new(),
            triangles: 0,
        };
        let uses = rig.uses(scenery, &casting);
        for owner in uses.iter().filter_map(|used| used.owner) {
            rig.joints[owner.0].part = JointKind::Actor;
        }
        let mut files = Vec::new();
        for used in uses {
            if rig.triangles <= MOST_TRIANGLES {
                rig.add(&used, &casting);
                files.push(used.source);
            }
        }
        for role in sequence.virtual_roles() {
            // No game is sent it, so it is in the pose of the world alone.
            rig.joints[rig.index[role].0].is_node = false;
        }
        rig.find_players(&casting, &files);
        rig
    }

    pub(super) fn role(&self, joint: JointId) -> Option<&Arc<str>> {
        self.roles.get(joint.0)
    }

    /// From `joint` up. It ends even if the parents form a cycle.
    pub(super) fn ancestry(&self, joint: JointId) -> impl Iterator<Item = JointId> {
        const DEEPEST: usize = 256;
        std::iter::successors(Some(joint), |joint| self.joints[joint.0].parent).take(DEEPEST)
    }

    /// What is included has the first claim on a role, and then a set. Of two models for one role, the outer file's counts.
    fn uses<'a>(&mut self, scenery: &'a Scenery, casting: &Casting) -> Vec<Use<'a>> {
        let mut uses: Vec<Use<'a>> = Vec::new();
        for (source, asset) in &scenery.models {
            let owned_by = |owner| Use { source, asset, owner };
            let is_repeated = |is_same: &dyn Fn(&Use<'_>) -> bool| uses.iter().any(is_same);
            match &source.usage {
                ModelUse::Included | ModelUse::Set => uses.push(owned_by(None)),
                ModelUse::Role(role) => match self.index.get(source.role_for(role)).copied() {
                    owner @ Some(_) if !is_repeated(&|earlier| earlier.owner == owner) => uses.push(owned_by(owner)),
                    Some(_) => {}
                    None => {
                        let message =
                            format!("this is the model of the role {role:?}, but the sequence has no such role");
                        let help = "give the role a track, or list it under \"roles\"";
                        self.warnings.push(file_warning(&source.file, &message, Some(help)));
                    }
                },
                ModelUse::Prefab(_) if is_repeated(&|earlier| earlier.source.usage == source.usage) => {}
                ModelUse::Prefab(prefab) => {
                    let spawned = casting.spawns.iter().filter(|(_, own)| own == prefab);
                    if spawned.clone().next().is_none() {
                        let message = format!("this is the model of the prefab {prefab:?}, but nothing spawns that");
                        self.warnings.push(file_warning(&source.file, &message, None));
                    }
                    let owners = spawned.filter_map(|(role, _)| self.index.get(&**role).copied());
                    uses.extend(owners.map(|owner| owned_by(Some(owner))));
                }
            }
        }
        let named = uses.iter().filter(|used| matches!(used.source.usage, ModelUse::Role(_)));
        let named: Vec<_> = named.map(|used| used.owner).collect();
        uses.retain(|used| !matches!(used.source.usage, ModelUse::Prefab(_)) || !named.contains(&used.owner));
        uses.sort_by_key(|used| (used.owner.is_some(), used.source.usage == ModelUse::Set));
        uses
    }

    fn add(&mut self, used: &Use<'_>, casting: &Casting) {
        let Use { source, asset, owner } = *used;
        let model = &asset.model;
        let joints: Vec<_> = model.nodes.iter().map(|node| self.joint_for(source.role_for(&node.name), used)).collect();
        let mut has_children = vec![false; joints.len()];
        model.nodes.iter().filter_map(|node| node.parent).for_each(|parent| has_children[parent.0] = true);
        let has_meshes = asset.has_meshes();

        for (index, node) in model.nodes.iter().enumerate() {
            let is_empty = node.mesh.is_none() && node.light.is_none() && !has_children[index];
            let declared = self.role(joints[index]).and_then(|role| casting.places.get(&**role));
            // A role that is listed only for its spawn says nothing of where a set's node is.
            let is_included = source.usage == ModelUse::Included;
            let declared = declared.filter(|it| is_included || it.parent.is_some() || it.rest != Transform::IDENTITY);
            let joint = &mut self.joints[joints[index].0];
            joint.rest = declared.map_or(node.rest, |place| place.rest);
            joint.is_node = true;
            if declared.is_none() {
                joint.parent = node.parent.map(|parent| joints[parent.0]).or(owner);
            }
            joint.is_hidden |= node.is_hidden;
            joint.part = joint.part.max(match (has_meshes, is_empty) {
                (false, _) => JointKind::Motion,
                (true, true) => JointKind::Empty,
                (true, false) => JointKind::Scenery,
            });
        }
        for (bone, _) in model.skins.iter().flatten() {
            self.joints[joints[bone.0].0].is_bone = true;
        }
        let materials = model.materials.iter().map(|material| self.index.get(source.role_for(&material.role)).copied());
        let materials: Vec<_> = materials.collect();
        for role in materials.iter().flatten().filter(|_| has_meshes) {
            self.joints[role.0].part = self.joints[role.0].part.max(JointKind::Scenery);
        }
        let prefab = if let ModelUse::Prefab(prefab) = &source.usage { Some(prefab.clone()) } else { None };
        let meshes = self.meshes_within_budget(used, &joints);
        self.instances.push(Instance { asset: asset.clone(), joints, meshes, materials, owner, prefab });
    }

    /// That of the role called `name`, or else a new one. Two guards may share a model, and only the first's hand is
    /// the role `Hand`.
    fn joint_for(&mut self, name: &str, used: &Use<'_>) -> JointId {
        let is_free = |role: &JointId| used.owner.is_none() || self.joints[role.0].part == JointKind::Bare;
        self.index.get(name).copied().filter(is_free).unwrap_or_else(|| {
            self.joints.push(Joint::default());
            JointId(self.joints.len() - 1)
        })
    }

    /// A role's own model takes the place of the mesh that its node has.
    fn meshes_within_budget(&mut self, used: &Use<'_>, joints: &[JointId]) -> Vec<NodeId> {
        let model = &used.asset.model;
        self.triangles += OVERHEAD * joints.len();
        let mut meshes = Vec::new();
        for (index, node) in model.nodes.iter().enumerate() {
            let Some(mesh) = node.mesh.filter(|_| self.joints[joints[index].0].part != JointKind::Actor) else {
                continue;
            };
            let bones = node.skin.map_or(0, |skin| model.skins[skin.0].len());
            for primitive in &model.meshes[mesh.0] {
                self.triangles += OVERHEAD + bones + node.weights.len();
                if let Primitive::Surface(surface) = primitive {
                    self.triangles += surface.triangles.len().max(surface.positions.len());
                }
            }
            if self.triangles > MOST_TRIANGLES {
                break;
            }
            meshes.push(NodeId(index));
        }
        if self.triangles > MOST_TRIANGLES {
            let message =
                format!("the preview draws about {MOST_TRIANGLES} triangles, and leaves out the rest from here on");
            self.warnings.push(file_warning(&used.source.file, &message, None));
        }
        meshes
    }

    /// A role plays the clips of its own model, or else those of the file that it is a node of. `sources` are those of
    /// the instances.
    fn find_players(&mut self, casting: &Casting, sources: &[&ModelSource]) {
        for (role, clip) in &casting.clips {
            let Some(&joint) = self.index.get(&**role) else { continue };
            let models = self.players.entry(joint).or_insert_with(|| {
                let is_actor = self.joints[joint.0].part == JointKind::Actor;
                let suits = |it: &Instance| if is_actor { it.owner == Some(joint) } else { it.joints.contains(&joint) };
                (0..self.instances.len()).filter(|index| suits(&self.instances[*index])).collect()
            });
            let assets = || models.iter().map(|index| &self.instances[*index].asset);
            // An export of motion alone names the game's clips, and is not expected to have them.
            if assets().any(|asset| asset.has_meshes()) && !assets().any(|asset| asset.has_clip(clip)) {
                let known: Vec<_> = assets().flat_map(|asset| &asset.model.animations).take(20).collect();
                let message = format!("the role {role:?} plays the clip {clip:?}, but its model has no such animation");
                let warning = file_warning(&sources[models[0]].file, &message, Some(&format!("it has {known:?}")));
                self.warnings.push(warning);
            }
        }
    }
}
