//! A network with its values on the points, kept up to date as its units change.

use super::float_network::{FloatNetwork, FloatUnit, Priced};
use super::landscape::Landscape;
use crate::distance::coordinates::heights;
use crate::distance::tuning::local::MOST_TABULATED;
use itertools::{Itertools, izip};

/// A free output for each pattern of the units' values.
struct Cells {
    patterns: Vec<u16>,
    outputs: Vec<bool>,
    stakes: Vec<i32>,
}

pub struct State<'a> {
    landscape: &'a Landscape<'a>,
    float_network: FloatNetwork,
    /// Each unit's values, as ±1.
    values: Vec<Vec<i8>>,
    /// The weighted sum at each point, with the bias.
    votes: Vec<i32>,
    /// Once these are made, they and not the votes give the output.
    cells: Option<Cells>,
}

impl<'a> State<'a> {
    pub fn new(landscape: &'a Landscape<'a>, bias: i32) -> Self {
        Self {
            landscape,
            float_network: FloatNetwork {
                units: Vec::new(),
                bias,
            },
            values: Vec::new(),
            votes: vec![bias; landscape.points()],
            cells: None,
        }
    }

    pub fn push(&mut self, unit: FloatUnit) {
        let form = unit.form.clone();
        self.float_network.units.push(unit);
        self.values.push(vec![0; self.votes.len()]);
        self.set_form(self.values.len() - 1, form);
    }

    pub fn float_network(&self) -> &FloatNetwork {
        &self.float_network
    }

    pub fn priced(&self) -> Priced {
        Priced {
            cost: self.cost(),
            float_network: self.float_network.clone(),
        }
    }

    pub fn cost(&self) -> u32 {
        match &self.cells {
            None => self
                .landscape
                .cost(self.votes.iter().map(|&vote| vote >= 0)),
            Some(cells) => {
                let output = |&pattern: &u16| cells.outputs[usize::from(pattern)];
                self.landscape.cost(cells.patterns.iter().map(output))
            }
        }
    }

    /// At each point, the price of the unit in `slot` being +1, less that of it being −1.
    pub fn stakes(&self, slot: usize) -> Vec<i32> {
        let (weight, stakes) = (
            self.float_network.units[slot].weight,
            &self.landscape.stakes,
        );
        let Some(cells) = &self.cells else {
            let stake = |(vote, &value, stake): (&i32, &i8, &i32)| {
                let others = vote - weight * i32::from(value);
                stake * i32::from((-weight <= others) & (others < weight))
            };
            return izip!(&self.votes, &self.values[slot], stakes)
                .map(stake)
                .collect();
        };
        let output = |pattern: u16| i32::from(cells.outputs[usize::from(pattern)]);
        let stake = |(pattern, stake): (&u16, &i32)| {
            stake * (output(pattern | 1 << slot) - output(pattern & !(1 << slot)))
        };
        cells.patterns.iter().zip(stakes).map(stake).collect()
    }

    /// Scales `form` so that its largest number has size 1, and makes it the unit in `slot`.
    pub fn set_form(&mut self, slot: usize, mut form: Vec<f32>) {
        let sizes = form.iter().map(|factor| factor.abs());
        let largest = sizes.fold(f32::MIN_POSITIVE, f32::max);
        form.iter_mut().for_each(|factor| *factor /= largest);
        let weight = self.float_network.units[slot].weight;
        let heights = heights(self.landscape.columns, &form);
        for (vote, value, height) in izip!(&mut self.votes, &mut self.values[slot], heights) {
            let next = if height >= 0.0 { 1 } else { -1 };
            *vote += weight * i32::from(next - *value);
            *value = next;
        }
        self.float_network.units[slot].form = form;
        if let Some(cells) = &mut self.cells {
            cells.set_values(slot, &self.values[slot]);
            cells.follow_majorities(&self.landscape.stakes);
        }
    }

    /// Adds `change` to the weight in `slot`, or with no slot to the bias, if the cost then is at
    /// most `ceiling`.
    pub fn try_weight(&mut self, slot: Option<usize>, change: i32, ceiling: u32) {
        let votes = match slot {
            None => self.votes.iter().map(|vote| vote + change).collect_vec(),
            Some(slot) => {
                let terms = self.votes.iter().zip(&self.values[slot]);
                terms
                    .map(|(vote, &value)| vote + change * i32::from(value))
                    .collect()
            }
        };
        if self.landscape.cost(votes.iter().map(|&vote| vote >= 0)) <= ceiling {
            self.votes = votes;
            match slot {
                None => self.float_network.bias += change,
                Some(slot) => self.float_network.units[slot].weight += change,
            }
        }
    }

    pub fn has_free_output(&self) -> bool {
        self.cells.is_some()
    }

    /// From here on the output follows the majority in each cell, if the units are few enough.
    /// The vote stands for the cells that hold no point.
    pub fn free_the_output(&mut self) {
        let FloatNetwork { units, bias } = &self.float_network;
        if units.len() > MOST_TABULATED || self.has_free_output() {
            return;
        }
        let is_voted_for = |pattern: usize| {
            let term = |(slot, unit): (usize, &FloatUnit)| {
                unit.weight * (2 * (pattern >> slot & 1) as i32 - 1)
            };
            bias + units.iter().enumerate().map(term).sum::<i32>() >= 0
        };
        let mut cells = Cells {
            patterns: vec![0; self.votes.len()],
            outputs: (0..1 << units.len()).map(is_voted_for).collect(),
            stakes: vec![0; 1 << units.len()],
        };
        for (slot, values) in self.values.iter().enumerate() {
            cells.set_values(slot, values);
        }
        cells.follow_majorities(&self.landscape.stakes);
        self.cells = Some(cells);
    }
}

impl Cells {
    fn set_values(&mut self, slot: usize, values: &[i8]) {
        for (pattern, &value) in self.patterns.iter_mut().zip(values) {
            *pattern = *pattern & !(1 << slot) | u16::from(value > 0) << slot;
        }
    }

    fn follow_majorities(&mut self, stakes: &[i32]) {
        for (&pattern, stake) in self.patterns.iter().zip(stakes) {
            self.stakes[usize::from(pattern)] += stake;
        }
        for pattern in self.patterns.iter().map(|&pattern| usize::from(pattern)) {
            let stake = std::mem::take(&mut self.stakes[pattern]);
            if stake != 0 {
                self.outputs[pattern] = stake < 0;
            }
        }
    }
}
