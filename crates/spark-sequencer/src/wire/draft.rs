//! A `.spark` file: a flat table of sequences, each a `SEQU` chunk followed by a chunk for each of its tracks.
//! A child comes before whatever uses it, equal children are stored once, and the last sequence is the file's own.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use spark_curves::{FrameRate, Ratio, Time};
use spark_timeline::{LoopMode, Repeat};

use super::{Chunk, Container, MAX_DEPTH, Pack, Reader, Writer, pack_enum, pack_struct};
use crate::draft::{Draft, Goto, Length, Marker, OnEnd, Role, SequenceClip, SequenceTrack, Track, TrackKind};
use crate::error::{Error, ErrorKind};

struct Head {
    name: String,
    fps: FrameRate,
    duration: Length,
    loop_mode: LoopMode,
    loop_count: u32,
    blend_in: Time,
    blend_out: Time,
    cutscene: bool,
    roles: Vec<Role>,
    markers: Vec<Marker>,
}

struct TrackHead {
    name: String,
    enabled: bool,
    language: Option<String>,
    on_end: OnEnd,
}

struct StoredClip {
    start: Time,
    sequence: usize,
    rate: Ratio,
    duration: Option<Time>,
    repeat: Repeat,
    roles: BTreeMap<String, String>,
}

pack_enum! {
    Length { 0 => Auto, 1 => Fixed(time), 2 => Endless }
    LoopMode { 0 => None, 1 => Repeat, 2 => PingPong }
    Repeat { 0 => Times(times), 1 => Endless }
    Goto { 0 => Marker(name), 1 => End }
}

pack_struct! {
    Role { name, parent, rest }
    Marker { time, name, hold, skippable, loop_from, goto }
    Head { name, fps, duration, loop_mode, loop_count, blend_in, blend_out, cutscene, roles, markers }
    TrackHead { name, enabled, language, on_end }
    StoredClip { start, sequence, rate, duration, repeat, roles }
}

impl Draft {
    /// Whether `bytes` begin as a `.spark` file does.
    pub fn is_binary(bytes: &[u8]) -> bool {
        Container::SEQUENCE.resembles(bytes)
    }

    /// The draft as a `.spark` file, children included. It need not be one that builds.
    ///
    /// # Errors
    /// If children nest more than 16 deep.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut table =
            Table { file: Container::SEQUENCE.writer(), by_address: BTreeMap::new(), by_content: BTreeMap::new() };
        let (own, _) = table.pack(self, 0).ok_or_else(|| Error::new(ErrorKind::Draft, TOO_DEEP))?;
        table.file.append(&own);
        Ok(table.file.finish())
    }

    /// Reads a `.spark` file.
    ///
    /// # Errors
    /// If it is cut short or changed in any byte, or needs something that this release lacks.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (mut reader, mut table) = (Reader::default(), Vec::new());
        let mut current: Option<(Self, usize)> = None;
        Container::SEQUENCE.read(bytes, |chunk| {
            if chunk.tag == b"SEQU" {
                let finished = current.replace((unpack_head(chunk.body(&mut reader)?), 0));
                table.extend(finished.map(|(draft, height)| (Arc::new(draft), height)));
            } else if let Some((track, above)) = unpack_track(&chunk, &mut reader, &table)? {
                let (draft, height) = current.as_mut().ok_or_else(|| chunk.fault("belongs to no sequence"))?;
                draft.tracks.push(track);
                *height = above.max(*height);
            }
            Ok(())
        })?;
        current.map(|(draft, _)| draft).ok_or_else(|| Container::SEQUENCE.damaged("it holds no sequence"))
    }
}

const TOO_DEEP: &str = "child sequences nest more than 16 deep";

struct Table {
    file: Writer,
    /// To the place in the table, and how many levels of children lie beneath.
    by_address: BTreeMap<*const Draft, (usize, usize)>,
    by_content: BTreeMap<Vec<u8>, usize>,
}

