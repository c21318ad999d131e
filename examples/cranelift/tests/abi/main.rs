//! Seeded random signatures, between the glue and code that clang compiled, on each of Cranelift's
//! machines. Each value goes both ways: in a call that the glue builds, and to a body that it
//! defines.
//!
//! It needs clang-22, lld-22 and qemu-user-static. `ATTRGEN_SEED=N` draws other signatures.

mod c;
mod compile;
mod signatures;

use std::process::Command;

use attrgen_runtime::function::Error;

const RANDOM_CASES: usize = 200;

#[test]
#[ignore = "needs LLVM 22"]
fn x86_64() {
    each_value_arrives_or_is_refused("x86_64", "x86_64", "-march=x86-64");
}

#[test]
#[ignore = "needs LLVM 22"]
fn aarch64() {
    each_value_arrives_or_is_refused("aarch64", "aarch64", "-march=armv8-a");
}

#[test]
#[ignore = "needs LLVM 22"]
fn riscv64() {
    each_value_arrives_or_is_refused("riscv64", "riscv64gc", "-march=rv64gc");
}

#[test]
#[ignore = "needs LLVM 22"]
fn s390x() {
    each_value_arrives_or_is_refused("s390x", "s390x", "-march=z13");
}

fn each_value_arrives_or_is_refused(machine: &str, for_cranelift: &str, processor: &str) {
    let seed = std::env::var("ATTRGEN_SEED").map_or(19, |text| text.parse().unwrap());
    let mut random = fastrand::Rng::with_seed(seed);
    let mut all = signatures::known_to_be_hard();
    all.extend((0..RANDOM_CASES).map(|_| signatures::random(&mut random)));

    let mut object = compile::Object::new(&format!("{for_cranelift}-unknown-linux-gnu"));
    let (mut program, mut refused) = (c::Program::new(random), 0);
    for (number, signature) in all.iter().enumerate() {
        match object.add(number, signature) {
            Ok(()) => program.add(number, signature),
            Err(Error::Invalid { function, .. }) if function == format!("body{number}") => {
                refused += 1;
            }
            Err(error) => panic!("{error}"),
        }
    }
    println!("{machine}: {refused} of {} are refused", all.len());
    assert!(refused < all.len() / 3);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("glue.o"), object.finish()).unwrap();
    std::fs::write(folder.path().join("program.c"), program.finish()).unwrap();
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().unwrap();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{command:?}: {}\n{text}", output.status);
        text
    };
    run(Command::new("clang-22")
        .args([&format!("--target={machine}-linux-gnu"), processor, "-O1", "-w", "-ffreestanding"])
        .args(["-nostdlib", "-static", "-fuse-ld=lld-22", "program.c", "glue.o", "-o", "program"]));
    let faults = run(Command::new(format!("qemu-{machine}-static")).arg("./program"));
    assert!(faults == "done\n", "{faults}");
}
