//! The GLB container.

pub(crate) struct Chunks<'a> {
    pub(crate) json: &'a [u8],
    pub(crate) binary: Option<&'a [u8]>,
}

pub(crate) fn is_glb(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
}

pub(crate) fn split_glb(bytes: &[u8]) -> Result<Chunks<'_>, String> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(bytes, 4).zip(word(bytes, 8)).ok_or("the GLB is cut short in its header")?;
    if version != 2 {
        return Err(format!("this GLB has version {version}, and only version 2 can be read"));
    }
    let lie =
        || format!("the GLB says that it has {length} bytes, but has {}: it is cut short or damaged", bytes.len());
    let mut rest = bytes.get(12..length).ok_or_else(lie)?;
    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() {
        let size = word(rest, 0).filter(|_| rest.len() >= 8).ok_or("the GLB is cut short in a chunk's header")?;
        let (chunk, next) = rest[8..].split_at_checked(size).ok_or_else(|| {
            format!("a chunk of the GLB says that it has {size} bytes, but only {} are left", rest.len() - 8)
        })?;
        match &rest[4..8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = next;
    }
    let json = json.ok_or("the GLB has no JSON chunk")?;
    // The padding should be spaces, but some exporters use zeros.
    let padding = json.iter().rev().take_while(|byte| **byte == 0).count();
    Ok(Chunks { json: &json[..json.len() - padding], binary })
}
