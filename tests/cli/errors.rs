//! Refusals, exit codes and interruptions.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::*;

#[test]
fn bad_input_exits_2_and_names_the_cause() {
    for (arguments, cause) in [
        ("show", "name a GAME"),
        ("show chess", "'chess'"),
        ("show connect4 4444444", "move 7: column 4 is full"),
        ("show connect4 -1", "'-1'"),
        ("show score4 1,2,3", "3 coordinates"),
        ("show tictactoe board:xxx/.../...", "counts"),
        ("info 2^13", "the limit is 12"),
        ("info 1025x1024", "1,048,576"),
        ("info line,players=17", "16"),
        ("solve connect4 --file missing.txt", "missing.txt"),
        ("solve connect4 --file .", "cannot read"),
        ("solve --load missing.json", "missing.json"),
        ("solve connect4 44 --load a.json", "cannot be used with"),
        ("solve connect4 44 --file -", "cannot be used with"),
        ("solve line --time -1", "seconds"),
        ("solve line --time nan", "seconds"),
        ("solve line --threads 0", "--threads"),
        ("solve line --memory 0", "--memory"),
        ("simulate line --games 0", "--games"),
        ("perft connect4", "DEPTH"),
        ("perft connect4 -1", "DEPTH"),
        ("play --seat level9", "'level9'"),
        ("play --seat human --seat human --seat human", "2 players"),
        ("info line --lang fr", "en and ja"),
    ] {
        let run = run(arguments);
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(cause), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_failed_position_is_json_too() {
    let run = run("solve connect4 48 --json");
    assert!(run.code == 2 && run.objects()[0]["error"].as_str().unwrap().starts_with("move 2"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for arguments in ["show gomoku --file -", "play gomoku"] {
        let piped = Stdio::piped;
        let mut child = command(arguments).stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
        drop(child.stdout.take());
        // The child may have gone already.
        let _ = child.stdin.take().unwrap().write_all(b"h8\n");
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_exits_130_while_waiting_for_input() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, line, last_words) in [
        ("solve connect4 --memory 4 --file -", "121212", "121212 18"),
        ("play line --seat human --seat human --save a.json", "5", "Player 2 (O), your move:"),
    ] {
        let mut child = command(arguments)
            .current_dir(&folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut input = child.stdin.take().unwrap();
        writeln!(input, "{line}").unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == last_words));
        signal("INT", child.id());
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
    assert_eq!(run_in(folder.path(), "show --load a.json --json", "").objects()[0]["position"], "5");
}

#[test]
fn a_file_that_cannot_be_written_exits_1() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in [
        "solve tictactoe --checkpoint",
        "match line --seat random --seat random --out",
        "match line --seat random --seat random --log",
        "book 4x4,gravity --out",
        "play --save",
    ] {
        let run = run_in(folder.path(), &format!("{arguments} missing/file"), "");
        assert!(run.code == 1 && run.err.contains("missing/file"), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_save_removes_drafts_whose_writer_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    let [abandoned, in_use, other] =
        [".nmoku-aaaaaa.draft", ".nmoku-bbbbbb.draft", ".nmoku-config"].map(|name| {
            std::fs::write(folder.path().join(name), "half").unwrap();
            folder.path().join(name)
        });
    let writer = std::fs::File::open(&in_use).unwrap();
    writer.lock().unwrap();
    assert_eq!(run_in(folder.path(), "solve tictactoe --checkpoint saved", "").code, 0);
    assert_eq!([abandoned, in_use, other].map(|path| path.exists()), [false, true, true]);
}

#[test]
fn a_book_in_use_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let first = std::fs::File::create(folder.path().join("book")).unwrap();
    first.lock().unwrap();
    let book = || run_in(folder.path(), "book 4x4,gravity --plies 1 --out book", "");
    let second = book();
    assert!(second.code == 2 && second.err.contains("in use") && first.metadata().unwrap().len() == 0);
    first.unlock().unwrap();
    assert_eq!(book().code, 0);
}
