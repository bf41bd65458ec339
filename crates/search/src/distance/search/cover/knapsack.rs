//! The knapsack that is left of one budget: the free variables that carry the most load. With
//! unequal costs it is Dantzig's fractional knapsack.

use crate::bits::{Block, Simd, words};

/// What a budget can buy. With the price `price / per` for a cost of 1, no choice within the budget
/// has more load than `load / per`.
#[derive(Clone, Copy, Debug)]
pub struct Knapsack {
    pub price: u64,
    pub per: u64,
    pub load: u64,
}

#[inline(always)]
fn mark_at_least(simd: impl Simd, loads: &[Block], threshold: u32, marks: &mut [u64]) -> usize {
    let mut count = 0;
    for (mark, block) in marks.iter_mut().zip(loads) {
        *mark = simd.at_least(block, threshold as u16);
        count += mark.count_ones() as usize;
    }
    count
}

/// Marks the `count` greatest loads above 0. The price is sought from `guess` outwards.
#[inline(always)]
pub fn of_equal_variables(
    simd: impl Simd,
    loads: &[Block],
    count: usize,
    guess: u64,
    marks: &mut [u64],
) -> Knapsack {
    if loads.is_empty() {
        return Knapsack {
            price: 0,
            per: 1,
            load: 0,
        };
    }
    // More than `count` loads reach `low`, unless it is 0, and fewer reach `high`.
    let (mut low, mut high) = (0, 1 << 16);
    let mut probe = (guess as u32).clamp(1, u16::MAX.into());
    let mut stride = probe / 16 + 1;
    loop {
        let reaching = mark_at_least(simd, loads, probe, marks);
        if reaching == count {
            break;
        }
        if reaching > count {
            low = probe;
        } else {
            high = probe;
        }
        if high - low == 1 {
            mark_with_ties(simd, loads, count, low, marks);
            probe = low;
            break;
        }
        let middle = low.midpoint(high);
        probe = if reaching > count {
            middle.min(low + stride)
        } else {
            middle.max(high.saturating_sub(stride))
        };
        stride = (2 * stride).min(1 << 16);
    }
    let (mut load, mut least) = (0, u16::MAX);
    let loads = loads.as_flattened();
    words::for_each_one(marks, |bit| {
        load += u64::from(loads[bit]);
        least = least.min(loads[bit]);
    });
    let price = if probe == 0 { 0 } else { least.into() };
    Knapsack {
        price,
        per: 1,
        load,
    }
}

/// Marks the loads above `price` and, unless it is 0, the first that equal it, up to `count` in all.
#[inline(always)]
fn mark_with_ties(simd: impl Simd, loads: &[Block], count: usize, price: u32, marks: &mut [u64]) {
    let mut missing = count;
    marks.fill(0);
    if price < u16::MAX.into() {
        missing -= mark_at_least(simd, loads, price + 1, marks);
    }
    if price == 0 {
        return;
    }
    for (mark, block) in marks.iter_mut().zip(loads) {
        let mut ties = simd.at_least(block, price as u16) & !*mark;
        while ties != 0 && missing > 0 {
            *mark |= ties & ties.wrapping_neg();
            ties &= ties - 1;
            missing -= 1;
        }
    }
}

/// The fractional knapsack: marks variables by load for their cost, and prices by the first that does
/// not fit. That one is marked if half of it does.
pub fn of_costly_variables(
    loads: &[u16],
    costs: &[u32],
    budget: u32,
    marks: &mut [u64],
) -> Knapsack {
    let offer = |variable: usize| (u64::from(loads[variable]), u64::from(costs[variable]));
    let mut order: Vec<usize> = (0..costs.len())
        .filter(|&variable| loads[variable] > 0)
        .collect();
    order.sort_by(|&a, &b| (offer(b).0 * offer(a).1).cmp(&(offer(a).0 * offer(b).1)));
    marks.fill(0);
    let (mut bought, mut left) = (0, u64::from(budget));
    for variable in order {
        let (load, cost) = offer(variable);
        if 2 * left >= cost {
            words::flip(marks, variable);
        }
        if left <= cost {
            return Knapsack {
                price: load,
                per: cost,
                load: bought * cost + left * load,
            };
        }
        (bought, left) = (bought + load, left - cost);
    }
    Knapsack {
        price: 0,
        per: 1,
        load: bought,
    }
}
