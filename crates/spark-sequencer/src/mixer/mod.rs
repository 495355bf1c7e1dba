//! The only writer of poses.
//!
//! Each player has a [`Layer`], and all the layers of a director share one [`Mixer`]. The mixer has a *slot* for each
//! entity's transform and each property that some layer may drive. A slot keeps the *base*: the game's own value, read
//! just before it was first written. In every update the layers are blended over the bases from the lowest up, and the
//! result is written once. When the last layer stops driving a value, its base is written back.
//!
//! | File | Holds |
//! |---|---|
//! | `inputs`, `saved` | what a player tells its layer, and what a snapshot keeps of it |
//! | `layer`, `lifecycle`, `cruising`, `solo` | one player's part in each phase of an update |
//! | `bindings`, `binding` | a layer's holds on slots, kept in step with what its pose drives |
//! | `ending` | moving what a player keeps into the bases |
//! | `farewell` | the last write to a role that is despawned |
//! | `mix` | taking a pose through the bindings into the mix |
//! | `reader` | answers to an evaluation's questions about the game |
//! | `state`, `slots` | the mixer itself, and its slot table |
//! | `transforms`, `routes`, `rows` | blending transforms, and the batch that carries them |
//! | `convoy`, `property_batches` | batches that need no blending: the transforms of small layers, and the properties of a large one |
//! | `properties`, `overlays`, `clips` | blending everything else |
//! | `layer_camera`, `collision` | what one player remembers of its camera; keeping the blended camera out of walls |

mod binding;
mod bindings;
mod clips;
mod collision;
mod convoy;
mod cruising;
mod ending;
mod farewell;
mod inputs;
mod layer;
mod layer_camera;
mod lifecycle;
mod live_turn;
mod mix;
mod overlays;
mod own_properties;
mod properties;
mod property_batches;
mod reader;
mod rest;
mod routes;
mod rows;
mod saved;
mod slots;
mod solo;
mod state;
mod transforms;

pub(crate) use collision::Pull;
pub(crate) use farewell::Departure;
pub(crate) use inputs::{EndKind, EndOrder, LayerFrame, LayerInputs, PendingEnd, Rank};
pub(crate) use layer::Layer;
pub(crate) use live_turn::{LiveTurn, Side};
pub(crate) use overlays::gameplay_camera;
pub(crate) use rest::rest_pose;
pub(crate) use saved::{SavedBases, SavedLive, SavedProperty, SavedTransform};
pub(crate) use solo::Solo;
pub(crate) use state::{Binder, Mixer};
