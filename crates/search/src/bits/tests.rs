//! Every kernel against a bit-by-bit count, at lengths across the vector edges.

use super::*;
use crate::control::{Purpose, Stream, Vectors};
use std::io::Write;

struct Scans;

fn check_filter<const W: usize>(simd: impl Simd, stream: &mut Stream, scaled: bool) {
    let shifts: [u32; W] = std::array::from_fn(|word| if scaled { word as u32 % 5 } else { 0 });
    let scale = Scale::new(shifts);
    let by_bits = |mask: Mask<W>| {
        words::ones(&mask.0)
            .map(|bit| 1 << shifts[bit / 64])
            .sum::<u32>()
    };
    let mut into = Columns::default();
    for len in (0..35).chain([63, 64, 65, 255, 256, 257]) {
        let mut draw = || Mask::<W>(std::array::from_fn(|_| stream.word()));
        let mut masks: Vec<_> = (0..len + 3).map(|_| draw()).collect();
        masks[0] = Mask::splat(true);
        for care in [draw(), Mask::EMPTY, Mask::splat(true)] {
            for limit in [0, by_bits(care) / 2, by_bits(care), u32::MAX] {
                let query = Query {
                    care,
                    scale: &scale,
                    limit,
                };
                simd.enter(|| simd.filter(&Columns::new(&masks), len, query, &mut into));
                let expected: Vec<_> = masks[..len]
                    .iter()
                    .copied()
                    .filter(|&mask| by_bits(mask & care) < limit)
                    .collect();
                assert_eq!(into.iter().collect::<Vec<_>>(), expected);
            }
        }
    }
}

fn check_matching(simd: impl Simd, stream: &mut Stream) {
    for len in (0..50).chain([255, 256, 257]) {
        let units: Vec<u64> = (0..len).map(|_| stream.word()).collect();
        let walls: Vec<u64> = (0..len).map(|_| 1 << stream.below(64) | 1 << 63).collect();
        let pattern = Pattern {
            values: stream.word(),
            always: 1 << stream.below(64),
            at_walls: stream.word(),
        };
        let admitted = |index: &u32| {
            let has = |word: u64, bit: usize| words::get(&[word], bit);
            let (unit, wall) = (units[*index as usize], walls[*index as usize]);
            (0..64)
                .filter(|&bit| {
                    has(pattern.always, bit) || has(wall, bit) && has(pattern.at_walls, bit)
                })
                .all(|bit| has(unit, bit) == has(pattern.values, bit))
        };
        let mut found = vec![0; len + SPARE];
        let count = simd.enter(|| simd.matching(&units, &walls, pattern, &mut found));
        assert_eq!(
            found[..count],
            (0..len as u32).filter(admitted).collect::<Vec<_>>()
        );
        let count = simd.enter(|| simd.matching(&units, &walls, Pattern::default(), &mut found));
        assert_eq!(
            found[..count],
            (0..len as u32).collect::<Vec<_>>(),
            "an empty pattern admits every unit"
        );
    }
}

fn check_loads(simd: impl Simd, stream: &mut Stream) {
    let mut column: Vec<u64> = (0..300).map(|_| stream.word()).collect();
    column[0] = u64::MAX;
    for count in [0, 1, 2, 3, 15, 16, 17, 255] {
        let heaviest = usize::from(u16::MAX) / count.max(1);
        let mixed = (0..count).map(|_| {
            (
                stream.below(300),
                Weight::new(stream.below(heaviest) as u16),
            )
        });
        for terms in [
            mixed.collect(),
            vec![(0, Weight::new(heaviest as u16)); count],
        ] {
            let terms = || terms.iter().map(|(row, weight)| (&column[*row], weight));
            let load = |bit: usize| {
                let holding = terms().filter(|(word, _)| *word >> bit & 1 == 1);
                holding.map(|(_, weight)| weight.get()).sum::<u16>()
            };
            let loads = simd.enter(|| simd.loads(terms()));
            assert_eq!(loads, std::array::from_fn(load));
        }
    }
}

fn check_thresholds(simd: impl Simd, stream: &mut Stream) {
    let mut values: Block = std::array::from_fn(|_| stream.word() as u16);
    (values[5], values[63]) = (0, u16::MAX);
    for threshold in values {
        let expected = words::from_fn(64, |bit| values[bit] >= threshold);
        assert_eq!(
            [simd.enter(|| simd.at_least(&values, threshold))],
            *expected
        );
    }
}

fn check_extraction(simd: impl Simd, stream: &mut Stream) {
    for mask in [0, 1, 1 << 63, u64::MAX, stream.word(), stream.word()] {
        for word in [0, u64::MAX, stream.word(), stream.word()] {
            let places: Vec<usize> = words::ones(&[mask]).collect();
            let bit = |place: usize| {
                places
                    .get(place)
                    .is_some_and(|&bit| words::get(&[word], bit))
            };
            assert_eq!(
                [simd.enter(|| simd.extract(word, mask))],
                *words::from_fn(64, bit)
            );
        }
    }
}

fn check_halving(simd: impl Simd, stream: &mut Stream) {
    let mut halves = <[Intervals; 2]>::default();
    for len in (0..20).chain([63, 64, 65, 3]) {
        let column: Vec<i32> = (0..70).map(|_| stream.below(41) as i32 - 20).collect();
        let entry = |_| {
            [
                stream.below(70) as i32,
                -1 - stream.below(9) as i32,
                stream.below(9) as i32,
            ]
        };
        let (from, shift) = (Intervals::new((0..len).map(entry)), len as u32 % 3);
        simd.enter(|| simd.halve::<true>(&from, &column, shift, &mut halves));
        for (half, sign) in halves.iter().zip([-1, 1]) {
            let narrowed = |[point, least, most]: [i32; 3]| match sign * column[point as usize] {
                rise @ 0.. => [point, least + (rise >> shift), most],
                fall => [point, least, most - (-fall >> shift)],
            };
            let such = |test: fn(&[i32; 3]) -> bool| from.entries().map(narrowed).filter(test);
            assert!(
                half.entries()
                    .eq(such(|entry| entry[1] < 0 && entry[2] >= 0))
            );
            assert!(
                half.negative()
                    .eq(such(|entry| entry[2] < 0).map(|entry| entry[0] as usize))
            );
            assert!(
                half.positive()
                    .eq(such(|entry| entry[1] >= 0).map(|entry| entry[0] as usize))
            );
        }
    }
}

impl Job for Scans {
    type Output = ();
    fn run<S: Simd>(self, simd: S) {
        let stream = &mut Stream::new(1, Purpose::Target, 0);
        for scaled in [false, true] {
            check_filter::<1>(simd, stream, scaled);
            check_filter::<2>(simd, stream, scaled);
            check_filter::<8>(simd, stream, scaled);
            check_filter::<32>(simd, stream, scaled);
        }
        check_matching(simd, stream);
        check_loads(simd, stream);
        check_thresholds(simd, stream);
        check_extraction(simd, stream);
        check_halving(simd, stream);
    }
}

#[test]
fn every_kernel_agrees_with_counting_bits() {
    let kernels = Kernel::available();
    kernels.iter().for_each(|kernel| kernel.run(Scans));
    for vectors in [Vectors::Avx2, Vectors::Avx512] {
        if kernels.iter().all(|kernel| kernel.vectors() != vectors) {
            // The harness hides what `eprintln!` writes in a test that passes.
            writeln!(
                std::io::stderr(),
                "SKIPPED: this CPU cannot run the {vectors:?} kernel, so no test does"
            )
            .unwrap();
        }
    }
}
