//! What a game tells the adapter about its components, and asks of it between updates.

use std::fmt;

use hecs::{Component, Entity, World};
use spark_sequencer::__internal::Space;
use spark_sequencer::field::Field;
use spark_sequencer::{ActiveClip, Camera, Color, PartialTransform, Transform, TransformItem, Value};

use crate::activators::Activators;
use crate::camera::Cameras;
use crate::clips::ClipWriter;
use crate::components::{Clips, Name};
use crate::hierarchy::Hierarchy;
use crate::listening::Listeners;
use crate::names::Names;
use crate::prefabs::{Prefab, Prefabs};
use crate::properties::PropertyTable;
use crate::transforms;

/// Knows which components hold what. Make one for each director, keep it, and lend it the world for each update with
/// [`stage`](Self::stage).
///
/// [`Adapter::default`] uses the ready-made components, with [`Transform`] as the transform. [`Adapter::new`] and the
/// builder methods each swap one of them for the game's own, and leave the rest.
pub struct Adapter {
    pub(crate) hierarchy: Hierarchy,
    pub(crate) properties: PropertyTable,
    pub(crate) names: Names,
    pub(crate) cameras: Cameras,
    pub(crate) clips: ClipWriter,
    pub(crate) prefabs: Prefabs,
    pub(crate) world_space: bool,
    pub(crate) activators: Activators,
    pub(crate) listeners: Listeners,
}

impl Default for Adapter {
    fn default() -> Self {
        Self::new(transforms::write_ready_made, |transform| *transform)
    }
}

