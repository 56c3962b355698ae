//! Talks to the solution. Exits with 0 to accept, or 1 and a reason. Usage: interactor INPUT
//!
//! Replace this game with the problem's own. The input is a secret number. To "? x" the reply says
//! whether the secret is "<", ">" or "=" x, and "! x" names it.

fn reject(reason: &str) -> ! {
    eprintln!("{reason}");
    std::process::exit(1)
}

fn main() {
    let input = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    let secret: i64 = input.split_whitespace().next().unwrap().parse().unwrap();

    let mut lines = std::io::stdin().lines().map_while(Result::ok);
    for _ in 0..40 {
        let said = lines.next().unwrap_or_default();
        let query = said
            .trim()
            .split_once(' ')
            .map(|(kind, guess)| (kind, guess.parse::<i64>()));
        match query {
            Some(("?", Ok(guess))) if secret < guess => println!("<"),
            Some(("?", Ok(guess))) => println!("{}", if secret > guess { ">" } else { "=" }),
            Some(("!", Ok(guess))) if guess == secret => return,
            Some((_, Ok(_))) => reject(&format!("the secret was {secret}")),
            _ => reject(&format!("expected a query, got {said:?}")),
        }
    }
    reject("too many queries")
}
