//! A program written against the first release. It uses every item of that API, and is never
//! changed to follow the library.

use lbexplore::{
    Bracket, Domain, Effort, Error, Floors, FunctionSet, Layer, Rational, ReluNetwork, Result,
    Shape, SignumNetwork, SignumUnit, Solver, Target,
};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::str::FromStr;

fn square() -> Result<Domain> {
    Domain::generate(Shape::Cube, 2, 4, 0)
}

#[test]
fn the_types_keep_their_traits() {
    fn shared<T: Send + Sync + Unpin + 'static>() {}
    fn stored<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync>() {}
    fn textual<T: Display + FromStr<Err = Error> + Eq + Hash>() {}
    fn copied<T: Copy>() {}
    fn total<T: Eq>() {}
    fn ordered<T: Ord + Default + From<i64>>() {}
    fn error<T: std::error::Error + Send + Sync>() {}
    let _ = (
        shared::<Solver>,
        shared::<FunctionSet>,
        shared::<Domain>,
        error::<Error>,
    );
    let _ = (
        stored::<Bracket>,
        stored::<Effort>,
        stored::<Floors>,
        stored::<Shape>,
        stored::<Target>,
        stored::<Rational>,
    );
    let _ = (
        stored::<SignumUnit>,
        stored::<SignumNetwork>,
        stored::<Layer>,
        stored::<ReluNetwork>,
    );
    let _ = (
        total::<Bracket>,
        total::<SignumNetwork>,
        total::<ReluNetwork>,
        total::<Floors>,
        total::<Shape>,
    );
    let _ = (textual::<Target>, textual::<Rational>, ordered::<Rational>);
    let _ = (copied::<Effort>, copied::<Floors>, copied::<Shape>);
    assert_eq!(Shape::Moment.to_string(), "moment");
}

#[test]
fn domains_and_targets() -> Result<()> {
    let half: Rational = "0.5".parse()?;
    assert_eq!(
        (half.to_f64(), Rational::from_f64(0.5)),
        (0.5, Some(half.clone()))
    );
    let domain = Domain::new(&[vec![half.clone()], vec![2.into()], vec![half.clone()]])?.clone();
    assert_eq!((domain.d(), domain.m(), domain.distinct().m()), (1, 3, 2));
    assert_eq!(domain.points().last(), Some(vec![half]));
    for shape in [Shape::Uniform, Shape::Grid, Shape::Cube, Shape::Moment] {
        assert_eq!(Domain::generate(shape, 2, 4, 7)?.m(), 4);
    }

    let target: Target = [false, true, true].into_iter().collect();
    assert_eq!((target.m(), target.to_string()), (3, "011".into()));
    assert_eq!(target.iter().filter(|&label| label).count(), 2);
    assert_eq!(Vec::from_iter(target.differences(&"110".parse()?)), [0, 2]);
    assert_eq!(Target::random(8, 0, 0).to_string(), "00111011");
    Ok(())
}

#[test]
fn distances_sets_and_floors() -> Result<()> {
    let (square, xor) = (square()?, "0110".parse::<Target>()?);
    for effort in [Effort::default(), Effort::times(2.0)?, Effort::EXACT] {
        let solver = Solver::new(&square, 2, effort)?;
        let brackets: Vec<Bracket> = solver.distances(&xor, &[1, 2])?;
        let Bracket {
            lower,
            upper,
            network,
            ..
        } = brackets[0].clone();
        assert_eq!((lower, upper, network.errors(&square, &xor)?), (1, 1, 1));
        assert!(brackets[1].is_proved());
        assert_eq!(solver.least_units(&xor, 0)?.upper, 2);
    }

    let set = FunctionSet::new(&square, 1)?;
    assert_eq!(
        (set.card(), set.iter().count(), set.contains(&xor)),
        (14, 14, false)
    );
    let (distance, member): (usize, Target) = set.nearest(&xor)?;
    assert!(distance == 1 && set.contains(&member));

    let Floors {
        theorem_3_3,
        corollary_6_2,
        counting,
        ..
    } = Floors::new(2, 1024, 1)?;
    assert_eq!([theorem_3_3, corollary_6_2, counting], [420u64, 299, 427]);
    Ok(())
}

#[test]
fn signum_networks_and_their_json() -> Result<()> {
    let unit = SignumUnit::new(3.into(), vec![2.into(), 2.into()], (-1).into());
    let SignumUnit { w, v, b, .. } = unit.clone();
    assert_eq!((w, v.len(), b), (3.into(), 2, (-1).into()));
    let mut network = SignumNetwork::default();
    network.units.push(unit.clone());
    assert_eq!(network, SignumNetwork::new(vec![unit]));
    assert_eq!(
        network.values(&square()?)?,
        [-3, 3, 3, 3].map(Rational::from)
    );
    assert_eq!(network.signs(&square()?)?.to_string(), "0111");

    let json = r#"{"units":[{"w":"3","v":["2","2"],"b":"-1"}]}"#;
    assert_eq!(serde_json::to_string(&network).unwrap(), json);
    let stored = format!(r#"{{"lower":0,"upper":1,"network":{json}}}"#);
    assert_eq!(
        serde_json::from_str::<Bracket>(&stored).unwrap().network,
        network
    );

    let values = [5, -1, 0, 2].map(Rational::from);
    assert_eq!(
        SignumNetwork::interpolating(&square()?, &values)?.values(&square()?)?,
        values
    );
    Ok(())
}

#[test]
fn relu_networks() -> Result<()> {
    let (square, xor) = (square()?, "0110".parse::<Target>()?);
    let deep = ReluNetwork::memorising(&square, &xor)?;
    let shallow = ReluNetwork::memorising_in_one_layer(&square, &xor)?;
    for network in [&deep, &shallow] {
        assert_eq!(
            network.values(square.points())?,
            [-1, 1, 1, -1].map(Rational::from)
        );
        assert!(network.values_in_f64([vec![0.0, 1.0]])?[0] > 0.99);
    }
    let Layer {
        weights, biases, ..
    } = &shallow.layers[0];
    assert_eq!((weights.len(), biases.len()), (3, 3));
    assert_eq!((shallow.widths(), shallow.parameters()), (vec![3], 13));

    let knots = [(0, 0), (1, 2), (2, 1)].map(|(x, y)| (Rational::from(x), Rational::from(y)));
    let network = ReluNetwork::piecewise_linear(&knots, 1, 2, &"0.01".parse()?)?;
    assert_eq!(network.values([vec![1.into()]])?, [2.into()]);
    Ok(())
}

#[test]
fn errors() {
    let kind = |error: Error| match error {
        Error::Input(message) | Error::OutOfReach(message) | Error::Failed(message) => message,
        Error::Stopped => "stopped".into(),
        Error::Unreadable { path, cause } | Error::Unwritable { path, cause } => {
            let path: PathBuf = path;
            cause + " " + path.to_str().unwrap()
        }
        _ => unreachable!(),
    };
    assert!(matches!(Effort::times(0.0), Err(Error::Input(_))));
    assert_eq!(kind(Error::Input("bad".into()).about("here")), "here: bad");
    assert_eq!(kind(Error::unwritable(Path::new("a"), "full")), "full a");
}
