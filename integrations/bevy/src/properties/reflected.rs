//! Any field of a reflected component, by a path such as `PointLight.radius`.

use std::any::TypeId;

use bevy_color::{Color, LinearRgba, Srgba};
use bevy_ecs::prelude::*;
use bevy_ecs::reflect::{AppTypeRegistry, ReflectComponent};
use bevy_math::{Quat, Vec2, Vec3, Vec4};
use bevy_reflect::enums::{DynamicEnum, DynamicVariant, VariantInfo};
use bevy_reflect::{ParsedPath, PartialReflect, ReflectPath, ReflectRef, TypeInfo};
use spark_sequencer::field::Field;
use spark_sequencer::{Rotation, Value, ValueKind};

use super::lens::{Lens, Refusal, with_value};
use crate::convert::{bevy_color, spark_color};

struct ReflectedLens {
    type_id: TypeId,
    component: ReflectComponent,
    /// Empty for the component itself, which may be an enum.
    path: ParsedPath,
}

/// # Errors
/// Why the path can name nothing.
pub(super) fn reflected_lens(world: &mut World, path: &str) -> Result<Box<dyn Lens>, String> {
    let (type_name, fields) = path.split_at(path.find(['.', '[']).unwrap_or(path.len()));
    let registry = world.get_resource::<AppTypeRegistry>().cloned().unwrap_or_default();
    let registry = registry.read();
    let Some(registration) = registry.get_with_type_path(type_name).or(registry.get_with_short_type_path(type_name))
    else {
        return Err(match registry.is_ambiguous(type_name) {
            true => format!("several types are called {type_name:?}, so give its whole path"),
            false => format!("it is not in `CutsceneProperties`, and no reflected type is called {type_name:?}"),
        });
    };
    let component =
        registration.data::<ReflectComponent>().ok_or(format!("{type_name} lacks `#[reflect(Component)]`"))?;
    let id = component.register_component(world);
    if world.components().get_info(id).is_none_or(|info| !info.mutable()) {
        return Err(format!("{type_name} is immutable"));
    }
    let path = ParsedPath::parse(fields).map_err(|error| error.to_string())?;
    Ok(Box::new(ReflectedLens { type_id: registration.type_id(), component: component.clone(), path }))
}

impl ReflectedLens {
    /// Says where the path goes astray, and what there is instead.
    fn explain(&self, component: &dyn PartialReflect) -> Refusal {
        let mut at = component;
        for step in &self.path.0 {
            let Ok(inner) = (&ParsedPath(vec![step.clone()])).reflect_element(at) else {
                let fields = match at.get_represented_type_info() {
                    Some(TypeInfo::Struct(info)) => format!(". It has {:?}", info.field_names()),
                    _ => String::new(),
                };
                return Refusal::BadPath(format!("{} has no `{}`{fields}", at.reflect_short_type_path(), step.access));
            };
            at = inner;
        }
        Refusal::WrongKind
    }
}

impl Lens for ReflectedLens {
    fn fits(&self, entity: EntityRef) -> bool {
        entity.contains_type_id(self.type_id)
    }

    fn read(&self, world: &mut World, entity: Entity, kind: ValueKind) -> Option<Value> {
        let component = self.component.reflect(world.get_entity(entity).ok()?)?;
        read_leaf((&self.path).reflect_element(component.as_partial_reflect()).ok()?, kind)
    }

    fn write(&self, world: &mut World, entity: Entity, value: &Value) -> Result<(), Refusal> {
        let mut entity = world.get_entity_mut(entity).map_err(|_| Refusal::NoComponent)?;
        let mut component = self.component.reflect_mut(&mut entity).ok_or(Refusal::NoComponent)?;
        let whole = component.bypass_change_detection().as_partial_reflect_mut();
        let Ok(leaf) = (&self.path).reflect_element_mut(whole) else { return Err(self.explain(whole)) };
        if write_leaf(leaf, value)? {
            component.set_changed();
        }
        Ok(())
    }
}

