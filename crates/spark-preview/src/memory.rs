//! Room for pixels and encoded pictures. A sequence decides a plot's height and a film's length, so there may be none.

use std::io;

use rayon::prelude::*;

/// An empty list with room for `count` items.
pub(crate) fn room_for<T>(count: usize) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| lack())?;
    Ok(items)
}

/// A list of `count` copies. Touching fresh memory is slow, so all cores share it.
pub(crate) fn filled<T: Clone + Send>(count: usize, value: T) -> io::Result<Vec<T>> {
    const LEAST_SHARE: usize = 1 << 15;
    let mut items = room_for(count)?;
    items.par_extend(rayon::iter::repeat_n(value, count).with_min_len(LEAST_SHARE));
    Ok(items)
}

/// A file in memory, to which a write fails if memory runs out.
#[cfg(feature = "raster")]
#[derive(Default)]
pub(crate) struct MemoryFile(pub(crate) Vec<u8>);

#[cfg(feature = "raster")]
impl io::Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len()).map_err(|_| lack())?;
        io::Write::write(&mut self.0, bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lack() -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, "there is not enough memory for so large a picture or so long a film")
}
