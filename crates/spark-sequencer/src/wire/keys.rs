//! Keys and the values that they hold.

use alloc::vec::Vec;

use spark_curves::{ColorSpace, Easing, EulerOrder, Extend, Handle, Interp, Key, Keys, SplineKind, Time};

use super::{Pack, Reader, pack_enum, pack_struct};
use crate::value::{Fade, Value};

pack_enum! {
    Extend { 0 => Hold, 1 => Linear, 2 => Repeat, 3 => PingPong, 4 => Offset }
    ColorSpace { 0 => Linear, 1 => Srgb, 2 => Oklab }
    EulerOrder { 0 => Xyz, 1 => Xzy, 2 => Yxz, 3 => Yzx, 4 => Zxy, 5 => Zyx }
    SplineKind { 0 => Centripetal, 1 => Chordal, 2 => Uniform }
    Value {
        0 => Number(value), 1 => Vec2(value), 2 => Vec3(value), 3 => Vec4(value), 4 => Quaternion(value),
        5 => Color(value), 6 => Bool(value), 7 => Text(value), 8 => Weights(value),
    }
}

pack_struct! {
    Fade { opacity, color }
}

const INTERPS: [Interp; 6] =
    [Interp::Step, Interp::Linear, Interp::Smooth, Interp::CatmullRom, Interp::Hermite, Interp::Bezier];

/// A key is its time, its value, and one byte: the place in [`INTERPS`] in the low three bits, and above them which of
/// the easing, two tangents and two handles follow. So a plain key costs one byte more than its data.
impl<T: Pack> Pack for Key<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        let easing = Some(&self.easing).filter(|easing| **easing != Easing::LINEAR);
        let (tangents, handles) = ([self.in_tangent(), self.out_tangent()], [self.in_handle(), self.out_handle()]);
        let present = [
            easing.is_some(),
            tangents[0].is_some(),
            tangents[1].is_some(),
            handles[0].is_some(),
            handles[1].is_some(),
        ];
        let interp = INTERPS.iter().position(|interp| *interp == self.interp).unwrap_or(7) as u8;
        self.time.pack(out);
        self.value.pack(out);
        out.push((3..).zip(present).fold(interp, |flags, (bit, present)| flags | u8::from(present) << bit));
        easing.into_iter().for_each(|easing| easing.pack(out));
        tangents.into_iter().flatten().for_each(|tangent| tangent.pack(out));
        handles.into_iter().flatten().for_each(|handle| (handle.time, handle.value).pack(out));
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        fn optional<V: Pack>(reader: &mut Reader<'_>, flags: u8, bit: u8) -> Option<Option<V>> {
            Some(if flags >> bit & 1 == 1 { Some(reader.read()?) } else { None })
        }
        let mut key = Key::new(reader.read::<Time>()?, reader.read()?);
        let flags: u8 = reader.read()?;
        key.interp = *INTERPS.get(usize::from(flags & 7))?;
        if flags >> 3 != 0 {
            let handle = |(time, value): (Time, f32)| Handle::new(time, value);
            key.easing = optional(reader, flags, 3)?.unwrap_or(Easing::LINEAR);
            key.set_in_tangent(optional(reader, flags, 4)?);
            key.set_out_tangent(optional(reader, flags, 5)?);
            key.set_in_handle(optional(reader, flags, 6)?.map(handle));
            key.set_out_handle(optional(reader, flags, 7)?.map(handle));
        }
        Some(key)
    }
}

impl<T: Pack> Pack for Keys<T> {
    fn pack(&self, out: &mut Vec<u8>) {
        self.keys.pack(out);
        ((self.before, self.after), self.count).pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let keys: Vec<Key<T>> = reader.read()?;
        Some(Keys::from(keys).before(reader.read()?).after(reader.read()?).count(reader.read()?))
    }
}
