//! A `.spark` file: a flat table of sequences, each a `SEQU` chunk followed by a chunk for each of its tracks.
//! A child comes before whatever uses it, equal children are stored once, and the last sequence is the file's own.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::cameras::{Follow, Shake};
use super::container::{Chunk, Container, Need, Tag, Writer};
use super::extension::{read_extension, write_extensions};
use super::extensions::{EXTENSIONS, Extensions};
use super::pack::{Pack, Reader};
use super::staging::{Attachment, Span};
use super::{freeze, thaw, v1};
use crate::draft::{
    AttachTrack, AudioTrack, Draft, EventTrack, SequenceTrack, ShotsTrack, SpanTrack, SubtitleTrack, TimeScaleTrack,
    Track, TrackKind,
};
use crate::error::{Error, ErrorKind};

/// How deeply child sequences may nest.
pub(crate) const MAX_DEPTH: usize = 16;

const TOO_DEEP: &str = "child sequences nest more than 16 deep";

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
        write_file(self, EXTENSIONS)
    }

    /// Reads a `.spark` file.
    ///
    /// # Errors
    /// If it is cut short or changed in any byte, or needs something that this release lacks.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        read_file(bytes, EXTENSIONS)
    }
}

fn write_file(draft: &Draft, extensions: Extensions<'_>) -> Result<Vec<u8>, Error> {
    let file = Container::SEQUENCE.writer();
    let mut table = TableWriter { file, extensions, by_address: BTreeMap::new(), by_content: BTreeMap::new() };
    let (own_chunks, _) = table.sequence(draft, 0)?;
    table.file.append(&own_chunks);
    Ok(table.file.finish())
}

/// A child that is in the file.
#[derive(Clone, Copy)]
struct Written {
    place: usize,
    /// How many levels of children lie beneath it.
    height: usize,
}

struct TableWriter<'a> {
    file: Writer,
    extensions: Extensions<'a>,
    by_address: BTreeMap<*const Draft, Written>,
    /// From a child's chunks to its place.
    by_content: BTreeMap<Vec<u8>, usize>,
}

impl TableWriter<'_> {
    /// Writes the children of `draft` to the file, and gives its own chunks and its height.
    fn sequence(&mut self, draft: &Draft, depth: usize) -> Result<(Vec<u8>, usize), Error> {
        let mut out = Writer::default();
        let mut height = 0;
        out.chunk(b"SEQU", Need::Required, &freeze::sequence(draft));
        write_extensions(self.extensions.sequence, draft, &mut out);
        for track in &draft.tracks {
            let own = TrackWriter { out: &mut out, track };
            match &track.kind {
                TrackKind::Camera(camera) => own.write(b"CAMR", freeze::camera(camera)),
                TrackKind::Shots(ShotsTrack { shots }) => own.write(b"SHOT", each(shots, freeze::shot)),
                TrackKind::Transform(transform) => own.write(b"XFRM", freeze::transform(transform)),
                TrackKind::Property(property) => own.write(b"PROP", freeze::property(property)),
                TrackKind::Clip(clips) => own.write(b"CLIP", freeze::clips(clips)),
                TrackKind::Audio(AudioTrack { cues, bus: _, duck: _ }) => own.write(b"AUDI", each(cues, freeze::audio)),
                TrackKind::Event(EventTrack { cues }) => own.write(b"EVNT", each(cues, freeze::event)),
                TrackKind::Subtitle(SubtitleTrack { cues }) => own.write(b"SUBT", each(cues, freeze::subtitle)),
                TrackKind::Fade(fade) => own.write(b"FADE", freeze::fade(fade)),
                TrackKind::Attach(AttachTrack { target, spans }) => {
                    own.write(b"ATCH", (target.clone(), each(spans, Attachment::freeze)))
                }
                TrackKind::Span(SpanTrack { spans }) => own.write(b"SPAN", each(spans, Span::freeze)),
                TrackKind::TimeScale(TimeScaleTrack { keys }) => own.write(b"TSCL", Cow::Borrowed(keys)),
                TrackKind::Follow(follow) => own.write(b"FOLW", Follow::freeze(follow)),
                TrackKind::Shake(shake) => own.write(b"SHAK", Shake::freeze(shake)),
                TrackKind::Sequence(SequenceTrack { clips }) => {
                    let mut stored = Vec::new();
                    for clip in clips {
                        let child = self.child(&clip.sequence, depth + 1)?;
                        height = height.max(child.height + 1);
                        stored.push(freeze::child(clip, child.place));
                    }
                    own.write(b"CHLD", stored);
                }
            }
            write_extensions(self.extensions.track, track, &mut out);
        }
        Ok((out.into_chunks()?, height))
    }

    fn child(&mut self, draft: &Arc<Draft>, depth: usize) -> Result<Written, Error> {
        let address = Arc::as_ptr(draft);
        if depth <= MAX_DEPTH && !self.by_address.contains_key(&address) {
            let (chunks, height) = self.sequence(draft, depth)?;
            let next_place = self.by_content.len();
            let place = *self.by_content.entry(chunks).or_insert_with_key(|chunks| {
                self.file.append(chunks);
                next_place
            });
            self.by_address.insert(address, Written { place, height });
        }
        let written = self.by_address.get(&address).filter(|child| depth + child.height <= MAX_DEPTH);
        written.copied().ok_or_else(|| Error::new(ErrorKind::Draft, TOO_DEEP))
    }
}

