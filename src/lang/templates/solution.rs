use std::io::{self, BufRead, BufWriter, Write};
use std::str::FromStr;

fn solve(input: &mut Tokens, out: &mut impl Write) -> io::Result<()> {
    let n: usize = input.read();
    writeln!(out, "{n}")
}

fn main() -> io::Result<()> {
    let mut input = Tokens {
        stdin: io::stdin().lock(),
        line: String::new(),
        at: 0,
    };
    let mut out = BufWriter::new(io::stdout().lock());
    solve(&mut input, &mut out)?;
    out.flush()
}

/// Reads a line at a time, so it suits interactive problems too.
struct Tokens {
    stdin: io::StdinLock<'static>,
    line: String,
    at: usize,
}

impl Tokens {
    #[track_caller]
    fn read<T: FromStr>(&mut self) -> T {
        loop {
            let rest = self.line[self.at..].trim_start();
            if let Some(token) = rest.split_ascii_whitespace().next() {
                self.at = self.line.len() - rest.len() + token.len();
                let Ok(value) = token.parse() else {
                    panic!("cannot parse {token:?}")
                };
                return value;
            }
            self.line.clear();
            self.at = 0;
            assert!(
                self.stdin.read_line(&mut self.line).unwrap_or(0) > 0,
                "the input has ended"
            );
        }
    }
}
