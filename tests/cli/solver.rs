//! `bench`, `book`, and solves that outlive their process.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::{command, json, run_in};

/// A change to any exact search changes this. Give the new count and the reason in the commit.
const BENCH_NODES: u64 = 237_195;

#[test]
fn bench_counts_the_same_nodes_everywhere() {
    assert_eq!(json("bench")["nodes"], BENCH_NODES);
}

#[test]
fn a_book_has_each_opening_once_with_its_score_and_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let write = |options: &str| {
        let run =
            run_in(folder.path(), &format!("book 4x4,k=3,gravity --out book.txt --threads 1 {options}"), "");
        assert_eq!(run.code, 0, "{}", run.err);
        fs::read_to_string(folder.path().join("book.txt")).unwrap()
    };
    let scores = |book: &str| -> Vec<String> {
        book.lines().skip(1).map(|line| line.rsplit_once(' ').unwrap().0.to_owned()).collect()
    };
    let whole = write("--plies 2");
    assert_eq!(scores(&whole).len(), 1 + 2 + 8);

    fs::write(folder.path().join("book.txt"), &whole[..whole.len() - 25]).unwrap();
    assert_eq!(scores(&write("--plies 2")), scores(&whole));

    let deeper = scores(&write("--plies 2 --costly 20"));
    assert!(deeper.len() > 11);
    let check = run_in(folder.path(), "solve 4x4,k=3,gravity --scored --file -", &deeper.join("\n"));
    assert_eq!((check.code, check.out.lines().count()), (0, deeper.len()), "{}", check.err);
}

#[test]
fn a_book_never_overwrites_another_file() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["my notes", "# nmoku book 1 7x6,k=4,gravity\n", "# nmoku book 1 4x4,k=4,gravity\n19 0 0\n"] {
        fs::write(folder.path().join("file"), text).unwrap();
        let run = run_in(folder.path(), "book 4x4,gravity --out file", "");
        assert_eq!(run.code, 2);
        assert!(run.err.contains("is not from a book for 4x4,k=4,gravity"), "{}", run.err);
        assert_eq!(fs::read_to_string(folder.path().join("file")).unwrap(), text);
    }
}

#[test]
fn a_killed_solve_leaves_its_bounds_in_the_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let solve = "solve 9x7,gravity --checkpoint saved --memory 4 --threads 1 --json";
    let mut child = command(solve).current_dir(&folder).stdout(Stdio::null()).spawn().unwrap();
    let bounds = |name: &str| {
        let run = run_in(folder.path(), &format!("{} --time 0", solve.replace("saved", name)), "");
        assert_eq!(run.code, 0, "{}", run.err);
        run.objects()[0]["bounds"].clone()
    };
    let unsearched = bounds("other");
    while fs::copy(folder.path().join("saved"), folder.path().join("copy")).is_err()
        || bounds("copy") == unsearched
    {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(200));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_ne!(bounds("saved"), unsearched);

    let refused = run_in(folder.path(), "solve connect4 --checkpoint saved", "");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("saved: the checkpoint is for the game 9x7,k=4,gravity"), "{}", refused.err);
}
