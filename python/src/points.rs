//! Points and targets, from the keywords that name them.

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::table::{Table, table_options};
use lbexplore::commands::{Points, Targets};
use lbexplore::{Named, Setting, Shape, Target};
use pyo3::prelude::*;
use std::path::PathBuf;

/// `points` is a path or a [`Table`]. Without it, the points are generated.
pub fn points(keywords: &Keywords) -> PyResult<Points> {
    let (d, m) = (keywords.sizes(Setting::D)?, keywords.sizes(Setting::M)?);
    let mut shapes = keywords.choices(
        Setting::Domain,
        Shape::ALL.iter().map(|&shape| (shape.name(), shape)),
    )?;
    let Some(points) = keywords.object(Setting::Points)? else {
        if shapes.is_empty() {
            shapes.push(Shape::Uniform);
        }
        return Ok(Points::Generated { shapes, d, m });
    };
    if d.len() + m.len() + shapes.len() > 0 {
        return Err(Keywords::refusal(
            Setting::Points,
            "given points take no `d`, `m` or `domain`",
        ));
    }
    Ok(match points.cast::<Table>() {
        Ok(table) => Points::Table(table.borrow().0.clone()),
        Err(_) => Points::File {
            path: points.extract()?,
            options: table_options(keywords)?,
        },
    })
}

/// The forms in which the Python half hands over `targets`.
#[derive(FromPyObject)]
enum GivenTargets {
    File(PathBuf),
    Lines(Vec<String>),
}

pub fn targets(keywords: &Keywords) -> PyResult<Option<Targets>> {
    let functions = keywords.choices(
        Setting::Function,
        Named::ALL.map(|function| (function.name(), function)),
    )?;
    let parse = |line: &String| line.parse::<Target>().map_err(exception);
    Ok(Some(match keywords.take(Setting::Targets)? {
        None if functions.is_empty() => return Ok(None),
        None => Targets::Functions(functions),
        Some(_) if !functions.is_empty() => {
            return Err(Keywords::refusal(
                Setting::Function,
                "it is a target too; give only one kind",
            ));
        }
        Some(GivenTargets::File(path)) => Targets::File(path),
        Some(GivenTargets::Lines(lines)) => {
            Targets::Given(lines.iter().map(parse).collect::<PyResult<_>>()?)
        }
    }))
}
