//! `verify` for certificates: reads their files, and has our own checker follow them.

use super::names::origin_of;
use crate::certificate::{Assertion, Certificate, RowCounts};
use crate::commands::shared::{Verifier, fail};
use crate::commands::study::Slot;
use crate::control::Context;
use crate::error::{Error, Result, refuse};
use crate::limits;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Checking a file takes up to this many times its size in memory.
const MEMORY_PER_BYTE: f64 = 4.0;

pub fn read(path: &Path, context: &Context) -> Result<String> {
    let unreadable = |cause| Error::unreadable(path, cause);
    let file = File::open(path).map_err(unreadable)?;
    let bytes = file.metadata().map_err(unreadable)?.len();
    if bytes > limits::CERTIFICATE_BYTES {
        refuse!(
            "{} is larger than {} GiB; check it with VeriPB",
            path.display(),
            limits::CERTIFICATE_BYTES >> 30
        );
    }
    let what = format!("checking {}", path.display());
    context.reserve(
        bytes as f64 * MEMORY_PER_BYTE,
        &what,
        "check it with VeriPB",
    )?;
    io::read_to_string(file.take(limits::CERTIFICATE_BYTES)).map_err(unreadable)
}

/// The first certificate of each study's folder, and of each target there.
#[derive(Default)]
struct Firsts<'a> {
    of_studies: BTreeMap<&'a Path, (&'a Path, Assertion)>,
    of_targets: BTreeMap<(&'a Path, Slot), (&'a Path, RowCounts)>,
}

impl<'a> Firsts<'a> {
    /// Fails unless the certificate can be of the same result as those before it.
    fn compare(&mut self, path: &'a Path, own: Assertion) -> Result<()> {
        let Some((study, slot)) = origin_of(path) else {
            return Ok(());
        };
        let mixed = |first: &Path, what: &str| {
            fail!(
                "{} and {} have different {what}, so the folder mixes results; give each result a \
                 folder of its own",
                first.display(),
                path.display()
            )
        };
        let (first, stated) = self
            .of_studies
            .entry(study)
            .or_insert_with(|| (path, own.clone()));
        if (stated.readout, &stated.points) != (own.readout, &own.points) {
            return mixed(first, "points or classes");
        }
        let (first, counts) = self
            .of_targets
            .entry((study, slot))
            .or_insert_with(|| (path, own.counts.clone()));
        if *counts != own.counts {
            return mixed(first, "targets");
        }
        Ok(())
    }
}

pub fn check_files(certificates: &[PathBuf], verifier: &mut Verifier) -> Result<()> {
    let (context, mut known) = (verifier.context, None);
    let mut firsts = Firsts::default();
    context.progress.begin("certificates", certificates.len());
    for path in certificates {
        let text = |extension| read(&path.with_extension(extension), context);
        let [json, opb, pbp] = Certificate::EXTENSIONS.map(text);
        let certificate = Certificate {
            json: json?,
            opb: opb?,
            pbp: pbp?,
        };
        let checked = certificate.check(&mut known, context);
        checked.map_err(|error| error.about(path.display()))?;
        firsts.compare(path, Assertion::of(&certificate.json)?)?;
        context.progress.advance();
    }
    let count = certificates.len();
    verifier.checked(
        count,
        "certificates: their lists of units, their clauses and each step of their proofs",
    );
    verifier.trusted(
        count,
        "sets of points and labels, which examples/check_certificates.py compares with the result",
    );
    Ok(())
}
