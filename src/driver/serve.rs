//! The worker's side: answers requests until the parent is gone.

use super::channel::{self, Channel, leave};
use super::opencl::{self, Executor, FailedRequest};
use super::protocol::{Reply, Request};
use crate::record::Phase;
use anyhow::{Context, Result};

pub fn serve() {
    let Channel { incoming, outgoing } = channel::to_parent().expect("a worker is started with a channel");
    let requests = channel::receive(incoming, leave);
    let reply = |message: Reply| {
        if !matches!(message, Reply::Entered(_)) {
            super::output::mark_end();
        }
        channel::send(&outgoing, &message).unwrap_or_else(|_| leave())
    };
    let mut state = State::default();
    for request in requests {
        let answered = answer(request, &mut state, &|phase| reply(Reply::Entered(phase)));
        reply(answered.unwrap_or_else(|error| Reply::Failed(FailedRequest::of(&error))));
    }
    leave()
}

#[derive(Default)]
struct State {
    /// The driver that was loaded by name.
    library: Option<String>,
    executor: Option<Executor>,
}

fn answer(request: Request, state: &mut State, enter: &dyn Fn(Phase)) -> Result<Reply> {
    let executor = &mut state.executor;
    Ok(match request {
        Request::Load(library, detail) => {
            state.library.clone_from(&library);
            let path = library.as_deref().map(opencl::load_driver).transpose()?;
            Reply::Loaded { path, offers: opencl::describe_devices(library.is_some(), detail)? }
        }
        Request::Open(index) => {
            *executor = Some(Executor::open(state.library.clone(), index)?);
            Reply::Opened
        }
        Request::Build(programs) => {
            let executor = executor.as_mut().context("no device is open")?;
            let mut signatures = Vec::new();
            for (program, kernels) in &programs {
                enter(Phase::Build);
                for kernel in kernels {
                    signatures.push(executor.signature(program, kernel)?);
                }
            }
            Reply::Built(signatures)
        }
        Request::Save(program) => {
            Reply::Saved(executor.as_mut().context("no device is open")?.binary(&program)?.into())
        }
        Request::Run(job) => {
            let job = std::sync::Arc::into_inner(job).context("a received job has one owner")?;
            Reply::Ran(executor.as_mut().context("no device is open")?.run(job, enter)?)
        }
    })
}
