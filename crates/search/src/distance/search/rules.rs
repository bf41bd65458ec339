//! The shortcuts. None may change a distance, and the tests turn each off to see that.

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The Lagrangian bound prunes nodes.
    pub bound: bool,
    /// It fixes variables to 0.
    pub reduced_cost_fixing: bool,
    /// Small plain networks are searched gate by gate.
    pub gates: bool,
    pub annealing: bool,
}

impl Rules {
    pub const ALL: Self = Self {
        bound: true,
        reduced_cost_fixing: true,
        gates: true,
        annealing: true,
    };
}
