//! Outputs and depfiles.

use crate::Project;

const TABLE: &str = "runtime Rt { fn f(); }";

#[test]
fn a_mistake_leaves_the_old_output() {
    let project = Project::new(&[("a.def", "runtime Rt { fn f() with nope; }"), ("out.rs", "old")]);
    project.attrgen("gen a.def -o out.rs").fails(1, "nope");
    assert_eq!(project.read("out.rs"), "old");
}

/// Runs a shell command in which `attrgen` is the binary under test.
#[cfg(unix)]
fn shell(project: &Project, script: &str) -> crate::Run {
    let script = format!("attrgen() {{ \"$0\" \"$@\"; }}; {script}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(project.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_attrgen")]);
    crate::Run::of(&mut shell)
}

#[cfg(unix)]
#[test]
fn an_input_is_never_overwritten() {
    let files = [
        ("a.def", "include \"b.td\" runtime Rt { fn f(); }"),
        ("a.td", "include \"b.td\""),
        ("b.td", "def B;"),
        ("m.ll", "declare void @f()\n"),
    ];
    let project = Project::new(&files);
    shell(&project, "ln b.td hard && ln -s b.td soft && ln -s . here").ok();
    for arguments in [
        "gen a.def -o a.def",
        "gen a.def -o ./b.td",
        "gen a.def -o hard",
        "gen a.def -o soft",
        "gen a.def -o here/b.td",
        "gen a.def -o b.td --check",
        "gen a.def -o out -d b.td",
        "gen a.def >> b.td",
        "gen a.def -o /dev/stdout >> b.td",
        "gen a.def -o /dev/fd/3 3>> b.td",
        "records a.td -o a.td",
        "records a.td -o out -d hard",
        "records -o a.td < a.td",
        "records /dev/stdin -o b.td < b.td",
        "import m.ll -o m.ll",
        "apply a.def m.ll -o soft",
        "apply a.def m.ll >> m.ll",
    ] {
        shell(&project, &format!("attrgen {arguments}")).fails(2, "is an input");
        assert!(files.iter().all(|(name, text)| project.read(name) == *text), "{arguments}");
        assert!(!project.path("out").exists(), "{arguments}");
    }
}

#[test]
fn the_builder_never_overwrites_an_input() {
    let project = Project::new(&[("a.def", TABLE)]);
    let error = attrgen::Builder::new().build(project.path("a.def"), project.path("a.def"));
    assert!(error.unwrap_err().to_string().contains("is an input"));
    assert_eq!(project.read("a.def"), TABLE);
}

#[cfg(unix)]
#[test]
fn the_output_and_the_depfile_are_two_files() {
    let project = Project::new(&[("a.def", TABLE), ("old", "old")]);
    shell(&project, "ln old hard && ln -s new dangling").ok();
    for flags in ["-o new -d ./new", "-o new -d dangling", "-o old -d hard"] {
        project.attrgen(&format!("gen a.def {flags}")).fails(2, "are the same file");
    }
    assert!(project.read("old") == "old" && !project.path("new").exists());
    project.attrgen("gen a.def -o /dev/null -d /dev/null").ok();
}

#[test]
fn a_depfile_needs_an_output_file() {
    let project = Project::new(&[("a.def", TABLE)]);
    project.attrgen("gen a.def -o - -d a.d").fails(2, "`-d` needs a file after `-o`");
    assert!(!project.path("a.d").exists());
}

#[cfg(unix)]
#[test]
fn an_open_descriptor_is_written_where_it_stands() {
    let project = Project::new(&[("a.def", TABLE)]);
    let module = project.attrgen("gen a.def --emit llvm").ok();
    for (path, redirection) in [("/dev/stdout", ">"), ("/dev/stderr", "2>"), ("/dev/fd/3", "3>")] {
        project.write("log", "old\n");
        shell(&project, &format!("attrgen gen a.def --emit llvm -o {path} {redirection}> log"))
            .ok();
        assert_eq!(project.read("log"), format!("old\n{module}"));
    }
    shell(&project, "{ attrgen gen a.def --emit llvm -o /dev/stdout; echo end; } > log").ok();
    assert_eq!(project.read("log"), module + "end\n");
}

#[cfg(target_os = "linux")]
#[test]
fn one_failed_write_keeps_the_other_file() {
    let project = Project::new(&[("a.def", TABLE), ("kept", "old")]);
    for flags in
        ["-o kept -d /dev/full", "-o /dev/full -d kept", "-o kept -d absent/", "-o . -d kept"]
    {
        project.attrgen(&format!("gen a.def {flags}")).fails(2, "cannot write");
        assert_eq!(project.read("kept"), "old");
        assert_eq!(std::fs::read_dir(project.path("")).unwrap().count(), 2);
    }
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
    project.attrgen("gen a.def -o absent/out.rs --check").fails(1, "out of date");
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
        let script =
            format!("trap '' XFSZ; ulimit -f 1; attrgen gen a.def --emit {format} -o out -d dep");
        shell(&project, &script).fails(2, failing);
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
    let make = ("make", "Makefile", &makefile, "up to date");
    let ninja = ("ninja", "build.ninja", &ninja, "no work");
    let for_make = ["a;b.def", "a|b.def", "50% [x]=y/a.def"].map(|included| (make, included));
    for ((tool, name, rules, idle), included) in
        [make, ninja].map(|tool| (tool, "my defs/#1 $et.def")).into_iter().chain(for_make)
    {
        let project = Project::new(&[
            (name, rules),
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
        std::fs::remove_file(project.path(included)).unwrap();
        project.write("a.def", "runtime Rt { fn alone(); }");
        project.run(tool, "").ok();
        assert!(project.read("out.ll").contains("@alone"), "{tool} misses the deletion");
    }
}
