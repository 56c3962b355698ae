//! Writes the small Rust programs that the tests judge.

/// Returns a Rust program whose `main` is `body`, which starts on line 2 and may call the
/// `HELPERS`.
pub fn rust(body: &str) -> String {
    format!(
        "use std::io::{{BufRead, Read, Write}}; use std::time::{{Duration, Instant}}; fn main() {{\n{body}\n}}\n{HELPERS}"
    )
}

/// These functions read input and misbehave. `spin` and `nap` end by themselves after 40 seconds,
/// in case the judge fails to end them.
const HELPERS: &str = r#"
fn input() -> String { std::io::read_to_string(std::io::stdin()).unwrap() }
fn numbers() -> Vec<i64> { input().split_whitespace().map(|word| word.parse().unwrap()).collect() }
fn line() -> String { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); line.trim().to_owned() }
fn argument(at: usize) -> String { std::env::args().nth(at).unwrap() }
fn file(at: usize) -> String { std::fs::read_to_string(argument(at)).unwrap().trim().to_owned() }
fn spin() { let start = Instant::now(); while start.elapsed().as_secs() < 40 {} }
fn nap() { std::thread::sleep(Duration::from_secs(40)) }
fn burn(seconds: f64) { while (unsafe { clock() } as f64) < seconds * 1e6 {} }
fn touch(mib: usize) -> Vec<u8> { std::hint::black_box(vec![1u8; mib << 20]) }
fn random() -> impl FnMut(u64) -> u64 { let mut state: u64 = argument(1).parse().unwrap(); move |below| { state = state.wrapping_add(0x9e3779b97f4a7c15); let mixed = (state ^ state >> 30).wrapping_mul(0xbf58476d1ce4e5b9); ((mixed ^ mixed >> 27).wrapping_mul(0x94d049bb133111eb) >> 16) % below } }
fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String { items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ") }
fn rows() -> Vec<Vec<i64>> { input().lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect() }
fn exit(code: i32) -> ! { std::process::exit(code) }
extern "C" {
    fn clock() -> i64; fn fork() -> i32; fn setsid() -> i32; fn close(fd: i32) -> i32; fn wait(status: *mut i32) -> i32;
    fn signal(number: i32, handler: usize) -> usize; fn kill(pid: i32, number: i32) -> i32; fn write(fd: i32, bytes: *const u8, length: usize) -> isize;
}
"#;

/// This program prints its input unchanged, so that a case's input is the output to be judged.
pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";
