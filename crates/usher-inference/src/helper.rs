//! A model in a child process, and that process's side of the exchange.
//!
//! Each message is a header in JSON and then its arrays. The first is the model's file and its external data, and each has one reply.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::{Mutex, PoisonError},
};

use crate::{
    Tensor,
    local::Local,
    pipe::{receive, send},
};

/// Each input's name, whether it is of floats, and its shape. Then the names of the outputs.
type Request = (Vec<(String, bool, Vec<usize>)>, Vec<String>);
/// How many outputs follow, and the error if there was one.
type Reply = (usize, Option<String>);
type Outputs = Result<Vec<Vec<f32>>, String>;

pub(crate) struct Helper {
    program: PathBuf,
    files: [Vec<u8>; 2],
    process: Mutex<Process>,
}

impl Helper {
    pub fn start(program: &Path, files: [&[u8]; 2]) -> io::Result<Self> {
        let files = files.map(<[u8]>::to_vec);
        let process = Mutex::new(Process::start(program, &files)?);
        Ok(Self { program: program.to_owned(), files, process })
    }

    /// A process that has ended, as when it was killed for its memory, is replaced.
    pub fn run(&self, inputs: &[(&str, Tensor)], outputs: &[&str]) -> Outputs {
        let mut process = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let ask = |pipe: &mut ChildStdin| send_request(pipe, inputs, outputs);
        let answer = process.exchange(ask).or_else(|_| {
            *process = Process::start(&self.program, &self.files)?;
            process.exchange(ask)
        });
        answer.map_err(|error| format!("the model's helper process has ended, and does not start again: {error}"))?
    }
}

struct Process {
    child: Child,
    to_it: ChildStdin,
    from_it: ChildStdout,
}

impl Process {
    fn start(program: &Path, files: &[Vec<u8>]) -> io::Result<Self> {
        let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (to_it, from_it) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let mut process = Self { child, to_it, from_it };
        process.exchange(|pipe| files.iter().try_for_each(|file| send(pipe, file)))?.map_err(io::Error::other)?;
        Ok(process)
    }

    fn exchange(&mut self, ask: impl FnOnce(&mut ChildStdin) -> io::Result<()>) -> io::Result<Outputs> {
        ask(&mut self.to_it)?;
        match serde_json::from_slice::<Reply>(&receive(&mut self.from_it)?)? {
            (count, None) => (0..count).map(|_| receive(&mut self.from_it)).collect::<io::Result<_>>().map(Ok),
            (_, Some(cause)) => Ok(Err(cause)),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

fn send_request(pipe: &mut impl Write, inputs: &[(&str, Tensor)], outputs: &[&str]) -> io::Result<()> {
    let described = inputs.iter().map(|(name, tensor)| match tensor {
        Tensor::Floats(shape, _) => (name, true, shape),
        Tensor::Integers(shape, _) => (name, false, shape),
    });
    send(pipe, &serde_json::to_vec(&(described.collect::<Vec<_>>(), outputs))?)?;
    inputs.iter().try_for_each(|(_, tensor)| match tensor {
        Tensor::Floats(_, numbers) => send(pipe, numbers),
        Tensor::Integers(_, numbers) => send(pipe, numbers),
    })
}

fn reply(pipe: &mut impl Write, outputs: &Outputs) -> io::Result<()> {
    let header: Reply = (outputs.as_ref().map_or(0, Vec::len), outputs.as_ref().err().cloned());
    send(pipe, &serde_json::to_vec(&header)?)?;
    outputs.iter().flatten().try_for_each(|numbers| send(pipe, numbers))
}

/// What a helper does, until its input is closed.
pub fn serve(mut input: impl Read, mut output: impl Write) -> io::Result<()> {
    let model = match Local::load(receive(&mut input)?, receive(&mut input)?) {
        Ok(model) => model,
        Err(cause) => return reply(&mut output, &Err(cause)),
    };
    reply(&mut output, &Ok(Vec::new()))?;
    while let Ok(header) = receive(&mut input) {
        let (described, outputs): Request = serde_json::from_slice(&header)?;
        let mut inputs = Vec::new();
        for (name, is_of_floats, shape) in &described {
            let tensor = match is_of_floats {
                true => Tensor::Floats(shape.clone(), receive(&mut input)?),
                false => Tensor::Integers(shape.clone(), receive(&mut input)?),
            };
            inputs.push((name.as_str(), tensor));
        }
        reply(&mut output, &model.run(inputs, &outputs.iter().map(String::as_str).collect::<Vec<_>>()))?;
    }
    Ok(())
}
