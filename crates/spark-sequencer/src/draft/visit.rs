//! Visiting the instants, roles and curves of a draft.
//!
//! Beside each type of a draft stands a [`visit_fields!`] or a [`visit_variants!`], which says what each of its fields
//! is. They expand to patterns without `..` or `_`, so a field or a variant that is left out does not compile.
//!
//! | Word | The field is |
//! |---|---|
//! | `instant`, `optional_instant` | a place on the sequence's timeline, which moves when the sequence is shifted |
//! | `role`, `optional_role` | the name of a role |
//! | `role_values` | a map whose values are names of roles |
//! | `curve` | [`Keys`], timed on the sequence's timeline |
//! | `key_list` | the same, as a bare list of keys |
//! | `local_curve` | [`Keys`], timed from the start of what holds them, so that shifting leaves them alone |
//! | `nested` | something with a declaration of its own, or an option, box or list of such |
//! | `plain` | none of these. A length of time is plain, and so is a child sequence, which has its own time and roles |

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use spark_curves::{Key, Keys, Time};

/// Looks at the parts of a draft.
pub(super) trait Visitor<'a> {
    fn instant(&mut self, _time: &'a Time) {}
    fn role(&mut self, _name: &'a String) {}
    fn keys<T>(&mut self, _keys: &'a [Key<T>]) {}
    fn local_keys<T>(&mut self, _keys: &'a [Key<T>]) {}
}

/// Changes the parts of a draft.
pub(super) trait VisitorMut {
    fn instant(&mut self, _time: &mut Time) {}
    fn role(&mut self, _name: &mut String) {}
    fn keys<T>(&mut self, _keys: &mut [Key<T>]) {}
    fn local_keys<T>(&mut self, _keys: &[Key<T>]) {}
}

/// Shows a visitor its parts, in the order in which they are declared.
pub(super) trait Visit {
    fn visit<'a>(&'a self, visitor: &mut impl Visitor<'a>);
    fn visit_mut(&mut self, visitor: &mut impl VisitorMut);
}

/// Visits one field. `$field` is a shared or a mutable reference, and `$visit` the method of [`Visit`] that suits it.
macro_rules! visit_field {
    (instant, $field:ident, $visitor:ident, $visit:ident) => {
        $visitor.instant($field)
    };
    (optional_instant, $field:ident, $visitor:ident, $visit:ident) => {
        if let Some(time) = $field {
            $visitor.instant(time)
        }
    };
    (role, $field:ident, $visitor:ident, $visit:ident) => {
        $visitor.role($field)
    };
    (optional_role, $field:ident, $visitor:ident, $visit:ident) => {
        if let Some(name) = $field {
            $visitor.role(name)
        }
    };
    (role_values, $field:ident, $visitor:ident, $visit:ident) => {
        IntoIterator::into_iter($field).for_each(|(_, name)| $visitor.role(name))
    };
    (curve, $field:ident, $visitor:ident, $visit:ident) => {
        spark_curves::Keys::$visit($field, $visitor)
    };
    (key_list, $field:ident, $visitor:ident, $visit:ident) => {
        $visitor.keys($field)
    };
    (local_curve, $field:ident, $visitor:ident, $visit:ident) => {
        $visitor.local_keys(&$field.keys)
    };
    (nested, $field:ident, $visitor:ident, $visit:ident) => {
        $field.$visit($visitor)
    };
    (plain, $field:ident, $visitor:ident, $visit:ident) => {
        _ = $field
    };
}

/// Says what each field of a struct is.
macro_rules! visit_fields {
    ($type:ty { $($field:ident: $word:ident),* $(,)? }) => {
        impl $crate::draft::visit::Visit for $type {
            fn visit<'a>(&'a self, visitor: &mut impl $crate::draft::visit::Visitor<'a>) {
                let Self { $($field),* } = self;
                $($crate::draft::visit::visit_field!($word, $field, visitor, visit);)*
            }

            fn visit_mut(&mut self, visitor: &mut impl $crate::draft::visit::VisitorMut) {
                let Self { $($field),* } = self;
                $($crate::draft::visit::visit_field!($word, $field, visitor, visit_mut);)*
            }
        }
    };
}

/// Says what each variant of an enum holds.
macro_rules! visit_variants {
    ($type:ty { $($variant:ident($word:ident)),* $(,)? }) => {
        impl $crate::draft::visit::Visit for $type {
            fn visit<'a>(&'a self, visitor: &mut impl $crate::draft::visit::Visitor<'a>) {
                match self {
                    $(Self::$variant(held) => $crate::draft::visit::visit_field!($word, held, visitor, visit),)*
                }
            }

            fn visit_mut(&mut self, visitor: &mut impl $crate::draft::visit::VisitorMut) {
                match self {
                    $(Self::$variant(held) => $crate::draft::visit::visit_field!($word, held, visitor, visit_mut),)*
                }
            }
        }
    };
}

pub(super) use {visit_field, visit_fields, visit_variants};

impl<T> Visit for Keys<T> {
    fn visit<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        visitor.keys(&self.keys);
    }

    fn visit_mut(&mut self, visitor: &mut impl VisitorMut) {
        visitor.keys(&mut self.keys);
    }
}

impl<T: Visit> Visit for Box<T> {
    fn visit<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        T::visit(self, visitor);
    }

    fn visit_mut(&mut self, visitor: &mut impl VisitorMut) {
        T::visit_mut(self, visitor);
    }
}

macro_rules! visit_items {
    ($($container:ty),*) => {$(
        impl<T: Visit> Visit for $container {
            fn visit<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
                self.iter().for_each(|item| item.visit(visitor));
            }

            fn visit_mut(&mut self, visitor: &mut impl VisitorMut) {
                self.iter_mut().for_each(|item| item.visit_mut(visitor));
            }
        }
    )*};
}

visit_items!(Option<T>, Vec<T>, [T; 3]);
