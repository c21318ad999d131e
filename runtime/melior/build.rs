//! Compiles the C++ half of the bridge against the MLIR that melior links.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const PREFIX: &str = "MLIR_SYS_220_PREFIX";

const ADVICE: &str = "\
attrgen-melior needs MLIR 22 with its headers, and a C++ compiler. On Debian or Ubuntu:
  apt install g++ libmlir-22-dev llvm-22-dev libpolly-22-dev libclang1-22 libclang-common-22-dev libzstd-dev zlib1g-dev
  export MLIR_SYS_220_PREFIX=/usr/lib/llvm-22 TABLEGEN_220_PREFIX=/usr/lib/llvm-22
Elsewhere, set both variables to the folder that has `bin/llvm-config` and `include/mlir`.";

fn main() {
    println!("cargo::rerun-if-changed=src/bridge.cpp");
    println!("cargo::rerun-if-env-changed={PREFIX}");
    // docs.rs links nothing.
    if env::var_os("DOCS_RS").is_none()
        && let Err(reason) = compile()
    {
        for line in reason.lines().chain(ADVICE.lines()) {
            println!("cargo::error={line}");
        }
    }
}

fn compile() -> Result<(), String> {
    let version = llvm_config("--version")?;
    if !version.starts_with("22.") {
        return Err(format!("`{}` is of LLVM {version}.", llvm_config_path().display()));
    }
    let headers = llvm_config("--includedir")?;
    if !Path::new(&headers).join("mlir/IR/Dialect.h").exists() {
        return Err(format!("`{headers}` has no headers of MLIR."));
    }

    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").file("src/bridge.cpp").include(headers).warnings(false);
    // MLIR's headers must see the settings that its libraries were built with.
    for flag in llvm_config("--cxxflags")?.split_whitespace() {
        if flag.starts_with("-D") || flag.starts_with("-f") {
            build.flag(flag);
        }
    }
    if llvm_config("--assertion-mode")? == "OFF" {
        build.define("NDEBUG", None);
    }
    build.try_compile("attrgen_bridge").map_err(|error| error.to_string())
}

/// The same program that `mlir-sys` asks.
fn llvm_config_path() -> PathBuf {
    let folder = env::var_os(PREFIX).map(|prefix| Path::new(&prefix).join("bin"));
    folder.unwrap_or_default().join("llvm-config")
}

fn llvm_config(question: &str) -> Result<String, String> {
    let program = llvm_config_path();
    match Command::new(&program).arg(question).output() {
        Ok(output) if output.status.success() => {
            Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
        }
        Ok(output) => Err(format!("`{} {question}` failed: {}.", program.display(), output.status)),
        Err(error) => Err(format!("`{}` cannot be run: {error}.", program.display())),
    }
}
