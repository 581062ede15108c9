//! Writes weights in the format that the library reads.

use nmoku::internals::Element;
use safetensors::tensor::TensorView;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

pub fn tensor<'a, E: Element>(shape: &[usize], values: &'a [E]) -> TensorView<'a> {
    TensorView::new(E::DTYPE, shape.to_vec(), bytemuck::cast_slice(values))
        .expect("the values fill the shape")
}

pub fn to_bytes(tensors: &[(&str, TensorView<'_>)]) -> Vec<u8> {
    safetensors::serialize(tensors.iter().map(|(name, view)| (name, view)), None).expect("the names differ")
}
