//! Formats that are not read. Each is refused by name, with a line that converts it.

use super::values::{is_number, is_whole};
use crate::error::{Result, refuse};
use std::path::Path;

/// What the file is, and the command that converts FILE.
type Conversion = (&'static str, &'static str);

const SPREADSHEET: &str = "python3 -c \"import pandas; pandas.read_excel('FILE', header=None)\
    .to_csv('converted.csv', header=False, index=False)\"";

const SIGNATURES: [(&[u8], Conversion); 8] = [
    (
        b"\x1f\x8b",
        ("compressed with gzip", "gzip -dc < FILE > converted.csv"),
    ),
    (
        b"BZh9",
        ("compressed with bzip2", "bzip2 -dc < FILE > converted.csv"),
    ),
    (
        b"\xfd7zXZ",
        ("compressed with xz", "xz -dc < FILE > converted.csv"),
    ),
    (
        b"\x28\xb5\x2f\xfd",
        ("compressed with zstd", "zstd -dc < FILE > converted.csv"),
    ),
    (
        b"PK\x03\x04",
        (
            "an xlsx or ods workbook (or a zip archive, to be unpacked instead)",
            SPREADSHEET,
        ),
    ),
    (b"\xd0\xcf\x11\xe0", ("an xls workbook", SPREADSHEET)),
    (
        b"\x93NUMPY",
        (
            "a NumPy array",
            "python3 -c \"import numpy; numpy.savetxt('converted.csv', numpy.load('FILE'), '%s', ',')\"",
        ),
    ),
    (
        b"PAR1\x15",
        (
            "a Parquet file",
            "python3 -c \"import pandas; pandas.read_parquet('FILE').to_csv('converted.csv', index=False)\"",
        ),
    ),
];

const LIBSVM: Conversion = (
    "in the LIBSVM format",
    "python3 -c \"import numpy, sklearn.datasets as s; X, y = s.load_svmlight_file('FILE'); \
     numpy.savetxt('converted.csv', numpy.c_[y, X.toarray()], '%s', ',')\"",
);

/// The whole truth table of the first output, which is 1 where a cube says so.
const PLA: Conversion = (
    "a PLA file",
    "python3 -c \"import re; cubes = re.findall(r'(?m)^ *([01-]+)\\s+(\\S)', open('FILE').read()); \
     d = len(cubes[0][0]); [print(*x, int(any(y == '1' and re.match(c.replace('-', '.'), x) \
     for c, y in cubes)), sep=',') for x in (f'{i:0{d}b}' for i in range(2**d))]\" > converted.csv",
);

const MATRIX_MARKET: Conversion = (
    "in the Matrix Market format",
    "python3 -c \"import numpy, scipy.io, scipy.sparse as s; \
     numpy.savetxt('converted.csv', s.coo_matrix(scipy.io.mmread('FILE')).toarray(), '%s', ',')\"",
);

const JSON: Conversion = (
    "in JSON",
    "python3 -c \"import pandas; pandas.read_json('FILE', precise_float=True).to_csv('converted.csv', index=False)\"",
);

const SPARSE_ARFF: Conversion = (
    "a sparse ARFF file",
    "java weka.core.converters.CSVSaver -i FILE -o converted.csv",
);

/// A name that the shell or Python would take for something else is left to the user.
fn refuse_as((what, command): Conversion, path: &Path) -> Result<()> {
    let is_plain = |name: &&str| {
        !name.starts_with('-')
            && name
                .chars()
                .all(|c| c.is_alphanumeric() || "._-/".contains(c))
    };
    let name = path.to_str().filter(is_plain).unwrap_or("FILE");
    refuse!(
        "it is {what}, not a plain table; convert it with: {}",
        command.replace("FILE", name)
    )
}

pub fn refuse_binary(start: &[u8], path: &Path) -> Result<()> {
    let mut signatures = SIGNATURES.iter();
    let found = signatures.find(|(signature, _)| start.starts_with(signature));
    found.map_or(Ok(()), |&(_, conversion)| refuse_as(conversion, path))
}

/// Judges a text by its first lines.
pub fn refuse_text<'a>(lines: impl Iterator<Item = &'a str> + Clone, path: &Path) -> Result<()> {
    let lines = lines.map(str::trim);
    let any_begins = |start: &str| lines.clone().any(|line| line.starts_with(start));
    let is_libsvm = |line: &str| {
        let is_entry = |entry: &str| {
            let parts = entry.split_once(':');
            parts.is_some_and(|(index, value)| is_whole(index) && is_number(value))
        };
        let mut words = line.split_whitespace().take_while(|&word| word != "#");
        words.next().is_none_or(is_number) && words.all(is_entry)
    };
    let is_json = |first: &str| {
        ["[", "{"].contains(&first)
            || ["[[", "[{", "{\""]
                .iter()
                .any(|start| first.starts_with(start))
    };
    let mut uncommented = lines.clone().filter(|line| !line.starts_with('#'));
    if any_begins("%%MatrixMarket") {
        refuse_as(MATRIX_MARKET, path)
    } else if any_begins(".i ") && any_begins(".o ") {
        refuse_as(PLA, path)
    } else if any_begins("@") && any_begins("{") {
        refuse_as(SPARSE_ARFF, path)
    } else if lines.clone().next().is_some_and(is_json) {
        refuse_as(JSON, path)
    } else if uncommented.clone().any(|line| line.contains(':')) && uncommented.all(is_libsvm) {
        refuse_as(LIBSVM, path)
    } else {
        Ok(())
    }
}
