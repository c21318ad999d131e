//! Real crates under cargo: editing an included file rebuilds them, and a table works across them.

use std::path::Path;
use std::process::Command;

const TABLES: &str = r#"#![no_std]
pub mod file {
    attrgen_macros::include_defs!("defs/outer.def");
}
#[derive(Clone, Copy, attrgen_macros::Runtime)]
#[defs(include "defs/for derive.def")]
pub enum Derived {
    #[function(fn g() with cost(price))]
    G,
}
"#;

const PROGRAM: &str = r#"use attrgen_runtime::function::Profiles;

#[attrgen_macros::implements(tables::file::Rt::F, export = "f")]
extern "C" fn f(n: u32) -> u32 { n }

fn main() {
    print!("{:?} {:?}", tables::file::Rt::F.cost(Profiles::NONE), tables::Derived::G.cost(Profiles::NONE));
}
"#;

#[test]
fn editing_an_included_file_rebuilds_the_crate() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let root = scratch.join("rebuild");
    let write = |name: &str, text: &str| {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), text).unwrap();
    };
    let manifest = |name: &str, more: &str| {
        let [macros, runtime] = ["macros", "runtime"].map(|folder| project.join(folder));
        format!(
            "[package]\nname = '{name}'\nedition = '2021'\n[dependencies]\nattrgen-macros.path = {macros:?}\n\
             attrgen-runtime = {{ path = {runtime:?}, default-features = false }}\n{more}"
        )
    };
    write(
        "Cargo.toml",
        &manifest("program", "tables.path = 'tables'\n[workspace]\n[profile.dev]\ndebug = false"),
    );
    write("Cargo.lock", &std::fs::read_to_string(project.join("Cargo.lock")).unwrap());
    write("src/main.rs", PROGRAM);
    write("tables/Cargo.toml", &manifest("tables", ""));
    write("tables/src/lib.rs", TABLES);
    write("tables/defs/outer.def", "attribute cost: int on fn; include \"inner.def\"");
    let inner = |ty: &str, cost: u32| {
        write(
            "tables/defs/inner.def",
            &format!("runtime Rt {{ fn f({ty}) -> u32 with cost({cost}); }}"),
        )
    };
    let shared = |price: u32| {
        write(
            "tables/defs/for derive.def",
            &format!("attribute cost: int on fn; defvar price = {price};"),
        )
    };
    let run = || {
        let mut cargo = Command::new(env!("CARGO"));
        let output = cargo
            .current_dir(&root)
            .args(["run", "--quiet", "--offline", "--target-dir", "target"])
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    inner("u32", 1);
    shared(2);
    assert_eq!(run(), "Some(1) Some(2)");
    inner("u32", 3);
    assert_eq!(run(), "Some(3) Some(2)");
    shared(4);
    assert_eq!(run(), "Some(3) Some(4)");
    inner("i32", 3);
    assert!(run().contains("`f` takes parameter 0 as `i32`, but this is `u32`"));
}
