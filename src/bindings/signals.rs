//! Runs long work with the GIL released, and stops it on Ctrl-C.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::{self, ThreadId};
use std::time::Instant;

use pyo3::prelude::*;

use crate::interrupt::{Interrupt, Interrupted};

/// How often the GIL is taken to look for a signal.
const PERIOD_MS: u64 = 50;

/// Called with the GIL whenever signals are looked for, with the share of the work reported done.
pub type Tick<'a> = &'a (dyn Fn(Python<'_>, f64) -> PyResult<()> + Sync);

struct Signals<'a> {
    tick: Tick<'a>,
    /// Python runs signal handlers on its main thread alone, so workers do not look.
    caller: ThreadId,
    started: Instant,
    last_look_ms: AtomicU64,
    /// The bits of an `f64`.
    share_done: AtomicU64,
    raised: OnceLock<PyErr>,
}

impl Interrupt for Signals<'_> {
    fn check(&self) -> Result<(), Interrupted> {
        if self.raised.get().is_none() && thread::current().id() == self.caller {
            let now = self.started.elapsed().as_millis() as u64;
            if now >= self.last_look_ms.load(Ordering::Relaxed) + PERIOD_MS {
                self.last_look_ms.store(now, Ordering::Relaxed);
                let share = f64::from_bits(self.share_done.load(Ordering::Relaxed));
                // A daemon thread may outlive the interpreter.
                if let Some(Err(error)) = Python::try_attach(|py| {
                    py.check_signals().and_then(|()| (self.tick)(py, share))
                }) {
                    let _ = self.raised.set(error);
                }
            }
        }
        self.raised.get().map_or(Ok(()), |_| Err(Interrupted))
    }

    fn report(&self, share: f64) {
        // A solver may lose ground for a while, which a progress bar should not show.
        if share >= 0.0 {
            self.share_done.fetch_max(share.abs().to_bits(), Ordering::Relaxed);
        }
    }
}

/// Runs `work` without the GIL. Whatever a signal handler raises meanwhile stops it and is raised.
pub fn interruptible<T: Send, E: Send + Into<PyErr>>(
    py: Python<'_>,
    work: impl FnOnce(&dyn Interrupt) -> Result<T, E> + Send,
) -> PyResult<T> {
    interruptible_with(py, &|_, _| Ok(()), work)
}

/// As [`interruptible`], and calls `tick` about twenty times a second.
pub fn interruptible_with<T: Send, E: Send + Into<PyErr>>(
    py: Python<'_>,
    tick: Tick<'_>,
    work: impl FnOnce(&dyn Interrupt) -> Result<T, E> + Send,
) -> PyResult<T> {
    let (mut work, mut result) = (Some(work), None);
    watching(py, tick, &mut |interrupt| result = work.take().map(|work| work(interrupt)))?;
    result.expect("the work has been run").map_err(Into::into)
}

/// It is not generic, since a copy for each kind of work would take long to compile.
#[inline(never)]
fn watching(
    py: Python<'_>,
    tick: Tick<'_>,
    work: &mut (dyn FnMut(&dyn Interrupt) + Send),
) -> PyResult<()> {
    let signals = Signals {
        tick,
        caller: thread::current().id(),
        started: Instant::now(),
        last_look_ms: AtomicU64::new(0),
        share_done: AtomicU64::new(0),
        raised: OnceLock::new(),
    };
    py.detach(|| work(&signals));
    signals.raised.into_inner().map_or(Ok(()), Err)
}
