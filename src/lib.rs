//! x
mod bits;
mod census;
mod control;
mod dictionary;
mod distance;
mod domain;
mod error;
mod exact;
mod gate;
mod limits;
mod network;
mod relu;
mod theory;
pub fn lab(a: Vec<String>) {
    let pts: Vec<Vec<exact::Rational>> = std::fs::read_to_string(format!("../shared/instances/{}.csv", a[2]))
        .unwrap()
        .lines()
        .skip(1)
        .map(|l| l.split(',').map(|x| x.parse().unwrap()).collect())
        .collect();
    let dom = domain::Domain::new(&pts).unwrap();
    let n = a[3].parse().unwrap();
    let mut ctx = control::Context::default();
    ctx.memory = 2_000_000_000;
    ctx.kernel = bits::Kernel::available()[std::env::var("K").map_or(0, |v| v.parse().unwrap())];
    let t0 = std::time::Instant::now();
    if a[1] == "e" {
        println!("{:?} {:?}", census::estimate(&dom, n, 0, control::Effort::default(), &ctx).unwrap(), t0.elapsed());
        return;
    }
    let l = census::Listing::new(&dom, n, 1e9, &ctx).unwrap();
    print!("{:?} parts {} {:?} ", l.forecast(), l.parts(), t0.elapsed());
    if a[1] == "h" {
        print!("{:?}", census::Histogram::new(&l, dom.m(), &ctx).unwrap().counts);
    }
    if a[1] == "c" {
        print!("{}", l.count().unwrap());
    }
    println!(" {:?}", t0.elapsed());
}
