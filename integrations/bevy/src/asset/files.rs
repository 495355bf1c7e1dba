//! The files that a cutscene refers to.

use std::io;
use std::path::Path;

use bevy_asset::io::AssetReaderError;
use bevy_asset::{AssetPath, LoadContext, ReadAssetBytesError};

/// A file of the cutscene's own asset source.
pub(super) fn sibling(context: &LoadContext<'_>, path: &Path) -> AssetPath<'static> {
    AssetPath::from_path_buf(path.to_owned()).with_source(context.path().source().clone_owned())
}

pub(super) async fn read_file(context: &mut LoadContext<'_>, path: &Path) -> io::Result<Vec<u8>> {
    let path = sibling(context, path);
    if path.is_unapproved() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is outside the folder of assets"));
    }
    context.read_asset_bytes(path).await.map_err(|error| match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
            io::Error::new(io::ErrorKind::NotFound, "there is no such asset")
        }
        other => io::Error::other(other),
    })
}
