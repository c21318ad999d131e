//! Holds the manual against the product: its definitions compile, its commands print what it
//! shows, and its links lead somewhere.

mod generated;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("docs")
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = [docs().join(".."), docs()]
        .into_iter()
        .flat_map(|folder| fs::read_dir(folder).unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.map(|path| (path.clone(), read(&path))).collect()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let opening = format!("```{language}\n");
    page.split(&opening).skip(1).map(|rest| rest.split("```\n").next().unwrap()).collect()
}

fn attrgen(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_attrgen"));
    command.current_dir(folder).args(arguments.split(' ')).env("NO_COLOR", "1");
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn definitions_compile_without_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for (path, page) in pages() {
        for block in blocks(&page, "tablegen") {
            fs::write(folder.path().join("block.def"), block).unwrap();
            assert_eq!(attrgen(folder.path(), "check block.def"), "", "in {path:?}");
            count += 1;
        }
    }
    assert!(count >= 10);
}

#[test]
fn commands_print_what_is_shown() {
    let mut count = 0;
    for (path, page) in pages() {
        for block in blocks(&page, "console") {
            let (command, shown) = block.split_once('\n').unwrap();
            let mut starts = ["$ attrgen ", "$ cargo run -q -p attrgen -- "].into_iter();
            let arguments = starts.find_map(|start| command.strip_prefix(start)).unwrap();
            let printed = attrgen(path.parent().unwrap(), arguments);
            assert_eq!(printed.trim_end(), shown.trim_end(), "`{command}` in {path:?}");
            count += 1;
        }
    }
    assert!(count >= 3);
}

#[test]
fn files_are_as_the_pages_show_them() {
    let docs = docs();
    for (page, file) in
        [("../README.md", "counter.def"), ("tutorial.md", "runtime.def"), ("dialects.md", "geo.td")]
    {
        assert_eq!(blocks(&read(&docs.join(page)), "tablegen")[0], read(&docs.join(file)));
    }
    let header = attrgen(&docs, "gen runtime.def --emit c --profile optimistic");
    assert!(header.contains(blocks(&read(&docs.join("c.md")), "c")[0]), "{header}");
}

#[test]
fn links_lead_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|&each| each.is_alphanumeric() || each == '-').collect()
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://") && !link.contains('`')) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{link} in {path:?}");
            let is_heading = |line: &str| line.starts_with('#') && anchor(line) == heading;
            assert!(
                heading.is_empty() || read(&target).lines().any(is_heading),
                "{link} in {path:?}"
            );
        }
    }
}

#[test]
fn the_index_names_every_page() {
    let index = read(&docs().join("README.md"));
    for (path, _) in pages() {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || index.contains(name), "docs/README.md lacks {name}");
    }
}

#[test]
fn the_map_names_only_files_that_exist() {
    let root = docs().join("..");
    let map = read(&root.join("ARCHITECTURE.md"));
    let (_, section) = map.split_once("## Where a new thing goes").unwrap();
    let rows = section.split("\n## ").next().unwrap().lines().filter(|line| line.starts_with("| "));
    let mut count = 0;
    for row in rows.skip(1) {
        let cells: Vec<&str> = row.split(" | ").collect();
        let folder = root.join(cells[1].trim_matches('`'));
        let names = cells[2].split('`').skip(1).step_by(2);
        for name in names.filter(|name| name.contains(['/', '.'])) {
            assert!(folder.join(name).exists(), "{name} in {row}");
            count += 1;
        }
    }
    assert!(count >= 30);
}