struct TrackWriter<'a> {
    out: &'a mut Writer,
    track: &'a Track,
}

impl TrackWriter<'_> {
    /// A track is always required: were it passed over, its extensions would go to the track before it.
    fn write(self, tag: &Tag, body: impl Pack) {
        self.out.chunk(tag, Need::Required, &(freeze::track_head(self.track), body));
    }
}

fn each<From, To>(list: impl IntoIterator<Item = From>, convert: impl FnMut(From) -> To) -> Vec<To> {
    list.into_iter().map(convert).collect()
}

fn read_file(bytes: &[u8], extensions: Extensions<'_>) -> Result<Draft, Error> {
    let mut table = TableReader::default();
    Container::SEQUENCE.read(bytes, |chunk| table.chunk(&chunk, extensions))?;
    table.current.ok_or_else(|| Container::SEQUENCE.damaged("it holds no sequence"))
}

struct Child {
    draft: Arc<Draft>,
    height: usize,
}

#[derive(Default)]
struct TableReader<'a> {
    reader: Reader<'a>,
    /// The sequences before the one in hand.
    children: Vec<Child>,
    current: Option<Draft>,
    current_height: usize,
}

impl<'a> TableReader<'a> {
    fn chunk(&mut self, chunk: &Chunk<'a>, extensions: Extensions<'_>) -> Result<(), Error> {
        match chunk.tag {
            b"SEQU" => {
                let next = thaw::sequence(chunk.body(&mut self.reader)?);
                if let Some(finished) = self.current.replace(next) {
                    self.children.push(Child { draft: Arc::new(finished), height: self.current_height });
                }
                self.current_height = 0;
                Ok(())
            }
            b"CAMR" => self.track(chunk, |body| TrackKind::Camera(Box::new(thaw::camera(body)))),
            b"SHOT" => self.track(chunk, |body: Vec<_>| TrackKind::Shots(ShotsTrack { shots: each(body, thaw::shot) })),
            b"XFRM" => self.track(chunk, |body| TrackKind::Transform(Box::new(thaw::transform(body)))),
            b"PROP" => self.track(chunk, |body| TrackKind::Property(thaw::property(body))),
            b"CLIP" => self.track(chunk, |body| TrackKind::Clip(thaw::clips(body))),
            b"AUDI" => self.track(chunk, |body: Vec<_>| {
                TrackKind::Audio(AudioTrack { cues: each(body, thaw::audio), ..AudioTrack::new() })
            }),
            b"EVNT" => self.track(chunk, |body: Vec<_>| TrackKind::Event(EventTrack { cues: each(body, thaw::event) })),
            b"SUBT" => self
                .track(chunk, |body: Vec<_>| TrackKind::Subtitle(SubtitleTrack { cues: each(body, thaw::subtitle) })),
            b"FADE" => self.track(chunk, |body| TrackKind::Fade(thaw::fade(body))),
            b"CHLD" => self.sequence_track(chunk),
            b"FOLW" => self.track(chunk, |body| TrackKind::Follow(Follow::thaw(body))),
            b"SHAK" => self.track(chunk, |body| TrackKind::Shake(Shake::thaw(body))),
            b"ATCH" => self.track(chunk, |(target, spans): (_, Vec<_>)| {
                TrackKind::Attach(AttachTrack { target, spans: each(spans, Attachment::thaw) })
            }),
            b"SPAN" => self.track(chunk, |body: Vec<_>| TrackKind::Span(SpanTrack { spans: each(body, Span::thaw) })),
            b"TSCL" => self.track(chunk, |keys| TrackKind::TimeScale(TimeScaleTrack { keys })),
            _ => match self.current.as_mut() {
                Some(draft) if !draft.tracks.is_empty() => {
                    read_extension(extensions.track, draft.tracks.last_mut(), chunk, &mut self.reader)
                }
                draft => read_extension(extensions.sequence, draft, chunk, &mut self.reader),
            },
        }
    }

    fn track<Body: Pack>(&mut self, chunk: &Chunk<'a>, kind: impl FnOnce(Body) -> TrackKind) -> Result<(), Error> {
        let (head, body) = chunk.body(&mut self.reader)?;
        self.push_track(chunk, thaw::track(head, kind(body)))
    }