impl Adapter {
    /// An adapter for the game's own transform component.
    ///
    /// `write` must leave alone the channels that the item lacks. `read` gives a [`Transform`] or a
    /// [`PartialTransform`], for blending from the game's values, restoring them, and following what the game moves.
    pub fn new<C: Component, T: Into<PartialTransform>>(
        write: impl Fn(&mut C, TransformItem<'_>) + Send + Sync + 'static,
        read: impl Fn(&C) -> T + Send + Sync + 'static,
    ) -> Self {
        Self {
            hierarchy: Hierarchy::new(transforms::store(write, move |component| read(component).into())),
            properties: PropertyTable::ready_made(),
            names: Names::new(|name: &Name| &name.0),
            cameras: Cameras::ready_made(),
            clips: ClipWriter::new(|own: &mut Clips, clips| clips.clone_into(&mut own.0)),
            prefabs: Prefabs::default(),
            world_space: false,
            activators: Activators::default(),
            listeners: Listeners::default(),
        }
    }

    /// Has the property `path` drive a [`Field`] of a component.
    ///
    /// A path may be given several components, such as a point light and a spot light. An entity uses the last one
    /// added that it has and that takes the value. If there is none, its player reports that once.
    #[must_use]
    pub fn property<C: Component, F: Field>(
        mut self,
        path: &str,
        field: impl Fn(&mut C) -> &mut F + Send + Sync + 'static,
    ) -> Self {
        self.properties.field(path, move |component| Some(field(component)));
        self
    }

    /// As [`property`](Self::property), for a colour that the game keeps in linear light, as an RGB vector of any
    /// library. Alpha is dropped.
    ///
    /// ```
    /// # use spark_hecs_adapter::Adapter;
    /// struct Lamp { rgb: glam::Vec3 }
    ///
    /// let adapter = Adapter::default().linear_color("light.color", |lamp: &mut Lamp| &mut lamp.rgb);
    /// ```
    #[must_use]
    pub fn linear_color<C: Component, V: Copy + From<[f32; 3]> + Into<[f32; 3]>>(
        mut self,
        path: &str,
        field: impl Fn(&mut C) -> &mut V + Copy + Send + Sync + 'static,
    ) -> Self {
        let write = move |component: &mut C, value: &Value| {
            let Value::Color(color) = value else { return false };
            let [red, green, blue, _] = color.to_linear();
            *field(component) = [red, green, blue].into();
            true
        };
        self.properties.add(path, write, move |component, _| {
            let [red, green, blue] = (*field(component)).into();
            Some(Color::from_linear([red, green, blue, 1.0]).into())
        });
        self
    }

    /// As [`property`](Self::property), for a value behind a setter or of a foreign type. `write` returns false for a
    /// value that it cannot take. If `read` gives `None`, the value can be neither blended from nor restored.
    ///
    /// ```
    /// # use spark_hecs_adapter::Adapter;
    /// # use spark_sequencer::{Color, Value};
    /// struct Fog { linear_rgba: [f32; 4] }
    ///
    /// let adapter = Adapter::default().property_with(
    ///     "fog.color",
    ///     |fog: &mut Fog, value| {
    ///         let Value::Color(color) = value else { return false };
    ///         fog.linear_rgba = color.to_linear();
    ///         true
    ///     },
    ///     |fog| Some(Color::from_linear(fog.linear_rgba).into()),
    /// );
    /// ```
    #[must_use]
    pub fn property_with<C: Component>(
        mut self,
        path: &str,
        write: impl Fn(&mut C, &Value) -> bool + Send + Sync + 'static,
        read: impl Fn(&C) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        self.properties.add(path, write, move |component, _| read(component));
        self
    }

    /// Says how to make the prefab `name`, for the roles that sequences [spawn](spark_sequencer::Spawn).
    ///
    /// `build` gives the new entity its components, the transform among them. The adapter then puts it in its place, and
    /// adds [`Spawned`](crate::Spawned), its role's [`Name`], and a [`Parent`](crate::Parent) if the role has one. A game
    /// with its own components for names or parents adds those in `build`.
    ///
    /// ```
    /// # use spark_hecs_adapter::{Adapter, Clips};
    /// # use spark_sequencer::Transform;
    /// struct Health(u32);
    /// struct Spear;
    ///
    /// let adapter = Adapter::default().prefab("npc/guard", |guard| {
    ///     let health = Health(guard.params().parse().unwrap_or(10));
    ///     guard.insert((Transform::IDENTITY, Clips::default(), health));
    ///     guard.part((Transform::at([0.4, 1.0, 0.0]), Spear));
    /// });
    /// ```
    #[must_use]
    pub fn prefab(
        mut self,
        name: impl Into<String>,
        build: impl FnMut(&mut Prefab<'_>) + Send + Sync + 'static,
    ) -> Self {
        self.prefabs.add(name.into(), build);
        self
    }

    /// Finds roles by this component instead of [`Name`].
    #[must_use]
    pub fn names<C: Component>(self, name: impl Fn(&C) -> &str + Send + Sync + 'static) -> Self {
        Self { names: Names::new(name), ..self }
    }

    /// Reads parents from this component instead of [`Parent`](crate::Parent).
    #[must_use]
    pub fn parents<C: Component>(mut self, parent: impl Fn(&C) -> Option<Entity> + Send + Sync + 'static) -> Self {
        self.hierarchy.set_parents(parent);
        self
    }

    /// Reads the game's own camera from this component instead of [`GameCamera`](crate::GameCamera). `describe` is
    /// given the entity's world transform (the identity if it has none), and returns `None` for one that is not in use.
    /// Any mirror in that transform is in its X scale, so its rotation is the way that the camera faces.
    #[must_use]
    pub fn gameplay_camera<C: Component>(
        self,
        describe: impl Fn(&C, Transform) -> Option<Camera> + Send + Sync + 'static,
    ) -> Self {
        Self { cameras: Cameras::new(describe), ..self }
    }

    /// Gives clips to this component instead of [`Clips`]. `write` is called in each update in which the entity has
    /// some, and once with none after its last. An entity without the component is passed over, with a notice.
    #[must_use]
    pub fn clips<C: Component>(self, write: impl Fn(&mut C, &[ActiveClip]) + Send + Sync + 'static) -> Self {
        Self { clips: ClipWriter::new(write), ..self }
    }

    /// Asks for transforms in world space, for a game whose entities have no parents although a sequence's roles do.
    #[must_use]
    pub fn world_space(self) -> Self {
        Self { world_space: true, ..self }
    }

    /// The entity with this name. A hit takes constant time, and a miss goes through every named entity, so
    /// use [`find_all`](Self::find_all) for many names that may be absent.
    pub fn find(&mut self, world: &World, name: &str) -> Option<Entity> {
        self.names.doubt();
        self.names.find(world, name)
    }

    /// The entity with each of these names, in time linear in the names and the named entities together.
    pub fn find_all(&mut self, world: &World, names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Option<Entity>> {
        self.names.doubt();
        names.into_iter().map(|name| self.names.find(world, name.as_ref())).collect()
    }

    /// The camera to draw through: the cutscene's while there is one, else the game's own, with any shake.
    ///
    /// Planes that the sequence does not set are the game camera's. [`jump`](Camera::jump) is also set after the
    /// update that cuts back to the game.
    pub fn camera(&self, world: &World) -> Option<Camera> {
        self.cameras.view(world, &self.hierarchy)
    }

    /// Whether [the camera](Self::camera) has jumped in any update since this was last called. Ask once for each drawn
    /// frame, which may follow several updates or none, and reset motion blur and TAA if so.
    pub fn take_camera_jump(&mut self) -> bool {
        self.cameras.take_jump()
    }

    /// Where an entity is in the world now, through its ancestors. One of them without a transform counts as the
    /// identity. Under uneven scales the position is exact, and shear is dropped from the rest.
    ///
    /// `None` if the entity is gone, has neither a transform nor a parent, or its ancestors form a cycle.
    pub fn world_transform(&self, world: &World, entity: Entity) -> Option<Transform> {
        self.hierarchy.space(world, entity).map(Space::to_transform)
    }

    /// Brings every [`WorldTransform`](crate::WorldTransform) up to date, in time linear in the entities, however deep
    /// they are. Those in or under a cycle of parents are left as they are.
    pub fn propagate(&mut self, world: &mut World) {
        self.hierarchy.propagate(world);
    }
}

impl fmt::Debug for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapter").field("paths", &Vec::from_iter(self.properties.paths())).finish_non_exhaustive()
    }
}
