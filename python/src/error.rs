//! nmoku's errors as Python's.

use pyo3::PyErr;
use pyo3::exceptions::PyValueError;

/// Bad input, with the command line's message.
pub fn value_error(error: impl ToString) -> PyErr {
    PyValueError::new_err(error.to_string())
}
