//! A runtime in Rust, which attrgen has cargo compile.

use crate::Project;

const MANIFEST: &str =
    "[package]\nname = \"rt\"\nedition = \"2024\"\n[features]\ncounts = []\n[workspace]\n";

const LIBRARY: &str = r#"#[unsafe(no_mangle)]
pub extern "C" fn rt_get(cells: &mut [u64; 2]) -> u64 {
    if cfg!(feature = "counts") {
        cells[1] += 1;
    }
    cells[0]
}
"#;

fn project(library: &str) -> Project {
    let table = "runtime Rt { fn rt_get(ptr [readonly]) -> u64; }";
    Project::new(&[("t.def", table), ("rt/Cargo.toml", MANIFEST), ("rt/src/lib.rs", library)])
}

#[test]
fn each_run_sees_the_build_that_it_asks_for() {
    let project = project(LIBRARY);
    assert!(project.attrgen("verify t.def rt").ok().contains("1 proved,"));
    project.attrgen("verify t.def rt --features counts").says(1, "rt/src/lib.rs:4:9");
    project.attrgen("verify t.def rt/Cargo.toml").ok();
    // cargo still has the library, and would write no module for it.
    let built = std::fs::read_dir(project.path("rt/target/attrgen-verify")).unwrap();
    let modules = built
        .map(|entry| entry.unwrap().path())
        .filter(|it| it.extension().is_some_and(|it| it == "ll"));
    modules.for_each(|module| std::fs::remove_file(module).unwrap());
    project.attrgen("verify t.def rt").ok();
    project.write("rt/src/lib.rs", LIBRARY.replace("cfg!(", "!cfg!("));
    project.attrgen("verify t.def rt").says(1, "false-promise");
}

#[test]
fn a_package_that_cannot_be_built_is_reported() {
    let project = project("fn broken(");
    project.attrgen("verify t.def rt").says(2, "cargo cannot build").says(2, "unclosed delimiter");
    project.attrgen("verify t.def .").says(2, "cannot read ./Cargo.toml");
    project.attrgen("verify t.def rt rt").says(2, "give one package");
    project.attrgen("verify t.def m.ll --features counts").says(2, "features are for a package");
}
