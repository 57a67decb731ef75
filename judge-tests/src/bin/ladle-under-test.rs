//! `ladle` itself. Cargo hands a test only the binaries of its own package.

fn main() -> std::process::ExitCode {
    xtask::main()
}
