//! Typed views of buffers. Every length is checked against the bytes before any room is made.

use super::buffers::{Buffers, refuse_compression};
use super::table::offset;
use crate::json::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

#[derive(Clone, Copy)]
pub(super) struct Accessor<'d> {
    pub(super) node: Node<'d>,
    /// How many elements there are.
    pub(super) count: usize,
    /// How many numbers an element has.
    pub(super) width: usize,
    component: Component,
    normalized: bool,
}

impl Component {
    fn read(node: Node<'_>) -> Option<Self> {
        match node.whole::<u32>()? {
            5120 => Some(Self::I8),
            5121 => Some(Self::U8),
            5122 => Some(Self::I16),
            5123 => Some(Self::U16),
            5125 => Some(Self::U32),
            5126 => Some(Self::F32),
            other => node.fail(format_args!("unknown component type {other}")),
        }
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// Exact for every type.
    fn decode(self, bytes: &[u8], normalized: bool) -> f64 {
        let (value, full): (f64, f64) = match self {
            Self::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes([bytes[0], bytes[1]]).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes([bytes[0], bytes[1]]).into(), u16::MAX.into()),
            Self::U32 => (u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(), u32::MAX.into()),
            Self::F32 => return f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        };
        if normalized { (value / full).max(-1.0) } else { value }
    }
}

impl<'d> Accessor<'d> {
    pub(super) fn read(node: Node<'d>) -> Option<Self> {
        const TYPES: &[(&str, usize)] = &[("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
        refuse_compression(node)?;
        Some(Self {
            node,
            count: node.need("count")?.whole::<u32>()? as usize,
            width: node.need("type")?.choice("type of accessor", TYPES)?,
            component: Component::read(node.need("componentType")?)?,
            normalized: node.get("normalized").map_or(Some(false), Node::flag)?,
        })
    }

    /// How many elements the file really holds. The others are zero.
    pub(super) fn stored(&self) -> usize {
        let sparse = self.node.get("sparse").and_then(|sparse| sparse.get("count")?.parsed());
        if self.node.get("bufferView").is_some() { self.count } else { sparse.unwrap_or(0) }
    }

    /// Refuses a count that the bytes do not bear out.
    pub(super) fn check(&self, buffers: &Buffers<'_>) -> Option<()> {
        if self.node.get("bufferView").is_some() {
            _ = elements(buffers, self.node, self.count, self.width * self.component.size())?;
        }
        self.node.get("sparse").map_or(Some(()), |sparse| self.replacements(buffers, sparse).map(drop))
    }

    pub(super) fn numbers(&self, buffers: &Buffers<'_>) -> Option<Vec<f32>> {
        let size = self.component.size();
        let decode = |bytes: &[u8]| self.component.decode(bytes, self.normalized) as f32;
        let mut numbers = Vec::new();
        self.node.need_room(numbers.try_reserve_exact(self.count * self.width))?;
        if self.node.get("bufferView").is_some() {
            let stored = elements(buffers, self.node, self.count, self.width * size)?;
            stored.for_each(|element| numbers.extend(element.chunks_exact(size).map(decode)));
        }
        numbers.resize(self.count * self.width, 0.0);
        if let Some(sparse) = self.node.get("sparse") {
            for (index, element) in self.replacements(buffers, sparse)? {
                if index >= self.count {
                    return sparse.fail(format_args!("a sparse index is {index}, in an accessor of {}", self.count));
                }
                let slots = numbers[index * self.width..].iter_mut();
                slots.zip(element.chunks_exact(size)).for_each(|(slot, bytes)| *slot = decode(bytes));
            }
        }
        match numbers.iter().position(|number| !number.is_finite()) {
            Some(at) => self.node.fail(format_args!("element {} of this accessor is {}", at / self.width, numbers[at])),
            None => Some(numbers),
        }
    }

    fn replacements<'b>(
        &self,
        buffers: &'b Buffers<'_>,
        sparse: Node<'_>,
    ) -> Option<impl Iterator<Item = (usize, &'b [u8])> + use<'b>> {
        let (count, indices) = (sparse.need("count")?.whole()?, sparse.need("indices")?);
        let index = Component::read(indices.need("componentType")?)?;
        if count > self.count || !matches!(index, Component::U8 | Component::U16 | Component::U32) {
            return sparse.fail("sparse indices must be unsigned, and no more than the accessor's count");
        }
        let places =
            elements(buffers, indices, count, index.size())?.map(move |bytes| index.decode(bytes, false) as usize);
        Some(places.zip(elements(buffers, sparse.need("values")?, count, self.width * self.component.size())?))
    }
}

/// `count` elements of `size` bytes, from the view and offset that `owner` names.
fn elements<'b>(
    buffers: &'b Buffers<'_>,
    owner: Node<'_>,
    count: usize,
    size: usize,
) -> Option<impl Iterator<Item = &'b [u8]> + use<'b>> {
    let (bytes, stride) = buffers.view(owner.need("bufferView")?)?;
    let (start, stride) = (offset(owner, "byteOffset")?, stride.unwrap_or(size));
    if stride < size {
        return owner.fail(format_args!("elements of {size} bytes cannot have a stride of {stride}"));
    }
    let needed = start as u128 + count.saturating_sub(1) as u128 * stride as u128 + size as u128;
    if needed > bytes.len() as u128 {
        return owner.fail(format_args!("a count of {count} needs {needed} bytes, but the view has {}", bytes.len()));
    }
    Some((0..count).map(move |index| &bytes[start + index * stride..][..size]))
}
