//! The properties of `StandardMaterial`s.
//!
//! A material is an asset that many meshes share, in every instance of a scene. So a mesh is given a copy before the first
//! write that changes anything. The meshes behind a material's role, such as `material:Steel`, share one copy, which keeps them
//! in one batch, until one of them is written through a role of its own.

use bevy_asset::{AssetId, Assets, Handle};
use bevy_color::{Alpha, Color, LinearRgba};
use bevy_ecs::prelude::*;
use bevy_material::AlphaMode;
use bevy_pbr::{MeshMaterial3d, StandardMaterial};
use smallvec::SmallVec;
use spark_sequencer::__internal::StandardProperty;
use spark_sequencer::field::Field;
use spark_sequencer::{Value, ValueKind};

use crate::convert::{bevy_color, spark_color};
use crate::properties::{CutsceneProperties, Lens, Refusal};
use crate::roles::{MaterialUsers, SourceMaterial};

type MeshMaterial = MeshMaterial3d<StandardMaterial>;

/// A material as tracks see it, which keeps apart some things that Bevy folds together.
#[derive(Clone, Copy, Debug, PartialEq)]
struct MaterialValues {
    color: spark_sequencer::Color,
    opacity: f32,
    roughness: f32,
    metallic: f32,
    emissive: spark_sequencer::Color,
    emissive_strength: f32,
    alpha_cutoff: f32,
}

/// On a mesh that has been given a copy.
#[derive(Component, Clone, Copy, Debug)]
struct MaterialCopy {
    /// If the mesh has another by now, the game has replaced it.
    id: AssetId<StandardMaterial>,
    sharing: Sharing,
    values: MaterialValues,
    /// As it was copied.
    alpha_mode: AlphaMode,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sharing {
    Alone,
    WithItsRole,
}

impl MaterialValues {
    fn of(material: &StandardMaterial, source: Option<&SourceMaterial>) -> Self {
        let source =
            source.filter(|source| is_same_light(source.emissive * source.emissive_strength, material.emissive));
        Self {
            color: spark_color(material.base_color),
            opacity: material.base_color.alpha(),
            roughness: material.perceptual_roughness,
            metallic: material.metallic,
            emissive: spark_color(source.map_or(material.emissive, |source| source.emissive).with_alpha(1.0).into()),
            emissive_strength: source.map_or(1.0, |source| source.emissive_strength),
            alpha_cutoff: if let AlphaMode::Mask(cutoff) = material.alpha_mode { cutoff } else { 0.5 },
        }
    }

    fn field(&mut self, property: StandardProperty) -> Option<&mut dyn Field> {
        Some(match property {
            StandardProperty::MaterialColor => &mut self.color,
            StandardProperty::MaterialOpacity => &mut self.opacity,
            StandardProperty::MaterialRoughness => &mut self.roughness,
            StandardProperty::MaterialMetallic => &mut self.metallic,
            StandardProperty::MaterialEmissive => &mut self.emissive,
            StandardProperty::MaterialEmissiveStrength => &mut self.emissive_strength,
            StandardProperty::MaterialAlphaCutoff => &mut self.alpha_cutoff,
            _ => return None,
        })
    }

    /// Writes what differs from `before`, and leaves the rest to the game.
    fn apply(&self, before: &Self, original_mode: AlphaMode, material: &mut StandardMaterial) {
        if self.color != before.color {
            let color = bevy_color(self.color);
            // A colour whose alpha stands still leaves that to the opacity.
            let keeps_alpha = color.alpha() == bevy_color(before.color).alpha();
            material.base_color = if keeps_alpha { color.with_alpha(material.base_color.alpha()) } else { color };
        }
        if self.opacity != before.opacity {
            material.base_color.set_alpha(self.opacity);
            if original_mode == AlphaMode::Opaque {
                material.alpha_mode = if self.opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };
            }
        }
        if self.roughness != before.roughness {
            material.perceptual_roughness = self.roughness;
        }
        if self.metallic != before.metallic {
            material.metallic = self.metallic;
        }
        if self.emissive != before.emissive || self.emissive_strength != before.emissive_strength {
            let emissive = Color::to_linear(&bevy_color(self.emissive)) * self.emissive_strength;
            material.emissive = emissive.with_alpha(material.emissive.alpha);
        }
        if let AlphaMode::Mask(cutoff) = &mut material.alpha_mode
            && self.alpha_cutoff != before.alpha_cutoff
        {
            *cutoff = self.alpha_cutoff;
        }
    }
}

