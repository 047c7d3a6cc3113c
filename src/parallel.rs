//! Shares a queue of jobs among threads that live for one call.
//!
//! A global pool would hang in a forked child, whose copy of it has no threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use crate::interrupt::Interrupt;
use crate::memory::has_room;

/// A thread that starts in a full memory ends the process, so one starts only with this to spare.
/// It is more than malloc ever keeps for itself, which would say nothing of the room for a stack.
const HEADROOM: usize = 40 << 20;

/// Runs `work` on up to `threads` threads, this one among them, and gathers what each returns.
///
/// Each is handed an iterator that takes the next job that no other thread has taken.
pub fn share<Job, Output: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: usize,
    interrupt: &dyn Interrupt,
    work: impl Fn(&mut dyn Iterator<Item = Job>) -> Output + Sync,
) -> Vec<Output> {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(threads));
    let (queue, outputs) = (Mutex::new(jobs), Mutex::new(Vec::with_capacity(threads)));
    on_threads(threads, interrupt, &|| {
        let output = work(&mut std::iter::from_fn(|| queue.lock().ok()?.next()));
        outputs.lock().unwrap_or_else(PoisonError::into_inner).push(output);
    });
    outputs.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// It is not generic, since a copy for each kind of job would take long to compile.
#[inline(never)]
fn on_threads(threads: usize, interrupt: &dyn Interrupt, work: &(dyn Fn() + Sync)) {
    // Threads start one by one and then wait here, so nothing takes the headroom of one starting.
    let gate = &RwLock::new(());
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last thread has dropped its end.
        let (running, finished) = mpsc::channel::<()>();
        let closed = gate.write();
        for _ in (1..threads).take_while(|_| has_room(HEADROOM)) {
            let (running, (started, has_started)) = (running.clone(), mpsc::sync_channel(1));
            // If the system has no thread to give, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                let _ = started.send(());
                drop(gate.read());
                work();
            });
            let _ = has_started.recv();
        }
        drop((closed, running));
        work();
        // Only the calling thread can notice Ctrl-C; the workers then learn of it.
        while finished.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
            let _ = interrupt.check();
        }
    });
}
