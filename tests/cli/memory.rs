//! Machines that have little memory, or do not say how much.

use std::path::Path;
use std::process::Command;

use crate::{Run, finish, in_english};

/// Runs the binary after some shell commands, under a launcher such as `unshare`.
fn run_after(folder: &Path, launcher: &[&str], setup: &str, arguments: &str) -> Run {
    let mut shell = in_english(Command::new("env"));
    let line = format!("{setup} && exec \"$0\" {arguments}");
    shell.args(launcher).args(["sh", "-c", &line, env!("CARGO_BIN_EXE_nmoku")]).current_dir(folder);
    finish(shell, "")
}

#[test]
fn a_checkpoint_resumes_with_more_memory_or_with_less() {
    for limits in [["ulimit -v 300000", "true"], ["true", "ulimit -v 300000"]] {
        let folder = tempfile::tempdir().unwrap();
        for setup in limits {
            let solve = "solve 8x8,gravity --time 0.2 --threads 1 --checkpoint saved --json";
            let run = run_after(folder.path(), &[], setup, solve);
            assert_eq!((run.code, &*run.err), (0, ""), "{limits:?}");
            assert_eq!(run.objects()[0]["outcome"], "unknown");
        }
    }
}

#[test]
fn the_largest_board_gets_an_answer_or_a_clear_error() {
    let analyze = |kib| {
        run_after(Path::new("."), &[], &format!("ulimit -v {kib}"), "analyze 1024x1024 --time 1 --threads 1")
    };
    // The limit counts the program too, which grows with its weights.
    let program = std::fs::metadata(env!("CARGO_BIN_EXE_nmoku")).unwrap().len() >> 10;
    assert_eq!(analyze(310_000 + program).code, 0);
    for run in [256_000, 100_000].map(analyze) {
        let is_clear = run.code == 1 && run.err.starts_with("error: there is not enough memory");
        assert!(is_clear || run.code == 0 && run.out.lines().count() > 20, "{}: {}", run.code, run.err);
    }
}

/// The size of the table that a solve chooses after these mounts, unless this user may not mount anything.
fn memory_limit_with(mounts: &str) -> Option<u64> {
    let folder = tempfile::tempdir().unwrap();
    let launcher = ["unshare", "--map-root-user", "--mount"];
    if run_after(folder.path(), &launcher, mounts, "--version").code != 0 {
        eprintln!("skipped: no mount namespace for `{mounts}`");
        return None;
    }
    let run = run_after(folder.path(), &launcher, mounts, "solve 8x8,gravity --time 0.05 --checkpoint saved");
    assert_eq!(run.code, 0, "{}", run.err);
    // The header is JSON, after the magic word, the version and its own length.
    let saved = std::fs::read(folder.path().join("saved")).unwrap();
    let header = &saved[saved.windows(2).position(|pair| pair == b"{\"").unwrap()..];
    let header: serde_json::Value = serde_json::Deserializer::from_slice(header).into_iter().next()?.unwrap();
    Some(header["memory_limit"].as_u64().unwrap())
}

#[test]
fn a_machine_that_hides_its_memory_is_taken_to_have_a_gibibyte() {
    if let Some(limit) = memory_limit_with("mount -t tmpfs none /proc") {
        assert_eq!(limit, (1 << 30) / 4);
    }
}

#[test]
fn the_limit_of_an_outer_control_group_is_obeyed() {
    let mounts = "mkdir -p outer/inner && for group in . outer outer/inner; do echo max >$group/memory.max; \
        echo 0 >$group/memory.current; echo anon 0 >$group/memory.stat; done && echo 209715200 >outer/memory.max \
        && echo 0::/outer/inner >member && mount --bind member /proc/$$/cgroup \
        && echo 1 0 0:1 / $PWD rw - cgroup2 cgroup2 rw >mounts && mount --bind mounts /proc/$$/mountinfo";
    if let Some(limit) = memory_limit_with(mounts) {
        assert_eq!(limit, (200 << 20) / 4);
    }
}