impl Table {
    /// Stores the children of `draft`, and gives its own chunks and its height. `None` if they nest too deeply.
    fn pack(&mut self, draft: &Draft, depth: usize) -> Option<(Vec<u8>, usize)> {
        let (mut chunks, mut height) = (Writer::fragment(), 0);
        chunks.chunk(b"SEQU", |out| pack_head(draft).pack(out));
        for Track { name, enabled, language, on_end, kind } in &draft.tracks {
            let head = TrackHead { name: name.clone(), enabled: *enabled, language: language.clone(), on_end: *on_end };
            let mut chunk = |tag, body: &dyn Fn(&mut Vec<u8>)| {
                chunks.chunk(tag, |out| {
                    head.pack(out);
                    body(out);
                });
            };
            match kind {
                TrackKind::Camera(track) => chunk(b"CAMR", &|out| track.pack(out)),
                TrackKind::Shots(track) => chunk(b"SHOT", &|out| track.pack(out)),
                TrackKind::Transform(track) => chunk(b"XFRM", &|out| track.pack(out)),
                TrackKind::Property(track) => chunk(b"PROP", &|out| track.pack(out)),
                TrackKind::Clip(track) => chunk(b"CLIP", &|out| track.pack(out)),
                TrackKind::Audio(track) => chunk(b"AUDI", &|out| track.pack(out)),
                TrackKind::Event(track) => chunk(b"EVNT", &|out| track.pack(out)),
                TrackKind::Subtitle(track) => chunk(b"SUBT", &|out| track.pack(out)),
                TrackKind::Fade(track) => chunk(b"FADE", &|out| track.pack(out)),
                TrackKind::Sequence(track) => {
                    let mut clips = Vec::new();
                    for SequenceClip { start, sequence, rate, duration, repeat, roles } in track.clips.iter().cloned() {
                        let (sequence, beneath) = self.child(&sequence, depth + 1)?;
                        height = height.max(beneath + 1);
                        clips.push(StoredClip { start, sequence, rate, duration, repeat, roles });
                    }
                    chunk(b"CHLD", &|out| clips.pack(out));
                }
            }
        }
        Some((chunks.into_fragment(), height))
    }

    fn child(&mut self, draft: &Arc<Draft>, depth: usize) -> Option<(usize, usize)> {
        if depth <= MAX_DEPTH && !self.by_address.contains_key(&Arc::as_ptr(draft)) {
            let (chunks, height) = self.pack(draft, depth)?;
            let next = self.by_content.len();
            let index = *self.by_content.entry(chunks).or_insert_with_key(|chunks| {
                self.file.append(chunks);
                next
            });
            self.by_address.insert(Arc::as_ptr(draft), (index, height));
        }
        self.by_address.get(&Arc::as_ptr(draft)).copied().filter(|(_, height)| depth + height <= MAX_DEPTH)
    }
}

fn pack_head(draft: &Draft) -> Head {
    let Draft {
        ref name,
        fps,
        duration,
        loop_mode,
        loop_count,
        blend_in,
        blend_out,
        cutscene,
        ref roles,
        ref markers,
        tracks: _,
    } = *draft;
    let (name, roles, markers) = (name.clone(), roles.clone(), markers.clone());
    Head { name, fps, duration, loop_mode, loop_count, blend_in, blend_out, cutscene, roles, markers }
}

fn unpack_head(head: Head) -> Draft {
    let Head { name, fps, duration, loop_mode, loop_count, blend_in, blend_out, cutscene, roles, markers } = head;
    Draft {
        name,
        fps,
        duration,
        loop_mode,
        loop_count,
        blend_in,
        blend_out,
        cutscene,
        roles,
        markers,
        tracks: Vec::new(),
    }
}

/// A track and the height of its children, or `None` for an optional chunk that this release does not know.
fn unpack_track<'a>(
    chunk: &Chunk<'a>,
    reader: &mut Reader<'a>,
    table: &[(Arc<Draft>, usize)],
) -> Result<Option<(Track, usize)>, Error> {
    fn body<'a, T: Pack>(
        chunk: &Chunk<'a>,
        reader: &mut Reader<'a>,
        kind: fn(T) -> TrackKind,
    ) -> Result<(TrackHead, TrackKind), Error> {
        chunk.body(reader).map(|(head, content)| (head, kind(content)))
    }
    let mut height = 0;
    let (TrackHead { name, enabled, language, on_end }, kind) = match chunk.tag {
        b"CAMR" => body(chunk, reader, |track| TrackKind::Camera(Box::new(track)))?,
        b"SHOT" => body(chunk, reader, TrackKind::Shots)?,
        b"XFRM" => body(chunk, reader, |track| TrackKind::Transform(Box::new(track)))?,
        b"PROP" => body(chunk, reader, TrackKind::Property)?,
        b"CLIP" => body(chunk, reader, TrackKind::Clip)?,
        b"AUDI" => body(chunk, reader, TrackKind::Audio)?,
        b"EVNT" => body(chunk, reader, TrackKind::Event)?,
        b"SUBT" => body(chunk, reader, TrackKind::Subtitle)?,
        b"FADE" => body(chunk, reader, TrackKind::Fade)?,
        b"CHLD" => {
            let (head, stored): (TrackHead, Vec<StoredClip>) = chunk.body(reader)?;
            let mut clips = Vec::new();
            for StoredClip { start, sequence, rate, duration, repeat, roles } in stored {
                let (child, beneath) =
                    table.get(sequence).ok_or_else(|| chunk.fault("uses a child that is not there"))?;
                height = height.max(beneath + 1);
                clips.push(SequenceClip { start, sequence: child.clone(), rate, duration, repeat, roles });
            }
            if height > MAX_DEPTH {
                return Err(chunk.fault(format_args!("is refused: {TOO_DEEP}")));
            }
            (head, TrackKind::Sequence(SequenceTrack { clips }))
        }
        _ => return chunk.skip().map(|()| None),
    };
    Ok(Some((Track { name, enabled, language, on_end, kind }, height)))
}