    fn sequence_track(&mut self, chunk: &Chunk<'a>) -> Result<(), Error> {
        let (head, stored): (_, Vec<v1::SequenceClip>) = chunk.body(&mut self.reader)?;
        let mut clips = Vec::new();
        for clip in stored {
            let child =
                self.children.get(clip.sequence).ok_or_else(|| chunk.fault("uses a child that is not there"))?;
            self.current_height = self.current_height.max(child.height + 1);
            clips.push(thaw::child(clip, child.draft.clone()));
        }
        if self.current_height > MAX_DEPTH {
            return Err(chunk.fault(format_args!("is refused: {TOO_DEEP}")));
        }
        self.push_track(chunk, thaw::track(head, TrackKind::Sequence(SequenceTrack { clips })))
    }

    fn push_track(&mut self, chunk: &Chunk<'a>, track: Track) -> Result<(), Error> {
        let draft = self.current.as_mut().ok_or_else(|| chunk.fault("belongs to no sequence"))?;
        draft.tracks.push(track);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::{String, ToString};

    use super::super::extension::{BodyWriter, Extension};
    use super::super::extensions::write_camera_scalars;
    use super::*;
    use crate::draft::{CAMERA_SCALARS, CameraScalar, CameraTrack, specimen};

    /// Stands for a later release, in which a sequence and a track each have a note. It keeps the note in its name, after
    /// a colon, and so the reader adds it once more.
    const LATER: Extensions<'static> = Extensions {
        sequence: &[Extension {
            tag: b"SNOT",
            need: Need::Optional,
            write: |draft, out| {
                if let Some((_, note)) = draft.name.split_once(':') {
                    out.write(&note.to_string());
                }
            },
            read: |draft, chunk, reader| chunk.body(reader).map(|note: String| draft.name += &note),
        }],
        track: &[Extension {
            tag: b"TNOT",
            need: Need::Required,
            write: |track, out| {
                if let Some((_, note)) = track.name.split_once(':') {
                    out.write(&note.to_string());
                }
            },
            read: |track, chunk, reader| chunk.body(reader).map(|note: String| track.name += &note),
        }],
    };

    fn family([parent, child, first, second]: [&str; 4]) -> Draft {
        let child = Draft::new(child).track(first, EventTrack::new()).track(second, EventTrack::new());
        Draft::new(parent).track("", SequenceTrack::new().clip(crate::draft::SequenceClip::new(0.0, child)))
    }

    #[test]
    fn a_file_that_uses_no_extension_keeps_its_bytes() {
        let plain = family(["p", "c", "1", "2"]);
        assert_eq!(write_file(&plain, LATER), plain.to_bytes());
    }

    #[test]
    fn each_extension_reaches_its_own_sequence_or_track() {
        let bytes = write_file(&family(["p:x", "c:y", "1:z", "2"]), LATER).unwrap();
        assert_eq!(read_file(&bytes, LATER), Ok(family(["p:xx", "c:yy", "1:zz", "2"])));
    }

    #[test]
    fn an_older_reader_passes_over_an_optional_extension_and_names_a_required_one() {
        let optional = family(["p:x", "c", "1", "2"]);
        assert_eq!(Draft::from_bytes(&write_file(&optional, LATER).unwrap()), Ok(optional));
        let error = Draft::from_bytes(&write_file(&family(["p", "c", "1:z", "2"]), LATER).unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains("\"TNOT\""), "{error}");
    }

    #[test]
    fn every_field_and_variant_comes_back() {
        assert_eq!(Draft::from_bytes(&specimen().to_bytes().unwrap()), Ok(specimen()));
    }

    #[test]
    fn a_later_camera_scalar_is_stored_by_name() {
        // These store the keys of the first row, `fov`, once more under another name.
        fn stored_as(write: fn(&Track, BodyWriter<'_>)) -> Result<Draft, Error> {
            let track = &[Extension { write, ..EXTENSIONS.track[0] }];
            let draft = Draft::new("").track("", CameraTrack::new().fov(30.0));
            Draft::from_bytes(&write_file(&draft, Extensions { sequence: &[], track }).unwrap())
        }
        let known = stored_as(|track, out| {
            write_camera_scalars(&[CameraScalar { name: "roll", ..CAMERA_SCALARS[0] }], track, out)
        });
        assert_eq!(known, Ok(Draft::new("").track("", CameraTrack::new().fov(30.0).roll(30.0))));

        let unknown = stored_as(|track, out| {
            write_camera_scalars(&[CameraScalar { name: "tilt", ..CAMERA_SCALARS[0] }], track, out)
        });
        let error = unknown.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        assert!(error.to_string().contains("\"tilt\""), "{error}");
    }
}
