fn main() {
    rayon::scope(|_| lbexplore::lab(std::env::args().collect()))
}
