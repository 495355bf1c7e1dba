"""The harbour: a 25-second cutscene, built from nothing by `scene.build`. Lengths are metres, and Z is up."""
