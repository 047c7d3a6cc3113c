//! Shares a queue of jobs among threads that live for one call.
//!
//! A global pool would hang in a forked child, whose copy of it has no threads.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, RwLock};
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
    let queue = Mutex::new(jobs);
    let work = || work(&mut std::iter::from_fn(|| queue.lock().ok()?.next()));
    // Threads start one by one and then wait here, so nothing takes the headroom of one starting.
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        let closed = gate.write();
        for _ in (1..threads).take_while(|_| has_room(HEADROOM)) {
            let (sender, work, gate) = (sender.clone(), &work, &gate);
            let (started, has_started) = mpsc::sync_channel(1);
            // If the system has no thread to give, the others take its share.
            let _ = thread::Builder::new().spawn_scoped(scope, move || {
                let _ = started.send(());
                drop(gate.read());
                sender.send(work()).is_ok()
            });
            let _ = has_started.recv();
        }
        drop(closed);
        drop(sender);
        let mut outputs = vec![work()];
        loop {
            match finished.recv_timeout(Duration::from_millis(20)) {
                Ok(output) => outputs.push(output),
                // Only the calling thread can notice Ctrl-C; the workers then learn of it.
                Err(RecvTimeoutError::Timeout) => drop(interrupt.check()),
                Err(RecvTimeoutError::Disconnected) => return outputs,
            }
        }
    })
}
