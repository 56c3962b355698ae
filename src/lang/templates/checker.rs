//! Exits with 0 if the output is right, or 1 and a reason. Usage: checker INPUT OUTPUT ANSWER

fn tokens(argument: usize) -> Vec<String> {
    let bytes = std::fs::read(std::env::args().nth(argument).unwrap()).unwrap();
    String::from_utf8_lossy(&bytes)
        .split_whitespace()
        .map(String::from)
        .collect()
}

fn main() {
    let (_given, mut printed, mut answer) = (tokens(1), tokens(2), tokens(3));

    // Replace this with the problem's own rule. As it is, any order of the answer's tokens passes.
    printed.sort();
    answer.sort();
    if printed != answer {
        eprintln!("these are not the answer's tokens");
        std::process::exit(1);
    }
}
