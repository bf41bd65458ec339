//! The flags of `bounds`.

use super::common::{Common, Flags, LevelFlags, ReadoutFlags};
use super::values::List;
use clap::Args;
use lbexplore::commands::bounds::Bounds;
use lbexplore::{Rational, Request, Result, Runner};

#[derive(Args, Clone)]
#[command(allow_negative_numbers = true)]
pub struct BoundsFlags {
    /// The dimension, or a list
    #[arg(long, value_name = "LIST")]
    d: List,
    /// The number of points, up to 2^53, or a list
    #[arg(long, value_name = "LIST")]
    m: List,
    /// The numbers of units
    #[arg(long, value_name = "LIST", default_value = "1")]
    n: List,
    #[command(flatten)]
    classes: ReadoutFlags,
    /// The exponent of Eq. 9
    #[arg(long, default_value_t = 1.0)]
    r: f64,
    /// The size of any set of functions, in place of the counting bound, as 1e30
    #[arg(long)]
    k: Option<Rational>,
    /// Draw the range of Eq. 8 up to this m, as in the paper's Figures 2 to 5 (with --out)
    #[arg(long)]
    figures: bool,
    #[command(flatten)]
    level: LevelFlags,
}

impl Flags for BoundsFlags {
    fn prepare(&self, _: &Common, runner: &Runner) -> Result<Request> {
        let mut bounds = Bounds::new(1, 1, self.n.0.clone());
        bounds.d.clone_from(&self.d.0);
        bounds.m.clone_from(&self.m.0);
        bounds.level = self.level.level();
        bounds.readout.clone_from(&self.classes.readout);
        bounds.r = self.r;
        bounds.k.clone_from(&self.k);
        bounds.figures = self.figures;
        runner.prepare(&bounds)
    }
}
