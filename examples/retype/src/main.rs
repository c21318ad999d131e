//! `retype FILE` counts the types in an MLIR file. `retype FILE OLD NEW` prints the file with one
//! type replaced by another, and with all else as it was written.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Range;
use std::process::ExitCode;

use attrgen_runtime::dialect::{Context, Type};

mod queue {
    attrgen_macros::include_defs!("queue.td");
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments) {
        Ok(output) => {
            print!("{output}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[String]) -> Result<String, Box<dyn Error>> {
    let [path, change @ ..] = arguments else {
        return Err("usage: retype FILE [OLD NEW]".into());
    };
    let file = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
    let mut context = Context::new();
    queue::register(&mut context);
    context.allow_unregistered(true);
    context.read_aliases(&file).map_err(|error| format!("{path}:{error}"))?;

    let found = find_types(&context, &file).map_err(|error| format!("{path}:{error}"))?;
    for part in found.iter().flat_map(|(_, ty)| ty.opaque_parts()) {
        eprintln!("warning: cannot look into `{part}`");
    }
    match change {
        [] => Ok(list(&found)),
        [old, new] => rewrite(&file, &found, &context.parse_type(old)?, &context.parse_type(new)?),
        _ => Err("expected two types after the file".into()),
    }
}

/// A type, and where it stands.
type Found = (Range<usize>, Type);

/// attrgen parses no operation, so this tries each word that is not in a comment or a string.
fn find_types(context: &Context, file: &str) -> Result<Vec<Found>, String> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(first) = file[at..].chars().next() {
        let rest = &file[at..];
        let after = rest[first.len_utf8()..].trim_start_matches(is_in_word);
        let is_type = first == '!' || first.is_alphabetic();
        let mut length = if is_type || "#%@^".contains(first) || is_in_word(first) {
            rest.len() - after.len()
        } else {
            first.len_utf8()
        };
        if rest.starts_with("//") {
            length = rest.find(['\n', '\r']).unwrap_or(rest.len());
        } else if first == '"' {
            length = string_length(rest);
        } else if is_type && !after.trim_start().starts_with('=') {
            match context.parse_type_prefix(rest) {
                Ok((ty, end)) => {
                    found.push((at..at + end, ty));
                    length = end;
                }
                // Any other word may be a keyword of some operation.
                Err(error) if first == '!' => {
                    return Err(format!("{}: {}", file[..=at].lines().count(), error.message()));
                }
                Err(_) => {}
            }
        }
        at += length;
    }
    Ok(found)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let end = text[1..].find(|character| {
        let is_end = character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        is_end
    });
    end.map_or(text.len(), |end| end + 2)
}

fn list(found: &[Found]) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for (_, ty) in found {
        ty.walk_types(|inner| *counts.entry(inner.to_string()).or_default() += 1);
    }
    counts.iter().map(|(ty, count)| format!("{count} {ty}\n")).collect()
}

fn rewrite(file: &str, found: &[Found], old: &Type, new: &Type) -> Result<String, Box<dyn Error>> {
    let (mut output, mut copied) = (String::new(), 0);
    for (range, ty) in found {
        let replaced = ty.replace_types(|inner| (inner == old).then(|| new.clone()))?;
        // The use of an alias changes with its definition.
        let is_alias =
            file[range.clone()].starts_with('!') && !file[range.clone()].contains(['.', '<']);
        if replaced != *ty && !is_alias {
            output += &format!("{}{replaced}", &file[copied..range.start]);
            copied = range.end;
        }
    }
    Ok(output + &file[copied..])
}
