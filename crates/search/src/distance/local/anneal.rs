//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi) of a network. A visit takes one unit out, and
//! either slides it about or replaces it from a stock.

use super::decided::{Decided, Slide};
use super::float_network::{FloatNetwork, Priced};
use super::landscape::Landscape;
use super::state::State;
use super::stock::Stock;
use crate::bits::Kernel;
use crate::control::{Context, Stream};
use crate::distance::coordinates::heights;
use crate::distance::tuning::local::{AMONG_A_STOCK, GENTLE, SLIDES, THOROUGH};
use crate::network::Readout;
use itertools::{Itertools, izip};

/// One cooling.
#[derive(Clone, Copy)]
pub struct Cooling<'a> {
    /// The first and the last.
    pub temperatures: [f64; 2],
    /// In points slid past.
    pub work: f64,
    /// Where units come from. With none they slide.
    pub stock: Option<&'a Stock>,
}

impl<'a> Cooling<'a> {
    pub fn among(stock: &'a Stock, work: f64) -> Self {
        Self {
            temperatures: AMONG_A_STOCK,
            work,
            stock: Some(stock),
        }
    }

    /// Keeps the shape of the network that it starts from.
    pub fn gentle(work: f64) -> Self {
        Self {
            temperatures: GENTLE,
            work,
            stock: None,
        }
    }

    pub fn thorough(work: f64) -> Self {
        Self {
            temperatures: THOROUGH,
            work,
            stock: None,
        }
    }
}

pub struct Annealer<'a> {
    pub landscape: &'a Landscape<'a>,
    pub readout: Readout,
    /// A cooling ends at this cost.
    pub goal: u32,
    pub context: &'a Context,
}

/// A hyperplane of random direction through a random point.
pub fn random_form(landscape: &Landscape, stream: &mut Stream) -> Vec<f32> {
    let point = stream.below(landscape.points());
    let (first, others) = landscape.columns.split_first().expect("a row has entries");
    let factors = others.iter().map(|_| stream.fraction() as f32 - 0.5);
    let factors = factors.collect_vec();
    let height: f32 = izip!(&factors, others).map(|(v, x)| v * x[point]).sum();
    // A far row's first entry is nearly 0.
    let bias = -height / first[point].max(1e-6);
    [bias].into_iter().chain(factors).collect()
}

/// An exponential variable: allowing a move to cost this much more is Metropolis's rule.
fn slack(temperature: f64, stream: &mut Stream) -> i32 {
    (-temperature * libm::log(1.0 - stream.fraction())) as i32
}

/// The work of a visit, in points slid past.
pub fn visit_work(landscape: &Landscape, stock: Option<&Stock>) -> f64 {
    let (points, d) = (landscape.points() as f64, landscape.dimensions());
    match stock {
        Some(stock) => points * 4.0 + (points / 200.0 + 2.0) * stock.len() as f64,
        None => (points + 100.0) * (SLIDES.max(d + 1) + d) as f64,
    }
}

impl Annealer<'_> {
    /// After a stop, units may be missing.
    pub fn state(&self, float_network: &FloatNetwork) -> State<'_> {
        let mut state = State::new(self.landscape, float_network.bias);
        for unit in &float_network.units {
            state.push(unit.clone());
            if self.context.stopped() {
                break;
            }
        }
        if !self.readout.is_weighted_sum() {
            state.free_the_output();
        }
        state
    }

    /// The best network seen on the way from `start`.
    pub fn cool(&self, start: &FloatNetwork, cooling: Cooling, stream: &mut Stream) -> Priced {
        let mut state = self.state(start);
        let n = start.units.len();
        let visits = (cooling.work / visit_work(self.landscape, cooling.stock)).ceil() as usize;
        // A unit decides about m/√n points, and its cost varies as the root of that.
        let spread = (self.landscape.points() as f64 / (n as f64).sqrt()).sqrt();
        let freezing = self.landscape.typical_weight * (0.1 * spread).max(0.4);
        let ([hot, cold], mut best) = (cooling.temperatures, state.priced());
        for visit in 0..visits {
            if best.cost <= self.goal || self.context.stopped() {
                break;
            }
            let (slot, progress) = (visit % n, visit as f64 / visits as f64);
            let temperature = freezing * hot * libm::pow(cold / hot, progress);
            if !state.has_free_output() {
                self.change_output(&mut state, slot, temperature, stream);
            }
            let stakes = state.stakes(slot);
            let form = match cooling.stock {
                Some(stock) => stock.draw(&stakes, temperature, Kernel::of(self.context), stream),
                None => self.slid(
                    &state.float_network().units[slot].form,
                    &stakes,
                    temperature,
                    stream,
                ),
            };
            state.set_form(slot, form);
            if state.cost() < best.cost {
                best = state.priced();
            }
        }
        best
    }

    fn change_output(&self, state: &mut State, slot: usize, temperature: f64, stream: &mut Stream) {
        let units = &state.float_network().units;
        let heaviest = units.iter().map(|unit| unit.weight).fold(5, i32::max);
        let change = 1 + stream.below(heaviest as usize) as i32 - units[slot].weight;
        let ceiling = state.cost() + slack(temperature, stream) as u32;
        state.try_weight(Some(slot), change, ceiling);
        if self.readout.is_closed_under_negation() {
            state.try_weight(None, stream.below(9) as i32 - 4, ceiling);
        }
    }

    fn slid(
        &self,
        form: &[f32],
        stakes: &[i32],
        temperature: f64,
        stream: &mut Stream,
    ) -> Vec<f32> {
        let (columns, points) = (self.landscape.columns, self.landscape.points());
        let mut decided = Decided::new(columns, stakes, form);
        let ceiling = decided.cost() + slack(temperature, stream);

        // A fresh direction, at its best shift, may take the unit's place.
        let mut fresh = random_form(self.landscape, stream);
        let kept = std::mem::replace(&mut decided.heights, heights(&decided.columns, &fresh));
        decided.slide(&mut fresh, Slide::SHIFT, 1.5, None, stream);
        let mut form = if decided.cost() <= ceiling {
            fresh
        } else {
            decided.heights = kept;
            form.to_vec()
        };

        for _ in 0..SLIDES.max(form.len()) {
            if self.context.stopped() {
                break;
            }
            let pencil = match stream.below(form.len()) {
                0 => Slide::SHIFT,
                axis => Slide::turn(columns, axis, [(); 2].map(|()| stream.below(points))),
            };
            let reach = 2.0 / (1 << stream.below(points.ilog2() as usize / 2 + 1)) as f32;
            decided.slide(
                &mut form,
                pencil,
                reach,
                Some(slack(temperature, stream)),
                stream,
            );
        }
        form
    }
}
