//! Mock engines. A seat's command runs this test program again, with the mock's habit as a further argument.

use std::time::{Duration, Instant};

use nmoku::{Position, Rules};

const MARK: &str = "habit=";

fn arguments(habit: &str) -> [String; 6] {
    ["--exact", "mocks::engine", "--ignored", "--nocapture", "--quiet", &format!("{MARK}{habit}")]
        .map(String::from)
}

pub fn seat(protocol: &str, habit: &str) -> String {
    format!("{protocol}:'{}' {}", std::env::current_exe().unwrap().display(), arguments(habit).join(" "))
}

#[test]
#[ignore = "the other tests run this as an engine"]
fn engine() {
    let Some(habit) = std::env::args().find_map(|word| word.strip_prefix(MARK).map(String::from)) else {
        return;
    };
    match habit.as_str() {
        "example" => crate::bot::main().unwrap(),
        "stillborn" => eprintln!("weights.bin is missing"),
        "sleeper" => hang(),
        "deaf" => deaf(),
        habit if let Some(answers) = habit.strip_prefix("says-") => recite(answers),
        habit => converse(habit),
    }
    std::process::exit(0);
}

fn hang() -> ! {
    std::thread::sleep(Duration::from_secs(900));
    std::process::exit(0)
}

/// A Gomocup engine that needs CRLF, and refuses whatever arrives within 3 ms of the moment it prints a move.
fn deaf() {
    let (mut moved, mut taken, mut line) = (None::<Instant>, Vec::new(), String::new());
    while std::io::stdin().read_line(&mut line).unwrap() > 0 {
        if !line.ends_with("\r\n") || moved.take().is_some_and(|at| at.elapsed() < Duration::from_millis(3)) {
            println!("ERROR Unknown command");
        }
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["START", _] => {
                taken.clear();
                println!("OK");
            }
            ["BEGIN" | "DONE" | "TURN", ref point @ ..] => {
                taken.extend(point.iter().map(|point| point.to_string()));
                let mut points = (0..).map(|index| format!("{},{}", index % 15, index / 15));
                taken.push(points.find(|point| !taken.contains(point)).unwrap());
                moved = Some(Instant::now());
                println!("{}", taken[taken.len() - 1]);
            }
            [stone] => taken.extend(stone.rsplit_once(',').map(|(point, _)| point.to_owned())),
            _ => {}
        }
        line.clear();
    }
}

/// A Gomocup engine with fixed answers, separated by slashes and with `_` for a space. `owners/` mimics Rapfi.
fn recite(answers: &str) {
    let wants_owners = answers.starts_with("owners/");
    let mut answers = answers.trim_start_matches("owners/").split('/');
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.split(' ').next().unwrap() {
            "START" => println!("OK"),
            point if wants_owners && point.matches(',').count() == 1 => println!("ERROR no owner"),
            "DONE" => println!("{}", answers.next().unwrap().replace('_', " ")),
            _ => {}
        }
    }
}

/// Misbehaves, or returns a wrong answer to give in place of a move.
fn misbehave(habit: &str) -> Option<&'static str> {
    match habit {
        "crash" => {
            eprintln!("out of cheese");
            std::process::exit(3)
        }
        "hang" => hang(),
        "breed" => {
            let child = std::process::Command::new(std::env::current_exe().unwrap())
                .args(arguments("sleeper"))
                .spawn();
            eprintln!("child {}", child.unwrap().id());
            hang()
        }
        "flood" => loop {
            println!("MESSAGE {}", "z".repeat(1000));
        },
        "flood-one-line" => loop {
            print!("{}", "z".repeat(100_000));
        },
        "slow" => {
            std::thread::sleep(Duration::from_millis(30));
            None
        }
        "illegal" => Some("99,99"),
        "error" => Some("ERROR no idea"),
        _ => None,
    }
}

/// Speaks either protocol, playing the first free move. It never answers `ABOUT`.
fn converse(habit: &str) {
    let mut position = Position::new(&"connect4".parse().unwrap());
    let (mut size, mut taken, mut games) = (0, Vec::new(), 0);
    for line in std::io::stdin().lines().map(Result::unwrap) {
        let words: Vec<&str> = line.split_whitespace().collect();
        games += usize::from(matches!(words[0], "uginewgame" | "START"));
        // The manager announces one game to check that the engine starts, so the first real game is the second.
        let habit = match habit {
            "one-game" if games > 2 => std::process::exit(0),
            "breed-later" if games > 3 => "breed",
            habit => habit,
        };
        match words[..] {
            ["ugi"] => {
                print!("id name mock\r\noption name Threads type spin default 4 min 1 max 8\r\nugiok\r\n")
            }
            ["isready"] => println!("readyok"),
            ["setoption", "name", "Game", "value", game] => {
                position = Position::new(&game.parse::<Rules>().unwrap())
            }
            ["position", _, ref rest @ ..] => {
                position = Position::parse(position.rules(), &rest.join(" ").replace("moves", "")).unwrap();
            }
            ["go", ..] => {
                let first = position.rules().format_move(position.legal_moves().next().unwrap());
                println!("info depth 1\nnonsense\nbestmove {}", misbehave(habit).unwrap_or(&first));
            }
            ["START", side] => {
                (size, taken) = (side.parse().unwrap(), Vec::new());
                print!("MESSAGE hello\r\nOK\r\n");
            }
            ["BEGIN" | "DONE"] | ["TURN", _] => {
                taken.extend(words.get(1).map(|point| point.to_string()));
                let mut points = (0..).map(|index| format!("{},{}", index % size, index / size));
                let first = points.find(|point| !taken.contains(point)).unwrap();
                let prefix = if habit == "suggest" { "SUGGEST " } else { "" };
                print!("DEBUG 1,1\r\nmessage 2,2\r\n\r\n{prefix}{}\r\n", misbehave(habit).unwrap_or(&first));
                taken.push(first);
            }
            ["PLAY", point] => println!("{point}"),
            ["quit" | "END"] => return,
            [stone] => taken.extend(stone.rsplit_once(',').map(|(point, _)| point.to_owned())),
            _ => {}
        }
    }
}
