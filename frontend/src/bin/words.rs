//! What `/words` downloads.

fn main() {
    wordhunter::start();
}
