//! Values in postcard's format, spelled out so that no change to a Rust type can alter what is stored, and so that no
//! length is trusted.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize};
use spark_curves::Easing;

pub(crate) trait Pack: Sized {
    fn pack(&self, out: &mut Packer);

    /// Every value takes at least one byte, so a list cannot outgrow its input.
    fn unpack(reader: &mut Reader<'_>) -> Option<Self>;
}

/// Bytes in the making.
#[derive(Debug, Default)]
pub(crate) struct Packer {
    pub(super) bytes: Vec<u8>,
    /// The first kind of value that had no stored form.
    pub(super) refused: Option<&'static str>,
}

impl Packer {
    pub(crate) fn byte(&mut self, byte: u8) {
        self.bytes.push(byte);
    }

    /// Fails the file, for a variant that another crate has gained and this one does not know.
    pub(super) fn refuse(&mut self, what: &'static str) {
        self.refused.get_or_insert(what);
    }

    fn plain<T: Serialize + ?Sized>(&mut self, value: &T) {
        // Appending numbers and text to a vector has no way to fail.
        _ = postcard::serialize_with_flavor(value, Appender(&mut self.bytes));
    }
}

/// Lets postcard write to a vector where it lies.
struct Appender<'a>(&'a mut Vec<u8>);

impl Flavor for Appender<'_> {
    type Output = ();

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Equal easings share their tables.
    easings: BTreeMap<&'a str, Easing>,
    /// Whether a read failed because a list did not fit in memory, and not because it is damaged.
    pub(super) is_out_of_memory: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn read<T: Pack>(&mut self) -> Option<T> {
        T::unpack(self)
    }

    pub(super) fn whole<T: Pack>(&mut self, body: &'a [u8]) -> Option<T> {
        self.rest = body;
        self.read().filter(|_| self.rest.is_empty())
    }

    fn plain<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.rest).ok()?;
        self.rest = rest;
        Some(value)
    }

    fn reserve<T>(&mut self, list: &mut Vec<T>, additional: usize) -> Option<()> {
        list.try_reserve(additional).inspect_err(|_| self.is_out_of_memory = true).ok()
    }
}

macro_rules! pack_plain {
    ($($type:ty),*) => {$(
        impl Pack for $type {
            fn pack(&self, out: &mut Packer) {
                out.plain(self);
            }

            fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
                reader.plain()
            }
        }
    )*};
}

pack_plain!(bool, [bool; 3], u8, u32, u64, i32, i64, f32, f64, [f32; 2], [f32; 3], [f32; 4], String);

/// Stores a struct as these fields, in this order. It does not compile if one is left out.
macro_rules! pack_fields {
    ($name:ident $(<$lifetime:lifetime>)? { $($field:ident),* }) => {
        impl $(<$lifetime>)? $crate::wire::pack::Pack for $name $(<$lifetime>)? {
            fn pack(&self, out: &mut $crate::wire::pack::Packer) {
                $($crate::wire::pack::Pack::pack(&self.$field, out);)*
            }

            fn unpack(reader: &mut $crate::wire::pack::Reader<'_>) -> Option<Self> {
                Some(Self { $($field: reader.read()?),* })
            }
        }
    };
}

/// Defines structs that are stored as their fields, in order.
macro_rules! wire_structs {
    ($($(#[$doc:meta])* struct $name:ident $(<$lifetime:lifetime>)? {
        $($(#[$field_doc:meta])* $field:ident: $type:ty),* $(,)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name $(<$lifetime>)? {
            $($(#[$field_doc])* pub(crate) $field: $type),*
        }

        $crate::wire::pack::pack_fields!($name $(<$lifetime>)? { $($field),* });
    )*};
}

/// Defines enums that are stored as a variant's number, and then its fields.
macro_rules! wire_enums {
    ($($(#[$doc:meta])* enum $name:ident $(<$lifetime:lifetime>)? {
        $($number:literal => $variant:ident $({ $($field:ident: $type:ty),* })?),* $(,)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum $name $(<$lifetime>)? {
            $($variant $({ $($field: $type),* })?),*
        }

        impl $(<$lifetime>)? $crate::wire::pack::Pack for $name $(<$lifetime>)? {
            fn pack(&self, out: &mut $crate::wire::pack::Packer) {
                match self {
                    $(Self::$variant $({ $($field),* })? => {
                        out.byte($number);
                        $($($crate::wire::pack::Pack::pack($field, out);)*)?
                    })*
                }
            }

            fn unpack(reader: &mut $crate::wire::pack::Reader<'_>) -> Option<Self> {
                match reader.read::<u8>()? {
                    $($number => Some(Self::$variant $({ $($field: reader.read()?),* })?),)*
                    _ => None,
                }
            }
        }
    )*};
}

pub(super) use {pack_fields, wire_enums, wire_structs};

impl Pack for usize {
    fn pack(&self, out: &mut Packer) {
        (*self as u64).pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        reader.read::<u64>()?.try_into().ok()
    }
}

impl Pack for Arc<str> {
    fn pack(&self, out: &mut Packer) {
        out.plain(&**self);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        reader.plain::<&str>().map(Self::from)
    }
}

/// An easing is stored as its text.
impl Pack for Easing {
    fn pack(&self, out: &mut Packer) {
        self.to_string().pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let text: &str = reader.plain()?;
        if !reader.easings.contains_key(text) {
            reader.easings.insert(text, text.parse().ok()?);
        }
        reader.easings.get(text).cloned()
    }
}

/// Borrowed for writing and owned after reading, so that keys are copied in neither.
impl<T: Pack + Clone> Pack for Cow<'_, T> {
    fn pack(&self, out: &mut Packer) {
        (**self).pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        reader.read().map(Cow::Owned)
    }
}

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, out: &mut Packer) {
        self.is_some().pack(out);
        if let Some(value) = self {
            value.pack(out);
        }
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some(if reader.read()? { Some(reader.read()?) } else { None })
    }
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, out: &mut Packer) {
        self.len().pack(out);
        for item in self {
            item.pack(out);
        }
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let length: usize = reader.read()?;
        // The length may lie, so it is believed only up to four times the size of what is left of the input.
        let believed = length.min(reader.rest.len() / size_of::<T>().max(1) * 4);
        let mut items = Vec::new();
        reader.reserve(&mut items, believed)?;
        for _ in 0..length {
            let item = reader.read()?;
            reader.reserve(&mut items, 1)?;
            items.push(item);
        }
        Some(items)
    }
}

impl<T: Pack> Pack for Box<[T; 3]> {
    fn pack(&self, out: &mut Packer) {
        for item in self.iter() {
            item.pack(out);
        }
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some(Box::new([reader.read()?, reader.read()?, reader.read()?]))
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, out: &mut Packer) {
        self.0.pack(out);
        self.1.pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some((reader.read()?, reader.read()?))
    }
}
