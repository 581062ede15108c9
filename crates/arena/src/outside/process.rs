//! A child process that can neither block us nor outlive us.
//!
//! Each pipe has a thread, so no read or write waits on the engine. The child leads a process group (a job on
//! Windows), so killing it also kills what a wrapper script started.

use std::io::{self, BufReader, Write};
use std::mem::ManuallyDrop;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use nmoku::Cancel;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::forfeit::{Forfeit, Halt};
use super::log::Log;
use crate::lines::read_line;

const LONGEST_LINE: usize = 1 << 16;
/// More output than this before one answer is a flood.
const MOST_BYTES: usize = 8 << 20;
const MOST_LINES: usize = 100_000;
/// How often a wait looks at the cancel handle.
const POLL: Duration = Duration::from_millis(20);
/// How long an engine that is ending gets before it is killed.
const GRACE: Duration = Duration::from_millis(300);

type Child = Mutex<Option<Box<dyn ChildWrapper>>>;

static CHILDREN: Mutex<Vec<Weak<Child>>> = Mutex::new(Vec::new());

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill(child: &mut Option<Box<dyn ChildWrapper>>) {
    if let Some(mut child) = child.take() {
        // It fails only if every process of the group has already gone.
        let _ = child.start_kill();
        let _ = child.wait();
    }
}

/// Kills every engine that this program started, for an exit that runs no destructors.
///
/// The locks are never given back. So until the exit, no game can take a kill for a crash, or start another engine.
pub fn kill_all() {
    let children = ManuallyDrop::new(lock(&CHILDREN));
    for child in children.iter().filter_map(Weak::upgrade) {
        kill(&mut ManuallyDrop::new(lock(&child)));
    }
}

pub(super) struct Process {
    child: Arc<Child>,
    input: Option<Sender<String>>,
    /// Each line with the time of its arrival, so that our own delays never count against the engine.
    output: Receiver<(String, Instant)>,
    last_error: Receiver<String>,
    /// The line that asks the engine to end.
    pub farewell: &'static str,
    pub line_end: &'static str,
    /// Nothing is sent before this.
    listens_from: Instant,
}

impl Process {
    pub fn spawn(words: &[String], log: Option<Log>) -> io::Result<Self> {
        let mut command = CommandWrap::with_new(&words[0], |command| {
            command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut children = lock(&CHILDREN);
        let mut child = command.spawn()?;
        let (id, pipes) = (child.id(), (child.stdin().take(), child.stdout().take(), child.stderr().take()));
        let child = Arc::new(Mutex::new(Some(child)));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);
        let note = move |direction, text: &str| log.iter().for_each(|log| log.write(id, direction, text));
        note('=', &words.join(" "));

        let (input, to_write) = mpsc::channel::<String>();
        let (heard, output) = mpsc::sync_channel(256);
        let (complained, last_error) = mpsc::channel();
        let process = Self::new(child, Some(input), output, last_error);
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (note_output, note_error) = (note.clone(), note.clone());
        thread::Builder::new().spawn(move || {
            to_write.into_iter().try_for_each(|line| {
                note('>', line.trim_end());
                stdin.write_all(line.as_bytes())
            })
        })?;
        thread::Builder::new().spawn(move || {
            lines(stdout).try_for_each(|line| {
                note_output('<', &line);
                heard.send((line, Instant::now()))
            })
        })?;
        thread::Builder::new().spawn(move || {
            lines(stderr).inspect(|line| note_error('!', line)).last().map(|line| complained.send(line))
        })?;
        Ok(process)
    }

    /// An engine that has already said all this, and hears nothing.
    #[cfg(feature = "fuzzing")]
    pub fn recorded(said: &[u8]) -> Self {
        let (heard, output) = mpsc::channel();
        let _ = lines(said).try_for_each(|line| heard.send((line, Instant::now())));
        Self::new(Arc::default(), None, output, mpsc::channel().1)
    }

    fn new(
        child: Arc<Child>,
        input: Option<Sender<String>>,
        output: Receiver<(String, Instant)>,
        last_error: Receiver<String>,
    ) -> Self {
        Self { child, input, output, last_error, farewell: "", line_end: "\n", listens_from: Instant::now() }
    }

    /// Queues a line. If the engine has gone, the next wait says so.
    pub fn send(&self, line: impl Into<String>) {
        if let Some(input) = &self.input {
            self.wait_until_listening();
            let _ = input.send(line.into() + self.line_end);
        }
    }

    /// Holds back whatever is sent in the next moments.
    pub fn pause(&mut self, length: Duration) {
        self.listens_from = Instant::now() + length;
    }

    pub fn wait_until_listening(&self) {
        thread::sleep(self.listens_from.saturating_duration_since(Instant::now()));
    }

    /// Reads lines until one is an answer.
    pub fn wait_for<T>(
        &mut self,
        limit: Duration,
        cancel: &Cancel,
        mut answer: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Halt> {
        let started = Instant::now();
        let (mut bytes, mut lines) = (0, 0);
        loop {
            let received = self.output.recv_timeout(POLL);
            if cancel.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            match received {
                Ok((line, arrived)) if arrived.duration_since(started) <= limit => {
                    if let Some(found) = answer(&line) {
                        return Ok(found);
                    }
                    (bytes, lines) = (bytes + line.len(), lines + 1);
                    if bytes > MOST_BYTES || lines > MOST_LINES {
                        return Err(Forfeit::Flood.into());
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.crash().into()),
                Err(RecvTimeoutError::Timeout) if started.elapsed() <= limit => {}
                // Its own children may be holding the pipe open.
                _ if self.exit_status().is_some() => return Err(self.crash().into()),
                _ => return Err(Forfeit::Time(limit).into()),
            }
        }
    }

    pub fn kill(&self) {
        kill(&mut lock(&self.child));
    }

    fn crash(&mut self) -> Forfeit {
        let status = self.await_exit();
        self.kill();
        let parts = status.into_iter().chain(self.last_error.recv_timeout(GRACE).ok());
        let text = parts.collect::<Vec<_>>().join("; ");
        Forfeit::Crash(if text.is_empty() { "EOF".to_owned() } else { text })
    }

    fn exit_status(&self) -> Option<String> {
        Some(lock(&self.child).as_mut()?.try_wait().ok()??.to_string())
    }

    fn await_exit(&self) -> Option<String> {
        let started = Instant::now();
        while self.exit_status().is_none() && lock(&self.child).is_some() && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(2));
        }
        self.exit_status()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(self.farewell);
        self.input = None;
        self.await_exit();
        self.kill();
    }
}

fn lines(pipe: impl io::Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(pipe);
    std::iter::from_fn(move || read_line(&mut reader, LONGEST_LINE))
}
