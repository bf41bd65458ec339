//! Writes the certificates of a result's lower ends, and checks such files.

use super::means::Runner;
use super::record::Record;
use super::verify::check_series;
use crate::commands::certify::{Certified, Certify, certificates_at, check_files};
use crate::commands::contrast::{self, ContrastResult};
use crate::commands::depth::DepthResult;
use crate::commands::gap::GapResult;
use crate::commands::shared::{Verified, Verifier};
use crate::commands::study::{StatedEnds, Study};
use crate::error::{Result, quoted, refuse};
use std::path::{Path, PathBuf};

/// The lower ends on each domain, with their subfolder.
fn parts_of(record: &Record) -> Result<Vec<(PathBuf, StatedEnds<'_>)>> {
    check_series(record)?;
    let mut parts = Vec::new();
    for member in &record.members {
        let of_gap = member
            .output()
            .downcast_ref::<GapResult>()
            .map(|gap| &gap.study);
        if let Some(study) = of_gap.or(member.output().downcast_ref::<Study>()) {
            let label = record.is_series().then(|| member.heading().1.label);
            parts.push((
                label.unwrap_or_default().into(),
                StatedEnds::of_unchecked(study)?,
            ));
        } else if let Some(result) = member.output().downcast_ref::<ContrastResult>() {
            for stated in contrast::lower_ends(result)? {
                let label = format!("d{}-m{}", stated.domain.d(), stated.domain.m());
                parts.push((label.into(), stated));
            }
        } else if let Some(depth) = member.output().downcast_ref::<DepthResult>() {
            let label = record.is_series().then(|| member.heading().1.label);
            let folder = PathBuf::from(label.unwrap_or_default());
            let ends = depth.lower_ends()?;
            parts.extend(ends.map(|(name, stated)| (folder.join(name), stated)));
        } else {
            refuse!(
                "a result of {} has no lower ends; give one of the main command, of `fit`, `gap`, `depth` or \
                 `relu contrast`",
                quoted(&record.head().command)
            );
        }
    }
    Ok(parts)
}

impl Runner {
    /// Proves the chosen lower ends again, and writes a certificate for each into `folder`. Those
    /// that covering cannot reach, or that a stop comes before, are left out. A false one gives
    /// [`Error::Failed`](crate::Error::Failed). A folder with certificates of another result is refused.
    ///
    /// ```
    /// use lbexplore::Runner;
    /// use lbexplore::commands::{Points, certify::Certify, explore::Explore};
    ///
    /// let mut explore = Explore::new(Points::uniform(2, 24), [2]);
    /// explore.samples = 3;
    /// let (runner, folder) = (Runner::new(), tempfile::tempdir().unwrap());
    /// let certified = runner.certify(&runner.run(&explore)?, &Certify::default(), &folder)?;
    /// assert_eq!(certified.certificates, 3);
    /// assert_eq!(runner.verify_certificates(&folder)?.checked[0].count, 3);
    /// # Ok::<(), lbexplore::Error>(())
    /// ```
    pub fn certify(
        &self,
        record: &Record,
        certify: &Certify,
        folder: impl AsRef<Path>,
    ) -> Result<Certified> {
        let folder = folder.as_ref();
        self.within(|context| certify.run(parts_of(record)?, folder, context))
    }

    /// Checks the certificate that `path` is a file of, or all of those in that folder.
    pub fn verify_certificates(&self, path: impl AsRef<Path>) -> Result<Verified> {
        let path = path.as_ref();
        let certificates = certificates_at(path)?;
        if certificates.is_empty() {
            refuse!(
                "there is no certificate at {}; give what `certify` wrote, under the same names",
                path.display()
            );
        }
        self.within(|context| {
            let mut verifier = Verifier::new(true, false, context);
            check_files(&certificates, &mut verifier).map(|()| verifier.verified)
        })
    }
}

impl Certify {
    /// Whether `path` is a file of a certificate, or a folder that has some and no result.
    pub fn wrote(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        !path.join(Record::FILE).exists() && certificates_at(path).is_ok_and(|all| !all.is_empty())
    }
}
