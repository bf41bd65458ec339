//! A target on distinct points. Rows that repeat a point are counted, by their label.

use crate::domain::{Domain, Target};

/// The distinct points of a domain, each where it first stands.
pub struct Places {
    pub points: Domain,
    /// Each row's point.
    pub(super) of_rows: Vec<usize>,
}

impl Places {
    pub fn of(domain: &Domain) -> Self {
        let (points, of_rows) = domain.group_rows();
        Self { points, of_rows }
    }

    pub fn tally(&self, target: &Target) -> RowCounts {
        let mut counts = vec![[0, 0]; self.points.m()];
        for (&point, is_positive) in self.of_rows.iter().zip(target.iter()) {
            counts[point][usize::from(is_positive)] += 1;
        }
        RowCounts(counts)
    }
}

/// At each point, the rows labelled −1 and those labelled +1.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct RowCounts(pub Vec<[u32; 2]>);

impl RowCounts {
    /// One row at each point.
    pub fn once(target: &Target) -> Self {
        let counts = |is_positive: bool| [!is_positive, is_positive].map(u32::from);
        Self(target.iter().map(counts).collect())
    }

    pub fn points(&self) -> usize {
        self.0.len()
    }

    /// Whether the label of the majority is +1. A tie is.
    pub fn is_positive(&self, point: usize) -> bool {
        let [negative, positive] = self.0[point];
        positive >= negative
    }

    pub fn labels(&self) -> Target {
        let points = 0..self.points();
        points.map(|point| self.is_positive(point)).collect()
    }

    /// The errors that missing the majority adds.
    pub fn cost(&self, point: usize) -> u32 {
        let [negative, positive] = self.0[point];
        negative.abs_diff(positive)
    }

    /// The errors that no function avoids.
    pub fn forced_errors(&self) -> u64 {
        let minority = |&[negative, positive]: &[u32; 2]| u64::from(negative.min(positive));
        self.0.iter().map(minority).sum()
    }
}
