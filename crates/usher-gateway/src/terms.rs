//! A contract as the gateway enforces it.

use jsonschema::Validator;
use serde_json::{Value, json};

use crate::{
    Contract,
    error::{GatewayError, Result},
    ids,
};

/// A contract with its schemas compiled.
pub(crate) struct Terms {
    pub contract: Contract,
    input: Option<Validator>,
    output: Option<Validator>,
}

impl Terms {
    pub fn compile(contract: Contract) -> Result<Self> {
        ids::check_name("a contract's id", &contract.id).map_err(|error| GatewayError::Setup(error.to_string()))?;
        let compile = |schema: &Option<Value>| {
            let options = jsonschema::options().should_validate_formats(true);
            schema.as_ref().map(|schema| options.build(schema)).transpose().map_err(|error| {
                GatewayError::Setup(format!("a schema of the contract `{}` is not valid: {error}", contract.id))
            })
        };
        Ok(Self { input: compile(&contract.input_schema)?, output: compile(&contract.output_schema)?, contract })
    }

    pub fn check_input(&self, input: Option<&Value>) -> Result<(), String> {
        check("input", self.input.as_ref(), input.unwrap_or(&json!({})))?;
        let is_readable = self.contract.reads_input.zip(input).is_none_or(|(reads, input)| reads(input));
        is_readable.then_some(()).ok_or_else(|| "the input does not fit the contract's type".to_owned())
    }

    pub fn check_output(&self, output: Option<&Value>) -> Result<(), String> {
        check("output", self.output.as_ref(), output.unwrap_or(&Value::Null))
    }
}

/// The message never repeats the value.
fn check(what: &str, schema: Option<&Validator>, value: &Value) -> Result<(), String> {
    schema.map_or(Ok(()), |schema| schema.validate(value)).map_err(|error| {
        format!(
            "the {what} does not fit the contract: {}",
            error.masked_with(format!("{what}{}", error.instance_path()))
        )
    })
}
