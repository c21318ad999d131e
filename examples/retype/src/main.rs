//! `retype FILE` counts the types in an MLIR file. `retype FILE OLD NEW` prints the file with one
//! type replaced by another wherever it is written. Numbers keep their values. Where it cannot be
//! sure of a place, it prints no file.

mod scan;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use attrgen_runtime::dialect::{Context, Part, Type};

use crate::scan::{Doubt, Found, scan};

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

    let locate = |(offset, message): (usize, String)| {
        format!("{path}:{}: {message}", file[..offset].matches('\n').count() + 1)
    };
    let found = scan(&context, &file).map_err(locate)?;
    match change {
        [] => Ok(list(&found)),
        [old, new] => {
            let change = Change::new(&context, context.parse_type(old)?, context.parse_type(new)?);
            Ok(change.rewrite(&file, &found).map_err(locate)?)
        }
        _ => Err("expected two types after the file".into()),
    }
}

fn list(found: &[Found]) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for each in found.iter().filter(|each| each.doubt != Some(Doubt::Keyword)) {
        let count = |ty: &Type| *counts.entry(ty.to_string()).or_default() += 1;
        let opaque = match &each.value {
            Part::Attribute(attribute) => attribute.walk_types(count),
            Part::Type(ty) => ty.walk_types(count),
        };
        opaque.iter().for_each(|part| eprintln!("warning: cannot look into `{part:.200}`"));
    }
    counts.iter().map(|(ty, count)| format!("{count} {ty}\n")).collect()
}

struct Change {
    old: Type,
    new: Type,
    /// The texts by which an opaque part may refer to the old type: its own, and aliases.
    mentions: Vec<String>,
}

impl Change {
    fn new(context: &Context, old: Type, new: Type) -> Self {
        let mut change = Self { mentions: vec![squeezed(&old.to_string())], old, new };
        let changes = |value: &Part| !change.apply(value).is_ok_and(|after| after == *value);
        let aliases = context.aliases().filter(|(_, value)| changes(value));
        let names: Vec<String> = aliases.map(|(name, _)| name.to_owned()).collect();
        change.mentions.extend(names);
        change
    }

    fn apply(&self, value: &Part) -> Result<Part, String> {
        let choose = |ty: &Type| (*ty == self.old).then(|| self.new.clone());
        let after = match value {
            Part::Attribute(attribute) => {
                attribute.replace_visible_types(choose).map(Part::Attribute)
            }
            Part::Type(ty) => ty.replace_visible_types(choose).map(Part::Type),
        };
        after.map_err(|error| error.to_string())
    }

    /// The error has the offset of what cannot be rewritten.
    fn rewrite(&self, file: &str, found: &[Found]) -> Result<String, (usize, String)> {
        let (mut output, mut copied) = (String::new(), 0);
        for each in found {
            let text = self.new_text(&file[each.range.clone()], each);
            if let Some(text) = text.map_err(|message| (each.range.start, message))? {
                output += &file[copied..each.range.start];
                output += &text;
                copied = each.range.end;
            }
        }
        Ok(output + &file[copied..])
    }

    /// `None` means that the text stays as it is.
    fn new_text(&self, text: &str, found: &Found) -> Result<Option<String>, String> {
        let after = self.apply(&found.value)?;
        // The use of an alias changes with its definition.
        let is_alias = text.starts_with(['#', '!']) && !text.contains(['.', '<']);
        let opaque = match &after {
            Part::Attribute(attribute) if !is_alias => attribute.opaque_parts(),
            Part::Type(ty) if !is_alias => ty.opaque_parts(),
            _ => Vec::new(),
        };
        let mut hidden = opaque.iter().filter(|part| part.as_type() != Some(&self.new));
        if let Some(part) = hidden.next()
            && self.mentions.iter().any(|mention| squeezed(text).contains(mention))
        {
            return Err(format!(
                "cannot look into `{part:.200}`, which may depend on `{}`",
                self.old
            ));
        }
        match found.doubt {
            _ if after == found.value => Ok(None),
            Some(Doubt::Keyword) => Err(format!("this `{text}` may be a keyword and no type")),
            Some(Doubt::Initialized) => Err(format!("cannot convert the value after `{text}`")),
            None => Ok((!is_alias).then(|| after.to_string())),
        }
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}
