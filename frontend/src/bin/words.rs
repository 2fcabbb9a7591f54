//! What `/words` downloads.

fn main() {
    frontend::start_words();
}
