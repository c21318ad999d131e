//! Files that the editor reaches through symbolic links.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::client::Editor;

const FILES: [(&str, &str); 2] = [
    ("real/base.td", "class Part;\n"),
    ("real/root.td", "include \"base.td\"\ndef Bolt : Part;\n"),
];

#[test]
fn a_file_that_is_open_twice_keeps_both_texts() {
    let mut editor = Editor::new(&FILES);
    symlink("real", editor.path("link")).unwrap();
    assert!(editor.open("real/root.td").is_empty() && editor.open("link/root.td").is_empty());
    for (name, class) in [("real/root.td", "Real"), ("link/root.td", "Linked")] {
        let found = editor.replace(name, "Part", class);
        assert!(found[0]["message"].as_str().unwrap().contains(class), "{found:?}");
    }
    editor.close("link/root.td");
    assert!(editor.replace("real/root.td", "Real", "Part").is_empty());
    assert_eq!(editor.messages, [""; 0]);
}

#[test]
fn a_rename_spells_closed_files_as_the_editor_does() {
    let mut editor = Editor::new(&FILES);
    symlink("real", editor.path("link")).unwrap();
    let edit = editor.ask("rename", "link/base.td", "Pa|rt", json!({ "newName": "Piece" }));
    let names: Vec<String> = editor.edited(&edit.unwrap()).into_iter().map(|it| it.0).collect();
    assert_eq!(names, ["link/base.td", "link/root.td"]);
}

#[test]
fn unsaved_text_counts_under_a_link_of_another_name() {
    let mut editor = Editor::new(&[FILES[0], ("user.td", "include \"alias.td\"\ndef : Part;")]);
    symlink("real/base.td", editor.path("alias.td")).unwrap();
    editor.replace("real/base.td", "Part", "Piece");
    assert_eq!(editor.open("user.td").len(), 1);
}
