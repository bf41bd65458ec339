//! Figures as pictures. A figure is laid out once, as a scene of shapes and letters, from which each
//! format is written directly.

mod font;
mod labels;
mod layout;
mod marks;
mod pdf;
mod png;
mod scale;
mod scene;
mod svg;

use super::figure::Figure;
use crate::error::{Error, Result};
use scene::Scene;

impl Figure {
    /// The figure as an SVG document.
    pub fn svg(&self) -> Result<String> {
        Ok(self.scene().svg())
    }

    /// The figure as a PNG image.
    pub fn png(&self) -> Result<Vec<u8>> {
        self.png_of(&self.scene())
    }

    /// The figure as a vector PDF, one column of a paper wide.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        Ok(self.scene().pdf())
    }

    /// The contents of its picture files, by extension.
    pub(crate) fn pictures(&self) -> Result<Vec<(&'static str, Vec<u8>)>> {
        let scene = self.scene();
        let (png, (pdf, svg)) = rayon::join(|| self.png_of(&scene), || (scene.pdf(), scene.svg()));
        Ok(vec![("png", png?), ("pdf", pdf), ("svg", svg.into_bytes())])
    }

    fn png_of(&self, scene: &Scene) -> Result<Vec<u8>> {
        let failed = |cause| Error::Failed(format!("cannot draw {}: {cause}", self.name()));
        scene.png().map_err(failed)
    }
}
