//! A thread that always takes the latest job and forgets the others.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

#[derive(Debug)]
pub(crate) struct Worker<Job, Outcome> {
    jobs: Sender<(u64, Job)>,
    outcomes: Receiver<(u64, Outcome)>,
    thread: Option<JoinHandle<()>>,
    sent: u64,
    done: u64,
}

impl<Job: Send + 'static, Outcome: Send + 'static> Worker<Job, Outcome> {
    pub(crate) fn new(mut work: impl FnMut(Job) -> Outcome + Send + 'static) -> Self {
        let ((jobs, inbox), (outbox, outcomes)) = (channel::<(u64, Job)>(), channel());
        let thread = thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                let (number, job) = inbox.try_iter().last().unwrap_or(first);
                _ = outbox.send((number, work(job)));
            }
        });
        Self { jobs, outcomes, thread: Some(thread), sent: 0, done: 0 }
    }

    pub(crate) fn send(&mut self, job: Job) {
        self.sent += 1;
        if self.jobs.send((self.sent, job)).is_err() {
            self.done = self.sent;
        }
    }

    /// Waits until the thread has done its last job and let go of all that it holds.
    pub(crate) fn finish(&mut self) {
        self.jobs = channel().0;
        _ = self.thread.take().map(JoinHandle::join);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.done < self.sent
    }

    /// The next outcome, if there is one. With `wait`, there is unless the worker is idle.
    pub(crate) fn take(&mut self, wait: bool) -> Option<Outcome> {
        let next = if wait && self.is_busy() { self.outcomes.recv().ok() } else { self.outcomes.try_recv().ok() };
        let (number, outcome) = next?;
        self.done = number;
        Some(outcome)
    }
}
