//! Knows our files by their contents, where no register vouches for them: in the folders of the
//! first release, in copies made without hidden files, and among certificates.

use super::files::SUMMARY;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A PDF names its producer at its end. Ours are far smaller than this.
const PDF_BYTES: u64 = 16 << 20;
const START_BYTES: u64 = 1 << 10;

/// How `report.html` begins.
pub const REPORT_START: &str = r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="lbexplore">"#;

/// How `summary.csv` begins, by command. The last is that of a result with no rows.
const SUMMARIES: [&str; 9] = [
    "domain,d,m,",
    "d,m,n,k_source,",
    "statement,title,cases,",
    "index,widths,units,",
    "d,m,counting,",
    "n,bound,l1_error,",
    "table,depth,width,",
    "n,cores,architecture,",
    "\"\"\n",
];

/// Whether the file begins as those do that lbexplore writes under such a name.
pub fn is_signed(path: &Path) -> io::Result<bool> {
    let extension = path.extension().and_then(|extension| extension.to_str());
    let limit = if extension == Some("pdf") {
        PDF_BYTES
    } else {
        START_BYTES
    };
    let mut bytes = Vec::new();
    File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    let starts = |start: &str| bytes.starts_with(start.as_bytes());
    let has = |part: &str| bytes.windows(part.len()).any(|it| it == part.as_bytes());
    Ok(match extension {
        _ if path.ends_with(SUMMARY) => SUMMARIES.into_iter().any(starts),
        Some("csv") => starts("curve,x,y_low,y_high\n"),
        Some("svg") => starts(r#"<svg width="900" height=""#) && has("DejaVu Sans, Verdana"),
        // 900 pixels wide, and with nothing between the header and the pixels.
        Some("png") => {
            bytes.get(12..20) == Some(b"IHDR\0\0\x03\x84") && bytes.get(37..41) == Some(b"IDAT")
        }
        Some("pdf") => {
            has("/Producer (lbexplore)")
                || has("/Producer (svg2pdf)") && has("/MediaBox [0 0 244.8")
        }
        Some("json") => {
            starts(r#"{"layers":[{"weights":[[""#)
                || starts(r#"[{"n":"#) && has(r#""network":{"activation":"signum""#)
                || starts(r#"{"readout":""#) && has(r#","lower":"#)
                || bytes == b"[]\n"
        }
        Some("safetensors") => has(r#"{"0.bias":{"dtype":"F64","#),
        Some("html") => starts(REPORT_START),
        Some("opb") => starts("* #variable= "),
        Some("pbp") => starts("pseudo-Boolean proof version "),
        _ => false,
    })
}
