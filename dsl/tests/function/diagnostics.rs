//! Each file in `ui/` beside what `attrgen check` says about it.

use crate::{Project, X86, assert_snapshot, attrgen_in, here};

#[test]
fn snapshots() {
    let folder = here().join("ui");
    let mut all = String::new();
    for entry in std::fs::read_dir(&folder).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "stderr" {
            let name = path.file_name().unwrap().to_str().unwrap();
            let llvm = if name.starts_with("llvm_18") { 18 } else { 22 };
            let run = attrgen_in(&folder, &format!("check {name} --target {X86} --llvm {llvm}"));
            assert_snapshot(&path.with_extension("stderr"), &run.stderr);
            assert_eq!(run.status, i32::from(run.stderr.contains("error[")), "{name}");
            all += &run.stderr;
        }
    }
    // E0112 is `apply`'s alone.
    for code in (100..=114).filter(|&code| code != 112) {
        assert!(all.contains(&format!("error[E0{code}]")), "no file shows E0{code}");
    }
}

const HINTS: &str = "runtime Rt {\n  fn f() with hot, cold;\n}\n";

#[test]
fn a_lints_own_name_beats_the_groups() {
    let project = Project::new(&[("a.def", HINTS)]);
    let said =
        |flags: &str| project.attrgen(&format!("check a.def --message-format short {flags}"));
    assert!(said("").stderr.starts_with("a.def:2:20: warning[opposite-hints]: "));
    said("--deny warnings").fails(1, "a.def:2:20: error[opposite-hints]: ");
    said("--allow all --deny opposite-hints").fails(1, "error[opposite-hints]");
    assert_eq!(said("--deny warnings --allow opposite-hints").stderr, "");
    said("--allow opposite-hint").fails(2, "did you mean `opposite-hints`?");
}

#[test]
fn an_allow_comment_beats_the_flags() {
    let comment = "// attrgen: allow(never-returns, opposite-hints)\n";
    for text in [
        format!("{comment}{HINTS}"),
        format!("runtime Rt {{\n{comment}/// Docs.\nfn f() with hot, cold;\n}}"),
        format!("runtime Rt {{\n{comment}foreach n = [1] in\nfn f#n() with hot, cold;\n}}"),
        format!("{comment}attrs S {{ hot, cold }}\nruntime Rt {{ fn f() with S; }}"),
        format!("runtime Rt {{ fn f() with hot; }}\n{comment}extend f() with cold;"),
    ] {
        let run = Project::new(&[("a.def", &text)]).attrgen("check a.def --deny opposite-hints");
        assert_eq!((run.status, &*run.stderr), (0, ""), "{text}");
    }
}

#[test]
fn json_has_the_documented_shape() {
    let stderr =
        Project::new(&[("a.def", HINTS)]).attrgen("check a.def --message-format json").stderr;
    let mut object: serde_json::Value = serde_json::from_str(&stderr).unwrap();
    assert!(object["rendered"].take().as_str().unwrap().contains("2 |   fn f() with hot, cold;"));
    let label = |column: u32, word: &str| serde_json::json!({ "file": "a.def", "line": 2, "column": column, "message": format!("`{word}` is written here") });
    let expected = serde_json::json!({
        "severity": "warning", "code": "opposite-hints", "message": "`hot` contradicts `cold` (function `f`)",
        "labels": [label(20, "cold"), label(15, "hot")],
        "notes": [], "help": "it is called both often and seldom", "rendered": null,
    });
    assert_eq!(object, expected);
}

#[test]
fn colour_honours_no_color() {
    let project = Project::new(&[("a.def", HINTS)]);
    let is_coloured = |no_color: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_attrgen"));
        command
            .arg("check")
            .arg(project.path("a.def"))
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color);
        crate::Run::of(&mut command).stderr.contains('\u{1b}')
    };
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
}

#[test]
fn each_file_is_checked_on_its_own() {
    let project =
        Project::new(&[("a.def", "runtime Rt { fn f(); }"), ("b.def", "extend f() with cold;")]);
    assert_eq!(project.attrgen("check a.def a.def").ok(), "");
    project.attrgen("check b.def a.def").fails(1, "there is no function `f`");
    project.attrgen("check absent.def b.def").fails(2, "there is no function `f`");
}

#[test]
fn wrong_usage_is_status_2() {
    let project = Project::new(&[("a.def", "profile fast;")]);
    project.attrgen("check a.def --profile fats").fails(2, "did you mean `fast`?");
    project.attrgen("check a.def --llvm 15").fails(2, "16 to 23");
    project
        .attrgen("check a.def --llvm 24")
        .fails(2, "LLVM 24 is newer than this version of attrgen");
    project.attrgen("check a.def --target pdp11").fails(2, "pdp11");
    project.attrgen("explain E9999").fails(2, "E9999");
}

#[test]
fn explain_and_completions() {
    let project = Project::new(&[]);
    for line in project.attrgen("explain").ok().lines() {
        let name = line.split(' ').next().unwrap();
        assert!(project.attrgen(&format!("explain {name}")).ok().starts_with(name));
    }
    assert!(project.attrgen("completions bash").ok().contains("--profile"));
}

#[test]
fn colour_follows_the_environment() {
    let project = Project::new(&[("a.def", "runtime Rt { fn f() with nope; }")]);
    let is_coloured = |variables: &[&str]| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_attrgen"));
        command.current_dir(project.path("")).args(["check", "a.def"]).env_clear();
        command.envs(variables.iter().map(|name| (name, "1")));
        crate::Run::of(&mut command).stderr.contains('\x1b')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
