//! `lbexplore._native`: turns keywords into the library's settings, and its errors into exceptions.
//! The types of arrays and labels, and the look of a result, are the business of the Python half.

mod commands;
mod errors;
mod keywords;
mod network;
mod points;
mod record;
mod table;
mod work;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // A panic becomes an exception that has its message. The hook is this library's own.
    std::panic::set_hook(Box::new(|_| {}));
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MOST_POINTS", lbexplore::limits::POINTS)?;
    module.add("MOST_COORDINATES", lbexplore::limits::COORDINATES)?;
    module.add_class::<table::Table>()?;
    module.add_class::<record::NativeRecord>()?;
    module.add_function(wrap_pyfunction!(commands::run, module)?)?;
    module.add_function(wrap_pyfunction!(record::merge, module)?)?;
    module.add_function(wrap_pyfunction!(network::signs, module)?)?;
    module.add_function(wrap_pyfunction!(network::equations, module)?)?;
    module.add_function(wrap_pyfunction!(network::values, module)?)
}
