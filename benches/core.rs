//! The inner loops on one thread: proofs with each kernel, and listing.

use divan::Bencher;
use lbexplore::commands::{Points, explore::Explore};
use lbexplore::{Domain, FunctionSet, Kernel, Readout, ReluNetwork, Runner, Shape, Target};

fn main() {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build_global()
        .expect("this is the first pool");
    divan::main();
}

fn kernel_names() -> Vec<&'static str> {
    Kernel::available().into_iter().map(Kernel::name).collect()
}

/// Times the brackets of 200 random targets on 64 points in the plane.
fn study(bencher: Bencher, kernel: &str, n: usize, readout: Readout) {
    let kernel = Kernel::available()
        .into_iter()
        .find(|known| known.name() == kernel)
        .expect("the name is a kernel's");
    let mut explore = Explore::new(Points::uniform(2, 64), [n]);
    explore.search.readout = vec![readout];
    let runner = Runner::new().threads(1).kernel(kernel);
    bencher.bench_local(|| runner.run(&explore).expect("the study runs"));
}

#[divan::bench(args = kernel_names(), sample_count = 3)]
fn prove_200_targets_by_gates_at_3_units(bencher: Bencher, kernel: &str) {
    study(bencher, kernel, 3, Readout::Plain);
}

#[divan::bench(args = kernel_names(), sample_count = 3)]
fn prove_200_targets_by_covering_at_8_units(bencher: Bencher, kernel: &str) {
    study(bencher, kernel, 8, Readout::Plain);
}

#[divan::bench(args = kernel_names(), sample_count = 3)]
fn prove_200_targets_with_any_output_at_5_units(bencher: Bencher, kernel: &str) {
    study(bencher, kernel, 5, Readout::Any);
}

fn plane(m: usize) -> Domain {
    Domain::generate(Shape::Uniform, 2, m, 0).expect("the domain is valid")
}

#[divan::bench(args = [(16, 4), (32, 3), (64, 2)], sample_count = 3)]
fn list_the_set_at_m_and_n(bencher: Bencher, (m, n): (usize, usize)) {
    let domain = plane(m);
    bencher.bench_local(|| {
        FunctionSet::new(&domain, n)
            .expect("the set is small")
            .card()
    });
}

#[divan::bench(args = [64, 1024, 4096], sample_count = 3)]
fn build_a_memoriser_at_m(bencher: Bencher, m: usize) {
    let (domain, target) = (plane(m), Target::random(m, 0, 0));
    bencher.bench_local(|| {
        ReluNetwork::memorising(&domain, &target).expect("the points are distinct")
    });
}
