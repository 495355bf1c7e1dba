//! Bevy's glTF loader, behind one that first takes out of a file what it would refuse.

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{AssetApp, AssetLoader, LoadContext};
use bevy_gltf::extensions::GltfExtensionHandlers;
use bevy_gltf::{DefaultGltfImageSampler, Gltf, GltfError, GltfLoader, GltfLoaderSettings, GltfPlugin};
use bevy_image::{CompressedImageFormatSupport, CompressedImageFormats};
use bevy_reflect::TypePath;
use tracing::subscriber::{NoSubscriber, with_default};

use super::pointers::without_pointers;

#[derive(TypePath)]
struct TolerantGltfLoader(GltfLoader);

impl AssetLoader for TolerantGltfLoader {
    type Asset = Gltf;
    type Settings = GltfLoaderSettings;
    type Error = GltfError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &GltfLoaderSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Gltf, GltfError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let bytes = without_pointers(&bytes).unwrap_or(bytes);
        GltfLoader::load_gltf(&self.0, &bytes, context, settings).await
    }

    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }
}

/// It does nothing unless `GltfPlugin` has finished.
pub(super) fn replace_bevys_loader(app: &mut App) {
    let world = app.world();
    let plugins = app.get_added_plugins::<GltfPlugin>();
    let (Some(plugin), Some(sampler)) = (plugins.first(), world.get_resource::<DefaultGltfImageSampler>()) else {
        return;
    };
    let formats = world.get_resource::<CompressedImageFormatSupport>();
    let loader = TolerantGltfLoader(GltfLoader {
        supported_compressed_formats: formats.map_or(CompressedImageFormats::NONE, |formats| formats.0),
        custom_vertex_attributes: plugin.custom_vertex_attributes.clone(),
        default_sampler: sampler.get_internal(),
        default_convert_coordinates: plugin.convert_coordinates,
        extensions: world.resource::<GltfExtensionHandlers>().0.clone(),
        default_skinned_mesh_bounds_policy: plugin.skinned_mesh_bounds_policy,
        default_mesh_compression: plugin.mesh_compression.clone(),
    });
    // Bevy warns that two loaders of one extension need a `.meta` file to choose. They do not: the later is used, as is meant.
    with_default(NoSubscriber::default(), || app.register_asset_loader(loader));
}