fn is_same_light(a: LinearRgba, b: LinearRgba) -> bool {
    a.with_alpha(1.0) == b.with_alpha(1.0)
}

/// The mesh's material, its copy if that is what it is, and its values.
fn inspect(world: &World, mesh: Entity) -> Option<(AssetId<StandardMaterial>, Option<MaterialCopy>, MaterialValues)> {
    let id = world.get::<MeshMaterial>(mesh)?.id();
    let material = world.get_resource::<Assets<StandardMaterial>>()?.get(id)?;
    let copy = world.get::<MaterialCopy>(mesh).copied().filter(|copy| copy.id == id);
    Some((id, copy, copy.map_or_else(|| MaterialValues::of(material, world.get(mesh)), |copy| copy.values)))
}

struct MaterialLens(StandardProperty);

/// The copies that one write through a material's role has made, each after what it is a copy of.
type SharedCopies = SmallVec<[(AssetId<StandardMaterial>, Handle<StandardMaterial>); 2]>;

impl MaterialLens {
    fn write_mesh(
        &self,
        world: &mut World,
        mesh: Entity,
        value: &Value,
        sharing: Sharing,
        shared: &mut SharedCopies,
    ) -> Result<(), Refusal> {
        // A mesh that is gone, or a material that has not loaded yet, is no fault of the track's.
        let Some((id, copy, before)) = inspect(world, mesh) else { return Ok(()) };
        let mut values = before;
        if !values.field(self.0).is_some_and(|field| field.set(value)) {
            return Err(Refusal::WrongKind);
        }
        if values == before {
            return Ok(());
        }
        let usable = copy.filter(|copy| copy.sharing == Sharing::Alone || sharing == Sharing::WithItsRole);
        let mut own = match usable {
            Some(copy) => copy,
            None => {
                let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
                let Some(material) = materials.get(id).cloned() else { return Ok(()) };
                let alpha_mode = copy.map_or(material.alpha_mode, |copy| copy.alpha_mode);
                let made = shared.iter().find(|(original, _)| *original == id).map(|(_, handle)| handle.clone());
                let handle = made.unwrap_or_else(|| {
                    let handle = materials.add(material);
                    shared.push((id, handle.clone()));
                    handle
                });
                let own = MaterialCopy { id: handle.id(), sharing, values, alpha_mode };
                world.entity_mut(mesh).insert(MeshMaterial3d(handle));
                own
            }
        };
        own.values = values;
        if let Some(mut material) = world.resource_mut::<Assets<StandardMaterial>>().get_mut(own.id) {
            values.apply(&before, own.alpha_mode, &mut material);
        }
        world.entity_mut(mesh).insert(own);
        Ok(())
    }
}

impl Lens for MaterialLens {
    fn fits(&self, entity: EntityRef) -> bool {
        entity.contains::<MeshMaterial>() || entity.contains::<MaterialUsers>()
    }

    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value> {
        let meshes = world.get::<MaterialUsers>(entity).map_or(std::slice::from_ref(&entity), |users| &users.0);
        let (_, _, mut values) = meshes.iter().find_map(|mesh| inspect(world, *mesh))?;
        values.field(self.0)?.get(kind)
    }

    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> Result<(), Refusal> {
        let mut shared = SharedCopies::new();
        let Some(users) = world.get::<MaterialUsers>(entity) else {
            return self.write_mesh(world, entity, value, Sharing::Alone, &mut shared);
        };
        let meshes = SmallVec::<[Entity; 16]>::from_slice(&users.0);
        meshes.into_iter().try_for_each(|mesh| self.write_mesh(world, mesh, value, Sharing::WithItsRole, &mut shared))
    }
}

pub(super) fn add_lenses(properties: &mut CutsceneProperties) {
    let mut values = MaterialValues::of(&StandardMaterial::default(), None);
    for (path, property) in StandardProperty::PATHS {
        if values.field(property).is_some() {
            properties.add_lens(path, Box::new(MaterialLens(property)));
        }
    }
}
