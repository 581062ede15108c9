//! Faults that programs of this family are known for.

use serde_json::json;

use super::*;

#[test]
fn lines_are_found_at_every_edge() {
    assert_eq!(json("show connect4 7171717")["winning_lines"], json!([[[7, 1], [7, 2], [7, 3], [7, 4]]]));
    for moves in ["1,1 3,2 2,1 4,2 3,1", "5,4 1,1 4,4 2,1 3,4", "1,4 3,2 1,3 4,2 1,2", "5,1 1,1 5,2 2,1 5,3"]
    {
        assert_eq!(json(&format!("show 5x4,k=3 {moves}"))["winner"], 1, "{moves}");
    }
}

#[test]
fn neighbours_in_a_flat_array_are_no_line() {
    assert_eq!(json("show connect4 6172142")["status"], "playing");
}

#[test]
fn five_in_a_row_is_one_win_and_none_with_exact() {
    assert_eq!(
        json("show connect4 112244553")["winning_lines"],
        json!([[[1, 1], [2, 1], [3, 1], [4, 1], [5, 1]]])
    );
    assert!(run("show connect4 112244553").out.contains("[X][X][X][X][X]"));
    assert_eq!(json("show connect4,exact 112244553")["status"], "playing");
}

#[test]
fn a_full_board_is_a_draw_with_no_further_prompt() {
    let moves: String =
        "547125662261271266215743771576315353334444".chars().flat_map(|digit| [digit, '\n']).collect();
    let run = run_with("play --seat human --seat human", moves + "1\n");
    assert_eq!((run.code, run.last_line(), run.out.matches("your move").count()), (0, "Draw", 42));
}

#[test]
fn a_line_made_by_the_last_stone_wins() {
    let shown = json("show tictactoe 1,1 2,1 2,2 3,1 1,3 1,2 2,3 3,2 3,3");
    assert_eq!(
        [&shown["status"], &shown["winner"], &shown["to_move"]],
        [&json!("won"), &json!(1), &json!(null)]
    );
    assert_eq!(shown["winning_lines"].as_array().unwrap().len(), 2);
}

#[test]
fn the_last_cell_of_an_odd_board_is_played() {
    let run = run("play 5,k=3 1 2 3 4 --seat random --seat random");
    assert!(run.out.contains("Move 5: Player 1 (X) plays 5") && run.last_line() == "Draw", "{}", run.out);
}

#[test]
fn players_1_and_11_are_different() {
    let game = "20,k=2,players=11 1 4 6 8 10 12 14 16 18 20 2";
    assert_eq!(json(&format!("show {game}"))["status"], "playing");
    assert!(run(&format!("show {game}")).out.starts_with(" X (E)"));
}

#[test]
fn each_line_of_the_cube_wins_at_each_of_its_cells() {
    let cells: Vec<[i32; 3]> =
        (0..64).map(|index| [index % 4 + 1, index / 4 % 4 + 1, index / 16 + 1]).collect();
    let steps = (14..27).map(|index| [index % 3 - 1, index / 3 % 3 - 1, index / 9 - 1]);
    let lines = steps.flat_map(|step: [i32; 3]| {
        cells
            .iter()
            .map(move |start| [0, 1, 2, 3].map(|at| [0, 1, 2].map(|axis| start[axis] + at * step[axis])))
    });
    let mut file = String::new();
    for mut line in lines.filter(|line| cells.contains(&line[3])) {
        for _ in 0..4 {
            line.rotate_left(1);
            let others = cells.iter().filter(|cell| !line.contains(cell));
            let moves = line.iter().zip(others).flat_map(|(own, other)| [own, other]).take(7);
            file.extend(moves.map(|[x, y, z]| format!("{x},{y},{z} ")).chain(["\n".to_owned()]));
        }
    }
    let answers = run_with("show qubic --json --file -", file).objects();
    assert_eq!(answers.iter().filter(|answer| answer["winner"] == 1).count(), 76 * 4);
}

#[test]
fn a_finished_position_has_a_value() {
    assert!(run("solve connect4 1212121").out.starts_with("Player 1 wins"));
    let solved = json("solve connect4 1212121");
    assert_eq!(
        [&solved["outcome"], &solved["score"], &solved["plies"]],
        [&json!("loss"), &json!(-18), &json!(0)]
    );
}

#[test]
fn scores_are_right_where_the_padded_board_passes_64_bits() {
    // An open two on the last columns' floor wins on the seventh move.
    for (game, moves, cells) in [("7x8", "5544", 56), ("8x8", "6655", 64), ("9x7", "7766", 63)] {
        let solved = json(&format!("solve {game},gravity {moves} --threads 1 --memory 4"));
        assert_eq!([&solved["score"], &solved["plies"]], [(cells - 7) / 2 + 1, 3], "{game}");
    }
}
