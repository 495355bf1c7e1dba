//! The ready-made components. The ready-made transform is the sequencer's own [`Transform`].

use hecs::Entity;
use spark_sequencer::{ActiveClip, Color, Projection, Transform};

/// The role that an entity plays, unless a player binds another to it. Of entities that share a name, any may be found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Name(pub String);

impl Name {
    /// A name from any text.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }
}

/// The entity in whose space this one's transform is. A parent that has been despawned counts as none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Parent(pub Entity);

/// Where an entity is in the world, as of the last [`Adapter::propagate`](crate::Adapter::propagate).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WorldTransform(pub Transform);

/// Raised when a sequence moves this entity's own transform discontinuously: on a first frame, cut, seek, loop seam or
/// skip. It stays raised until it is [taken](Self::take), so physics that steps less often cannot miss it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Jumped(pub bool);

impl Jumped {
    /// Whether it was raised. It no longer is.
    pub fn take(&mut self) -> bool {
        std::mem::take(&mut self.0)
    }
}

/// The game's own camera, on an entity with a transform. Cutscenes blend from it and back, and camera tracks never
/// write to it: draw through [`Adapter::camera`](crate::Adapter::camera).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameCamera {
    /// The property `camera.fov` or `camera.orthoHeight`, whichever it has.
    pub projection: Projection,
    /// The property `camera.near`. Default 0.1.
    pub near: f32,
    /// The property `camera.far`. Default 1,000.
    pub far: f32,
    /// The property `camera.active`. Keep one camera active at a time. Default true.
    pub active: bool,
    /// The point in the world that the game aims it at, which an orbit blend circles. It does not turn the camera. By
    /// default, one unit ahead.
    pub look_at: Option<[f32; 3]>,
    /// The distance along the view that is sharp, if the game has depth of field.
    pub focus: Option<f32>,
    /// The aperture, likewise.
    pub f_stop: Option<f32>,
    /// The width over the height of its picture. Set it to the window's, so that
    /// [`Camera::fit`](spark_sequencer::Camera::fit) leaves the game's own view as it is. By default 16:9.
    pub aspect: Option<f32>,
}

impl GameCamera {
    /// A perspective camera, with a vertical field of view in degrees.
    pub fn perspective(fov: f32) -> Self {
        Self { projection: Projection::Perspective { fov }, ..Self::default() }
    }

    /// An orthographic camera, with the height of its view in world units.
    pub fn orthographic(height: f32) -> Self {
        Self { projection: Projection::Orthographic { height }, ..Self::default() }
    }
}

impl Default for GameCamera {
    fn default() -> Self {
        Self {
            projection: Projection::default(),
            near: 0.1,
            far: 1000.0,
            active: true,
            look_at: None,
            focus: None,
            f_stop: None,
            aspect: None,
        }
    }
}

/// A light of any shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The property `light.color`, or `color`. Default white.
    pub color: Color,
    /// The property `light.intensity`, or `intensity`, in the game's own unit. Default 1.
    pub intensity: f32,
    /// The property `light.range`. Default 10.
    pub range: f32,
}

impl Light {
    /// A light with the default range.
    pub fn new(color: Color, intensity: f32) -> Self {
        Self { color, intensity, range: 10.0 }
    }
}

impl Default for Light {
    fn default() -> Self {
        Self::new(Color::WHITE, 1.0)
    }
}

/// How a surface looks. A glTF file animates the material `Steel` through the role `material:Steel`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The property `material.color`. Default white.
    pub color: Color,
    /// The property `material.opacity`, by which to multiply the colour's alpha. Default 1.
    pub opacity: f32,
    /// The property `material.metallic`, or `material.metalness`. Default 0.
    pub metallic: f32,
    /// The property `material.roughness`. Default 1.
    pub roughness: f32,
    /// The property `material.emissive`. Default black.
    pub emissive: Color,
    /// The property `material.emissiveStrength`, or `material.emissiveIntensity`. Default 1.
    pub emissive_strength: f32,
    /// The property `material.alphaCutoff`. Default 0.5.
    pub alpha_cutoff: f32,
}

impl Material {
    /// An opaque, matt material that gives no light.
    pub fn new(color: Color) -> Self {
        let emissive = Color::BLACK;
        Self { color, opacity: 1.0, metallic: 0.0, roughness: 1.0, emissive, emissive_strength: 1.0, alpha_cutoff: 0.5 }
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new(Color::WHITE)
    }
}

/// The property `visible`. Default true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Visible(pub bool);

impl Default for Visible {
    fn default() -> Self {
        Self(true)
    }
}

/// The property `weights`: one for each morph target.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphWeights(pub Vec<f32>);

/// The property `letterbox`: the fraction of the screen's height that each of the two bars covers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Letterbox(pub f32);

/// The property `wipe`: the fraction of an element of the interface that is drawn. Default 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wipe(pub f32);

impl Default for Wipe {
    fn default() -> Self {
        Self(1.0)
    }
}

/// The animation clips that sequences have this entity play now, for the game's animation system to sample.
#[derive(Clone, Debug, PartialEq)]
pub struct Clips(pub Vec<ActiveClip>);

impl Default for Clips {
    /// None, with room for a few, so that a clip that starts allocates nothing.
    fn default() -> Self {
        Self(Vec::with_capacity(4))
    }
}
