//! Outputs and depfiles.

use crate::Project;

const TABLE: &str = "runtime Rt { fn f(); }";

#[test]
fn a_mistake_leaves_the_old_output() {
    let project = Project::new(&[("a.def", "runtime Rt { fn f() with nope; }"), ("out.rs", "old")]);
    project.attrgen("gen a.def -o out.rs").fails(1, "nope");
    assert_eq!(project.read("out.rs"), "old");
}

#[test]
fn an_input_is_never_overwritten() {
    let project = Project::new(&[("a.def", "include \"b.def\""), ("b.def", TABLE)]);
    project.attrgen("gen a.def -o ./b.def").fails(2, "is an input");
    assert_eq!(project.read("b.def"), TABLE);
}

#[test]
fn an_unchanged_output_keeps_its_timestamp() {
    let project = Project::new(&[("a.def", TABLE)]);
    project.attrgen("gen a.def -o out.rs").ok();
    let file = || std::fs::File::options().write(true).open(project.path("out.rs")).unwrap();
    file().set_modified(std::time::UNIX_EPOCH).unwrap();
    project.attrgen("gen a.def -o out.rs").ok();
    assert_eq!(file().metadata().unwrap().modified().unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn check_finds_a_stale_output_and_writes_nothing() {
    let project = Project::new(&[("a.def", TABLE), ("out.rs", "old")]);
    project.attrgen("gen a.def -o out.rs --check").fails(1, "out of date");
    assert_eq!(project.read("out.rs"), "old");
    project.attrgen("gen a.def -o out.rs").ok();
    project.attrgen("gen a.def -o out.rs --check").ok();
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_changes_neither_file_and_leaves_no_temporary() {
    let name = "long".repeat(50);
    let includes: String = (0..8).map(|n| format!("include \"{name}{n}\"\n")).collect();
    let project = Project::new(&[("a.def", &(includes + TABLE)), ("out", "old"), ("dep", "old")]);
    (0..8).for_each(|n| project.write(&format!("{name}{n}"), ""));
    let entries = || std::fs::read_dir(project.path("")).unwrap().count();
    let before = entries();
    for (format, failing) in [("rust", "cannot write out: "), ("llvm", "cannot write dep: ")] {
        let script = format!(
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" gen a.def --emit {format} -o out -d dep"
        );
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(project.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_attrgen")]);
        crate::Run::of(&mut shell).fails(2, failing);
        assert_eq!(
            (project.read("out"), project.read("dep"), entries()),
            ("old".into(), "old".into(), before)
        );
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_mode_is_kept() {
    use std::os::unix::fs::PermissionsExt;

    let project = Project::new(&[("a.def", TABLE), ("real", "old")]);
    std::fs::set_permissions(project.path("real"), std::fs::Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("real", project.path("link")).unwrap();
    project.attrgen("gen a.def -o link").ok();
    assert!(project.path("link").is_symlink() && project.read("real").contains("pub enum Rt"));
    assert_eq!(project.path("real").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
#[ignore = "needs make and ninja"]
fn make_and_ninja_follow_the_depfile() {
    let command =
        format!("'{}' gen a.def --emit llvm -o out.ll -d out.d", env!("CARGO_BIN_EXE_attrgen"));
    let makefile = format!("out.ll: a.def\n\t{command}\n-include out.d\n");
    let ninja = format!(
        "rule gen\n  command = {command}\n  depfile = out.d\n  restat = 1\nbuild out.ll: gen a.def\n"
    );
    let included = "my defs/#1 $et.def";
    for (tool, name, rules, idle) in
        [("make", "Makefile", makefile, "up to date"), ("ninja", "build.ninja", ninja, "no work")]
    {
        let project = Project::new(&[
            (name, &rules),
            ("a.def", &format!("include \"{included}\"")),
            (included, TABLE),
        ]);
        project.run(tool, "").ok();
        assert!(project.run(tool, "").ok().contains(idle), "{tool} is never done");
        project.write(included, "runtime Rt { fn edited(); }");
        let later = std::time::SystemTime::now() + std::time::Duration::from_secs(5);
        std::fs::File::options()
            .write(true)
            .open(project.path(included))
            .unwrap()
            .set_modified(later)
            .unwrap();
        project.run(tool, "").ok();
        assert!(project.read("out.ll").contains("@edited"), "{tool} misses the edit");
    }
}
