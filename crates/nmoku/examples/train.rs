//! Makes the weights of the engine and the solver. `docs/engine.md` and `docs/solver.md` say how.

#[cfg(feature = "training")]
use nmoku::training::run;

#[cfg(not(feature = "training"))]
fn run(_arguments: &[&str]) -> Result<(), &'static str> {
    Err("build this with `--features training`")
}

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            std::process::ExitCode::FAILURE
        }
    }
}
