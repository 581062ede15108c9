//! `nmoku._native`. The Python modules beside it give it keywords, checks and result types.

mod batch;
mod error;
mod position;
mod search;

use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<position::Position>()?;
    module.add_class::<batch::Boards>()?;
    module.add_function(wrap_pyfunction!(search::solve_in_order, module)?)?;
    module.add_function(wrap_pyfunction!(position::final_score, module)?)?;
    module.add_function(wrap_pyfunction!(search::free_memory, module)?)?;
    module.add_function(wrap_pyfunction!(search::analyze, module)?)?;
    module.add_function(wrap_pyfunction!(search::best_move, module)?)?;
    module.add_function(wrap_pyfunction!(search::simulate, module)?)
}
