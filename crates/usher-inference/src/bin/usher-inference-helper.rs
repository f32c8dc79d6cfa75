//! Runs one model for the process that has started it, and ends when that does.

fn main() -> std::io::Result<()> {
    usher_inference::serve(std::io::stdin().lock(), std::io::stdout().lock())
}
