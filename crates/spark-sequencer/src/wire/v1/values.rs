//! Times, colours, transforms and the values of properties.

use spark_curves::{Color, FrameRate, Ratio, Time};
use spark_timeline::Repeat;

use crate::value::{Fade, PartialTransform, Transform, Value};
use crate::wire::pack::{Pack, Packer, Reader, pack_fields};

impl Pack for Time {
    fn pack(&self, out: &mut Packer) {
        self.ticks().pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        reader.read().map(Self::from_ticks)
    }
}

impl Pack for Ratio {
    fn pack(&self, out: &mut Packer) {
        self.numerator().pack(out);
        self.denominator().pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Self::new(reader.read()?, reader.read()?).ok()
    }
}

impl Pack for FrameRate {
    fn pack(&self, out: &mut Packer) {
        self.numerator().pack(out);
        self.denominator().pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        Self::new(reader.read()?, reader.read()?).ok()
    }
}

impl Pack for Repeat {
    #[deny(clippy::wildcard_enum_match_arm)]
    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Times(times) => tagged(0, times, out),
            Self::Endless => out.byte(1),
            _ => out.refuse("a repeat"),
        }
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.read::<u8>()? {
            0 => reader.read().map(Self::Times),
            1 => Some(Self::Endless),
            _ => None,
        }
    }
}

impl Pack for Color {
    fn pack(&self, out: &mut Packer) {
        self.to_srgb().pack(out);
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        reader.read::<[f32; 4]>().map(Self::from_srgb)
    }
}

pack_fields!(Fade { opacity, color });
pack_fields!(Transform { position, rotation, scale });
pack_fields!(PartialTransform { position, rotation, scale });

impl Pack for Value {
    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Number(value) => tagged(0, value, out),
            Self::Vec2(value) => tagged(1, value, out),
            Self::Vec3(value) => tagged(2, value, out),
            Self::Vec4(value) => tagged(3, value, out),
            Self::Quaternion(value) => tagged(4, value, out),
            Self::Color(value) => tagged(5, value, out),
            Self::Bool(value) => tagged(6, value, out),
            Self::Text(value) => tagged(7, value, out),
            Self::Weights(value) => tagged(8, value, out),
        }
    }

    fn unpack(reader: &mut Reader<'_>) -> Option<Self> {
        match reader.read::<u8>()? {
            0 => reader.read().map(Self::Number),
            1 => reader.read().map(Self::Vec2),
            2 => reader.read().map(Self::Vec3),
            3 => reader.read().map(Self::Vec4),
            4 => reader.read().map(Self::Quaternion),
            5 => reader.read().map(Self::Color),
            6 => reader.read().map(Self::Bool),
            7 => reader.read().map(Self::Text),
            8 => reader.read().map(Self::Weights),
            _ => None,
        }
    }
}

fn tagged(number: u8, value: &impl Pack, out: &mut Packer) {
    out.byte(number);
    value.pack(out);
}
