//! Keys. There may be millions, so they are written straight from the live type, with no copy.
//!
//! A key is its time, its value, one byte of flags, and then whichever of its rarer parts the flags announce. So a plain
//! key costs one byte more than its data.

use alloc::vec::Vec;

use spark_curves::{Easing, Handle, Interp, Key, Keys, Time};

use super::numbered::Numbered;
use crate::wire::pack::{Pack, Packer, Reader};

const INTERP_BITS: u8 = 0b111;
const HAS_EASING: u8 = 1 << 3;
const HAS_IN_TANGENT: u8 = 1 << 4;
const HAS_OUT_TANGENT: u8 = 1 << 5;
const HAS_IN_HANDLE: u8 = 1 << 6;
const HAS_OUT_HANDLE: u8 = 1 << 7;

impl<T: Pack> Pack for Key<T> {
    fn pack(&self, out: &mut Packer) {
        self.time.pack(out);
        self.value.pack(out);
        let flags_at = out.bytes.len();
        let interp = self.interp.number(out);
        out.byte(interp);
        let easing = Some(&self.easing).filter(|easing| **easing != Easing::LINEAR);
        pack_part(easing, HAS_EASING, flags_at, out);
        pack_part(self.in_tangent(), HAS_IN_TANGENT, flags_at, out);
        pack_part(self.out_tangent(), HAS_OUT_TANGENT, flags_at, out);
        pack_part(self.in_handle().as_ref(), HAS_IN_HANDLE, flags_at, out);
        pack_part(self.out_handle().as_ref(), HAS_OUT_HANDLE, flags_at, out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let mut key = Key::new(reader.read::<Time>()?, reader.read()?);
        let flags: u8 = reader.read()?;
        key.interp = Interp::from_number(flags & INTERP_BITS)?;
        if flags & HAS_EASING != 0 {
            key.easing = reader.read()?;
        }
        if flags & HAS_IN_TANGENT != 0 {
            key.set_in_tangent(Some(reader.read()?));
        }
        if flags & HAS_OUT_TANGENT != 0 {
            key.set_out_tangent(Some(reader.read()?));
        }
        if flags & HAS_IN_HANDLE != 0 {
            key.set_in_handle(Some(reader.read()?));
        }
        if flags & HAS_OUT_HANDLE != 0 {
            key.set_out_handle(Some(reader.read()?));
        }
        Some(key)
    }
}

fn pack_part(part: Option<&impl Pack>, flag: u8, flags_at: usize, out: &mut Packer) {
    if let Some(part) = part {
        out.bytes[flags_at] |= flag;
        part.pack(out);
    }
}

impl Pack for Handle {
    fn pack(&self, out: &mut Packer) {
        self.time.pack(out);
        self.value.pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Some(Self::new(reader.read::<Time>()?, reader.read()?))
    }
}

impl<T: Pack> Pack for Keys<T> {
    fn pack(&self, out: &mut Packer) {
        self.keys.pack(out);
        self.before.pack(out);
        self.after.pack(out);
        self.count.pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        let keys: Vec<Key<T>> = reader.read()?;
        Some(Keys::from(keys).before(reader.read()?).after(reader.read()?).count(reader.read()?))
    }
}
