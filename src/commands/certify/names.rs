//! Where a lower end's certificate lies.

use crate::certificate::{Certificate, LowerClaim};
use crate::commands::study::Slot;
use crate::error::{Error, Result};
use crate::store::TEMPORARY;
use itertools::Itertools;
use std::fs;
use std::path::{Path, PathBuf};

const AGAINST_RANDOM: &str = "against-random";
const UNTIL: &str = "until";

/// The subfolder of a lower end's certificate.
pub fn kind_of(slot: Slot, n: Option<usize>) -> PathBuf {
    let random = slot.control.then_some(AGAINST_RANDOM);
    random
        .into_iter()
        .chain(n.is_none().then_some(UNTIL))
        .collect()
}

/// The certificate's path within its study's folder, with no extension.
pub fn name_of(slot: Slot, n: Option<usize>, claim: LowerClaim) -> PathBuf {
    kind_of(slot, n).join(format!("n{}-s{}", claim.n, slot.index))
}

/// The folder of the study that a certificate is of, and its target there.
pub fn origin_of(path: &Path) -> Option<(&Path, Slot)> {
    let index = sample_index(path.file_stem()?.to_str()?)?;
    let (mut folder, mut control) = (path.parent()?, false);
    if folder.ends_with(UNTIL) {
        folder = folder.parent()?;
    }
    if folder.ends_with(AGAINST_RANDOM) {
        (folder, control) = (folder.parent()?, true);
    }
    Some((folder, Slot { control, index }))
}

/// The I of `nN-sI`.
fn sample_index(stem: &str) -> Option<usize> {
    let (n, index) = stem.strip_prefix('n')?.split_once("-s")?;
    n.parse::<u64>().and(index.parse()).ok()
}

pub fn has_a_certificates_name(path: &Path) -> bool {
    let parts = path
        .file_name()
        .and_then(|name| name.to_str()?.split_once('.'));
    parts.is_some_and(|(stem, extension)| {
        sample_index(stem).is_some() && Certificate::EXTENSIONS.contains(&extension)
    })
}

/// The certificates that `path` is one file of, or that it holds at any depth, without extensions.
pub fn certificates_at(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        let stem = path.with_extension("");
        return Ok(Vec::from_iter(
            has_a_certificates_name(path).then_some(stem),
        ));
    }
    let unreadable = |cause| Error::unreadable(path, cause);
    let mut found = Vec::new();
    for entry in fs::read_dir(path).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        // A link to a folder could lead back here.
        let is_link = entry.file_type().map_err(unreadable)?.is_symlink() && entry.path().is_dir();
        if !is_link && !entry.file_name().to_string_lossy().starts_with(TEMPORARY) {
            found.extend(certificates_at(&entry.path())?);
        }
    }
    Ok(found.into_iter().sorted().dedup().collect())
}
