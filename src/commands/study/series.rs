//! What tells the studies of a series apart.

use super::result::Study;
use crate::commands::shared::describe_readout;
use crate::domain::Shape;
use itertools::Itertools;

/// A choice among the four things in which studies can differ.
#[derive(Clone, Copy)]
pub struct Varied {
    pub shape: bool,
    pub d: bool,
    pub m: bool,
    pub readout: bool,
}

fn shape_of(study: &Study) -> String {
    let shape = study.domain.shape;
    shape.map_or("points".into(), |shape| shape.to_string())
}

impl Varied {
    pub const NOTHING: Self = Self {
        shape: false,
        d: false,
        m: false,
        readout: false,
    };
    pub const POINTS: Self = Self {
        m: true,
        ..Self::NOTHING
    };
    pub const DIMENSION: Self = Self {
        d: true,
        ..Self::NOTHING
    };
    pub const SIZE: Self = Self {
        m: true,
        ..Self::DIMENSION
    };
    pub const READOUT: Self = Self {
        readout: true,
        ..Self::NOTHING
    };

    pub fn among(studies: &[&Study]) -> Self {
        let varies = |of: fn(&Study) -> String| !studies.iter().map(|study| of(study)).all_equal();
        Self {
            shape: varies(shape_of),
            d: varies(|study| study.domain.d.to_string()),
            m: varies(|study| study.domain.m.to_string()),
            readout: varies(|study| study.settings.readout.to_string()),
        }
    }

    fn chosen(self, parts: [String; 4]) -> impl Iterator<Item = String> {
        let is_chosen = [self.shape, self.d, self.m, self.readout];
        parts
            .into_iter()
            .zip(is_chosen)
            .filter_map(|(part, is_chosen)| is_chosen.then_some(part))
    }

    fn rest(self) -> Self {
        Self {
            shape: !self.shape,
            d: !self.d,
            m: !self.m,
            readout: !self.readout,
        }
    }

    /// The start of a table's header.
    pub fn header(self) -> String {
        self.chosen(["<domain|", "d|", "m|", "<class|"].map(String::from))
            .collect()
    }

    /// The start of a study's row in that table.
    pub fn cells(self, study: &Study) -> Vec<String> {
        let (d, m) = (study.domain.d.to_string(), study.domain.m.to_string());
        self.chosen([shape_of(study), d, m, study.settings.readout.to_string()])
            .collect()
    }

    /// These things of a study, in words.
    pub fn words(self, study: &Study) -> String {
        let (d, m) = (study.domain.d, study.domain.m);
        let class = study.settings.readout.to_string();
        self.chosen([
            shape_of(study),
            format!("d = {d}"),
            format!("m = {m}"),
            class,
        ])
        .join(", ")
    }

    /// The other things of a study, as a part of a file's name and in words. The plain class goes
    /// without saying.
    pub fn others(self, study: &Study) -> (String, String) {
        let (d, m, readout) = (study.domain.d, study.domain.m, study.settings.readout);
        let named = Self {
            readout: self.readout || readout.is_plain(),
            ..self
        }
        .rest();
        let parts = [
            shape_of(study),
            format!("d{d}"),
            format!("m{m}"),
            readout.to_string(),
        ];
        let class = if self.readout {
            ""
        } else {
            describe_readout(readout)
        };
        let words = Self {
            readout: false,
            ..named
        }
        .words(study)
            + class;
        (
            named.chosen(parts).join("-"),
            words.trim_start_matches(", ").into(),
        )
    }
}

/// The studies in groups that differ only in `varied`, in order of first appearance.
pub fn groups<'a>(studies: &[&'a Study], varied: Varied) -> Vec<Vec<&'a Study>> {
    let key = |study: &Study| varied.others(study).0;
    let mut by_key = studies
        .iter()
        .copied()
        .into_group_map_by(|study| key(study));
    studies
        .iter()
        .filter_map(|study| by_key.remove(&key(study)))
        .collect()
}

/// The first [`groups`] that have something to compare.
pub fn families<'a>(studies: &[&'a Study], varied: Varied) -> Vec<Vec<&'a Study>> {
    const MOST: usize = 16;
    let groups = groups(studies, varied).into_iter();
    groups.filter(|group| group.len() > 1).take(MOST).collect()
}

/// The [`families`] in which m grows, each with what varies in it. A cube's d grows with its m.
pub fn growing<'a>(studies: &[&'a Study]) -> Vec<(Varied, Vec<&'a Study>)> {
    let is_cube = |study: &&Study| study.domain.shape == Some(Shape::Cube);
    let cubes = studies.iter().copied().filter(is_cube).collect_vec();
    let lists = [(Varied::POINTS, studies), (Varied::SIZE, &cubes)].into_iter();
    let of_list = |(varied, list)| std::iter::repeat(varied).zip(families(list, varied));
    lists.flat_map(of_list).collect()
}
