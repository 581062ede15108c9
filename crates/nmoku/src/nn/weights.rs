//! A file of weights is in the safetensors format, which PyTorch writes: named tensors, each with a type and a shape.

use safetensors::{Dtype, SafeTensors};

use super::layers::{Linear, Row};

const _: () = assert!(cfg!(target_endian = "little"), "tensors are read as they lie");

/// Why weights cannot serve a network.
pub(crate) type Misfit = String;

pub(crate) trait Element: bytemuck::Pod {
    const DTYPE: Dtype;
}

impl Element for i8 {
    const DTYPE: Dtype = Dtype::I8;
}

impl Element for i16 {
    const DTYPE: Dtype = Dtype::I16;
}

impl Element for f32 {
    const DTYPE: Dtype = Dtype::F32;
}

pub(crate) struct Weights<'a>(SafeTensors<'a>);

impl<'a> Weights<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Misfit> {
        SafeTensors::deserialize(bytes).map(Self).map_err(|cause| format!("not a file of weights: {cause}"))
    }

    /// A tensor that must have just this type and shape, cut into pieces of type `P`.
    pub fn read<E: Element, P: bytemuck::Pod>(
        &self,
        name: &str,
        shape: &[usize],
    ) -> Result<impl Iterator<Item = P> + use<'a, E, P>, Misfit> {
        let tensor = self.0.tensor(name).map_err(|cause| cause.to_string())?;
        if (tensor.dtype(), tensor.shape()) != (E::DTYPE, shape) {
            return Err(format!(
                "`{name}` is {} {:?}, not {} {shape:?}",
                tensor.dtype(),
                tensor.shape(),
                E::DTYPE
            ));
        }
        Ok(tensor.data().chunks_exact(size_of::<P>()).map(bytemuck::pod_read_unaligned))
    }

    pub fn rows<const N: usize>(&self, count: usize) -> Result<Vec<Row<N>>, Misfit> {
        Ok(self.read::<i16, _>("rows", &[count, N])?.map(Row).collect())
    }

    /// Rows that are stored in a byte a weight.
    pub fn narrow_rows<const N: usize>(&self, count: usize) -> Result<Vec<Row<N>>, Misfit> {
        Ok(self.read::<i8, [i8; N]>("rows", &[count, N])?.map(|row| Row(row.map(i16::from))).collect())
    }

    pub fn linear(&self, name: &str, count: usize) -> Result<Linear, Misfit> {
        Ok(Linear(self.read::<i16, _>(name, &[count])?.collect()))
    }
}

/// Weights that are part of the program. If they do not fit, it was built wrongly and must not play on.
pub(crate) fn built_in<T>(network: Result<T, Misfit>) -> T {
    network.unwrap_or_else(|misfit| panic!("built-in weights do not fit their network: {misfit}"))
}
