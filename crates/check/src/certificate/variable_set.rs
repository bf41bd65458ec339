//! Sets of variables, with a bit for each. The search has its own masks, which the checker must not share.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableSet(Vec<u64>);

impl VariableSet {
    /// The `members` among `variables` variables. Sets that meet must agree on that number.
    pub fn of(variables: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; variables.div_ceil(64)]);
        members
            .into_iter()
            .for_each(|variable| set.insert(variable));
        set
    }

    pub fn contains(&self, variable: usize) -> bool {
        self.0[variable / 64] >> (variable % 64) & 1 == 1
    }

    pub fn insert(&mut self, variable: usize) {
        self.0[variable / 64] |= 1 << (variable % 64);
    }

    pub fn remove(&mut self, variable: usize) {
        self.0[variable / 64] &= !(1 << (variable % 64));
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(a, b)| a & b != 0)
    }

    /// Applies a bitwise `operation` to the two sets.
    pub fn combined(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let words = self.0.iter().zip(&other.0);
        Self(words.map(|(&a, &b)| operation(a, b)).collect())
    }

    pub fn without(&self, other: &Self) -> Self {
        self.combined(other, |a, b| a & !b)
    }

    /// Calls `visit` on the members, in order.
    pub fn for_each(&self, visit: impl FnMut(usize)) {
        self.for_each_within(self, visit);
    }

    /// Calls `visit` on the members of both sets, in order.
    pub fn for_each_within(&self, other: &Self, mut visit: impl FnMut(usize)) {
        for (word, (a, b)) in self.0.iter().zip(&other.0).enumerate() {
            let mut rest = a & b;
            while rest != 0 {
                visit(64 * word + rest.trailing_zeros() as usize);
                rest &= rest - 1;
            }
        }
    }
}
