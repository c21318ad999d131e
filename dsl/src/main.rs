//! The `attrgen` binary.

fn main() -> std::process::ExitCode {
    attrgen::__private::main()
}
