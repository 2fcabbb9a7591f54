fn main() -> std::process::ExitCode {
    recess::main()
}