/// For each type that a path may end at: how it becomes one of Spark's fields, and how that becomes it again.
macro_rules! leaves {
    ($($leaf:ty: $to_field:expr, $from_field:expr;)*) => {
        fn read_leaf(leaf: &dyn PartialReflect, kind: ValueKind) -> Option<Value> {
            $(if let Some(own) = leaf.try_downcast_ref::<$leaf>() {
                return Field::get(&$to_field(<$leaf>::clone(own)), kind);
            })*
            read_variant(leaf)
        }

        /// Says whether it has changed.
        fn write_leaf(leaf: &mut dyn PartialReflect, value: &Value) -> Result<bool, Refusal> {
            $(if let Some(own) = leaf.try_downcast_mut::<$leaf>() {
                return write_through(own, value, $to_field, $from_field);
            })*
            write_variant(leaf, value)
        }
    };
}

leaves! {
    f32: same, same;
    f64: same, same;
    bool: same, same;
    String: same, same;
    Vec<f32>: same, same;
    [f32; 2]: same, same;
    [f32; 3]: same, same;
    [f32; 4]: same, same;
    Vec2: <[f32; 2]>::from, Vec2::from;
    Vec3: <[f32; 3]>::from, Vec3::from;
    Vec4: <[f32; 4]>::from, Vec4::from;
    Quat: |own: Quat| Rotation::from_array(own.into()), |new: Rotation| Quat::from_array(new.to_array());
    Color: spark_color, bevy_color;
    Srgba: |own: Srgba| spark_color(own.into()), |new| bevy_color(new).to_srgba();
    LinearRgba: |own: LinearRgba| spark_color(own.into()), |new| bevy_color(new).to_linear();
    u8: f64::from, |new: f64| new.round() as u8;
    u16: f64::from, |new: f64| new.round() as u16;
    u32: f64::from, |new: f64| new.round() as u32;
    i32: f64::from, |new: f64| new.round() as i32;
    i64: |own: i64| own as f64, |new: f64| new.round() as i64;
    u64: |own: u64| own as f64, |new: f64| new.round() as u64;
    usize: |own: usize| own as f64, |new: f64| new.round() as usize;
}

fn same<T>(value: T) -> T {
    value
}

fn write_through<T: Clone + PartialEq, F: Field + Clone + PartialEq>(
    own: &mut T,
    value: &Value,
    to_field: impl Fn(T) -> F,
    from_field: impl Fn(F) -> T,
) -> Result<bool, Refusal> {
    let Some(wanted) = with_value(&to_field(own.clone()), value)? else { return Ok(false) };
    let old = std::mem::replace(own, from_field(wanted));
    Ok(old != *own)
}

/// An enum is the name of its variant.
fn read_variant(leaf: &dyn PartialReflect) -> Option<Value> {
    let ReflectRef::Enum(own) = leaf.reflect_ref() else { return None };
    (own.field_len() == 0).then(|| Value::Text(own.variant_name().into()))
}

fn write_variant(leaf: &mut dyn PartialReflect, value: &Value) -> Result<bool, Refusal> {
    let (Value::Text(name), Some(TypeInfo::Enum(info))) = (value, leaf.get_represented_type_info()) else {
        return Err(Refusal::WrongKind);
    };
    if !matches!(info.variant(name), Some(VariantInfo::Unit(_))) {
        return Err(Refusal::BadPath(format!("{} has no plain variant {name:?}", info.type_path())));
    }
    if matches!(leaf.reflect_ref(), ReflectRef::Enum(own) if own.variant_name() == &**name) {
        return Ok(false);
    }
    let variant = DynamicEnum::new(&**name, DynamicVariant::Unit);
    leaf.try_apply(&variant).map_err(|error| Refusal::BadPath(error.to_string()))?;
    Ok(true)
}
