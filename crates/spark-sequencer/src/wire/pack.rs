//! Values in postcard's format, spelled out so that no change to a Rust type can alter what is stored, and so that no
//! length is trusted.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use spark_curves::{Color, Easing, FrameRate, Ratio, Time};

use crate::value::{PartialTransform, Transform};

pub(crate) trait Pack: Sized {
    fn pack(&self, out: &mut Vec<u8>);

    /// Every value takes at least one byte, so a list cannot outgrow its input.
    fn unpack(reader: &mut Reader<'_>) -> Option<Self>;
}

#[derive(Debug, Default)]
pub(crate) struct Reader<'a> {
    rest: &'a [u8],
    /// Equal easings share their tables.
    easings: BTreeMap<&'a str, Easing>,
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
}

fn pack_plain<T: Serialize + ?Sized>(value: &T, out: &mut Vec<u8>) {
    // Appending numbers and text to a vector has no way to fail.
    *out = postcard::to_extend(value, core::mem::take(out)).unwrap_or_default();
}

macro_rules! pack_plain {
    ($($type:ty),*) => {$(
        impl Pack for $type {
            fn pack(&self, out: &mut Vec<u8>) {
                pack_plain(self, out);
            }

            fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
                reader.plain()
            }
        }
    )*};
}

pack_plain!(bool, [bool; 3], u8, u32, u64, i32, i64, f32, [f32; 2], [f32; 3], [f32; 4], String);

/// Stores the listed fields in order. A field added to the struct fails to compile here: it needs a new chunk.
macro_rules! pack_struct {
    ($($type:ident { $($field:ident),* $(,)? })*) => {$(
        impl $crate::wire::Pack for $type {
            fn pack(&self, out: &mut ::alloc::vec::Vec<u8>) {
                $($crate::wire::Pack::pack(&self.$field, out);)*
            }

            fn unpack(reader: &mut $crate::wire::Reader<'_>) -> Option<Self> {
                Some(Self { $($field: reader.read()?),* })
            }
        }
    )*};
}

/// Stores a variant's number, and then its fields. The numbers are frozen.
macro_rules! pack_enum {
    ($($type:ident {
        $($number:literal => $variant:ident $(($($item:ident),*))? $({$($field:ident),*})?),* $(,)?
    })*) => {$(
        impl $crate::wire::Pack for $type {
            fn pack(&self, out: &mut ::alloc::vec::Vec<u8>) {
                #[allow(unreachable_patterns, reason = "only enums of other crates need the last arm")]
                match self {
                    $(Self::$variant $(($($item),*))? $({$($field),*})? => {
                        out.push($number);
                        $($($crate::wire::Pack::pack($item, out);)*)?
                        $($($crate::wire::Pack::pack($field, out);)*)?
                    })*
                    // A variant from a later release of that crate: better unreadable than misread.
                    _ => out.push(0x7f),
                }
            }

            fn unpack(reader: &mut $crate::wire::Reader<'_>) -> Option<Self> {
                match reader.read::<u8>()? {
                    $($number => {
                        $($(let $item = reader.read()?;)*)?
                        $($(let $field = reader.read()?;)*)?
                        Some(Self::$variant $(($($item),*))? $({$($field),*})?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

pub(crate) use {pack_enum, pack_struct};

/// Stores a value as another that it converts to and from.
macro_rules! pack_as {
    ($($type:ty => $stored:ty, $to:expr, $from:expr;)*) => {$(
        impl Pack for $type {
            fn pack(&self, out: &mut Vec<u8>) {
                let to: fn(&Self) -> $stored = $to;
                to(self).pack(out);
            }

            fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
                let from: fn($stored) -> Option<Self> = $from;
                from(reader.read()?)
            }
        }
    )*};
}

pack_as! {
    usize => u64, |size| *size as u64, |size| size.try_into().ok();
    Time => i64, |time| time.ticks(), |ticks| Some(Time::from_ticks(ticks));
    Color => [f32; 4], |color| color.to_srgb(), |rgba| Some(Color::from_srgb(rgba));
    Ratio => (i64, i64), |ratio| (ratio.numerator(), ratio.denominator()), |(over, under)| Ratio::new(over, under).ok();
    FrameRate => (u32, u32), |fps| (fps.numerator(), fps.denominator()), |(over, under)| FrameRate::new(over, under).ok();
    Arc<[bool]> => Vec<bool>, |flags| flags.to_vec(), |flags| Some(flags.into());
    Arc<str> => String, |text| text.to_string(), |text| Some(text.into());
    BTreeMap<String, String> => Vec<(String, String)>, |map| map.clone().into_iter().collect(), |pairs| Some(pairs.into_iter().collect());
}

pack_struct! {
    Transform { position, rotation, scale }
    PartialTransform { position, rotation, scale }
}

impl Pack for Easing {
    fn pack(&self, out: &mut Vec<u8>) {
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

impl<T: Pack> Pack for Option<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.is_some().pack(out);
        self.iter().for_each(|value| value.pack(out));
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some(if reader.read()? { Some(reader.read()?) } else { None })
    }
}

impl<T: Pack> Pack for Vec<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.len().pack(out);
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let length: usize = reader.read()?;
        let mut items = Vec::with_capacity(length.min(reader.rest.len() / size_of::<T>().max(1) * 4));
        for _ in 0..length {
            items.push(reader.read()?);
        }
        Some(items)
    }
}

impl<T: Pack> Pack for Box<[T; 3]> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.pack(out));
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some(Box::new([reader.read()?, reader.read()?, reader.read()?]))
    }
}

impl<A: Pack, B: Pack> Pack for (A, B) {
    fn pack(&self, out: &mut Vec<u8>) {
        self.0.pack(out);
        self.1.pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some((reader.read()?, reader.read()?))
    }
}
