//! The identity of `distinct` attributes, and values that aliases share.

use std::collections::HashSet;

use attrgen_runtime::dialect::{AliasPrinter, Attribute, Context, Type};

fn reading(file: &str) -> Context {
    let mut context = crate::context();
    context.allow_unregistered(true).read_aliases(file).unwrap();
    context
}

/// Each step holds the one before it twice, so `#a60` has 2^60 parts when it is written out.
fn doubling(first: &str, step: &str) -> String {
    let steps =
        (0..60).map(|n| format!("#a{} = {}\n", n + 1, step.replace('@', &format!("#a{n}"))));
    format!("#a0 = {first}\n{}", steps.collect::<String>())
}

fn last(file: &str) -> Attribute {
    reading(file).parse_attribute("#a60").unwrap()
}

#[test]
fn a_distinct_id_lives_for_its_file() {
    let file = "#unit = distinct[0]<>\n#kept = #far.unit<id = distinct[0]<>>";
    let (context, other) = (reading(file), reading(file));
    let read = |context: &Context, text| context.parse_attribute(text).unwrap();
    assert_eq!(read(&context, "#unit"), read(&context, "distinct[0]<>"));
    assert_eq!(read(&context, "distinct[7]<>"), read(&context, "distinct[7]<>"));
    assert_eq!(read(&context, "#kept"), read(&context, "#far.unit<id = #unit>"));
    assert_ne!(read(&context, "#unit"), read(&context, "distinct[1]<>"));
    assert_ne!(read(&context, "#unit"), read(&other, "#unit"));
    assert_ne!(read(&context, "#kept"), read(&other, "#kept"));
}

#[test]
fn one_printer_keeps_the_ids_of_two_files_apart() {
    let [first, second] = [(); 2].map(|()| reading("").parse_attribute("distinct[0]<>").unwrap());
    let mut printer = AliasPrinter::default();
    let texts = [&first, &second, &first].map(|each| printer.print_attribute(each));
    assert_eq!(texts, ["distinct[0]<>", "distinct[1]<>", "distinct[0]<>"]);
}

#[test]
fn what_is_shared_is_hashed_compared_and_written_once() {
    for (first, step) in [
        ("i8", "[@, @]"),
        ("i8", "{left = @, right = @}"),
        ("i8", "#far.node<@, @>"),
        ("i8", "#toy.custom<@, @>"),
        ("loc(\"a\")", "loc(callsite(@ at @))"),
    ] {
        let file = doubling(first, step);
        assert!(HashSet::from([last(&file)]).contains(&last(&file)), "{step}");
        assert!(last(&file) != last(&doubling("loc(\"b\")", step)), "{step}");
        let again = AliasPrinter::new(reading(&file).aliases()).finish();
        assert!(again.len() < 2 * file.len() && last(&again) == last(&file), "{step}");
        assert!(format!("{:.100}", last(&file)).len() <= 103);
    }
}

#[test]
fn what_is_shared_is_walked_and_replaced_once() {
    let (value, mut met) = (last(&doubling("i8", "[@, @]")), 0);
    value.walk_attributes(|_| met += 1);
    assert!((61..200).contains(&met), "{met}");
    let wider = value.replace_types(|ty| (*ty == Type::I8).then_some(Type::I16)).unwrap();
    assert!(wider == last(&doubling("i16", "[@, @]")));
}

#[test]
fn a_printer_makes_up_names_for_what_is_large() {
    let (value, mut printer) = (last(&doubling("i8", "[@, @]")), AliasPrinter::default());
    let text = printer.print_attribute(&value);
    let definitions = printer.finish();
    assert!(definitions.len() < 4000, "{definitions}");
    assert!(reading(&definitions).parse_attribute(&text) == Ok(value));
}

#[test]
fn slashes_in_a_dialects_body_start_no_comment() {
    let context = reading("\"x.y\"() {a = #far.path<top // end>} : () -> ()\n#late = 1\n");
    assert_eq!(context.parse_attribute("#late").unwrap().to_string(), "1 : i64");
}
