//! A model in this process.

use std::sync::Arc;

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value};

use crate::Tensor;

pub(crate) struct Local(Model);

fn value_of(tensor: Tensor) -> Result<Value, String> {
    let value = match tensor {
        Tensor::Floats(shape, numbers) => rten_tensor::Tensor::try_from_data(&shape, numbers).map(Value::from),
        Tensor::Integers(shape, numbers) => rten_tensor::Tensor::try_from_data(&shape, numbers).map(Value::from),
    };
    value.map_err(|error| error.to_string())
}

impl Local {
    pub fn load(bytes: Vec<u8>, base: Vec<u8>) -> Result<Self, String> {
        let mut options = ModelOptions::with_all_ops();
        options
            .prepack_weights(true)
            .external_data("base.data", base)
            .load(bytes)
            .map(Self)
            .map_err(|error| error.to_string())
    }

    /// Runs on one thread: these inputs are too small to share out, and each worker has a core of its own.
    pub fn run(&self, inputs: Vec<(&str, Tensor)>, outputs: &[&str]) -> Result<Vec<Vec<f32>>, String> {
        thread_local! {
            static POOL: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
        }
        let id = |name: &str| self.0.node_id(name).map_err(|error| error.to_string());
        let inputs = inputs.into_iter().map(|(name, tensor)| Ok((id(name)?, value_of(tensor)?.into())));
        let inputs = inputs.collect::<Result<_, String>>()?;
        let outputs = outputs.iter().map(|name| id(name)).collect::<Result<Vec<_>, _>>()?;
        let options = RunOptions::default().with_thread_pool(Some(POOL.with(Arc::clone)));
        let values = self.0.run(inputs, &outputs, Some(options)).map_err(|error| error.to_string())?;
        let floats = values.into_iter().filter_map(|value| rten_tensor::Tensor::<f32>::try_from(value).ok());
        Ok(floats.map(|tensor| tensor.into_data()).collect())
    }
}
