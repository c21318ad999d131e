//! The records API, as a back end uses it.

use attrgen::Error;
use attrgen::records::{Reader, Records, Value};

const TARGET: &str = r#"
class Operand;
def gpr : Operand;
def ins;
class Named<string name> { string Name = name; }
class Inst<string name, bits<2> opcode> : Named<name> {
  bits<4> Encoding;
  bits<2> rd;
  let Encoding{3-2} = opcode;
  let Encoding{1-0} = rd;
  bits<2> Opcode = opcode;
  bit Branches = false;
  dag Inputs = (ins:$all gpr:$rd, 4);
  list<Operand> Uses = [gpr];
  list<int> Latency = [1, 2];
  string Note = ?;
}
def SUB : Inst<"sub", 2>;
#ifdef EXTRA
def ADD : Inst<"add", 1> { let Branches = true; }
#endif
"#;

fn target() -> Records {
    Reader::new().define("EXTRA").read_text("target.td", TARGET).unwrap()
}

#[test]
fn definitions_come_in_their_own_order() {
    let records = target();
    let names = |class| records.derived_from(class).map(|it| it.name()).collect::<Vec<_>>();
    assert_eq!(names("Named"), ["SUB", "ADD"]);
    assert!(names("Absent").is_empty());
    assert_eq!(records.definitions().count(), 4);
    let add = records.definition("ADD").unwrap();
    assert_eq!(add.superclasses().map(|it| it.name()).collect::<Vec<_>>(), ["Named", "Inst"]);
    assert!(add.is_a("Inst") && !add.is_a("Operand") && !add.is_anonymous());
    assert_eq!(add.location().to_string(), "target.td:20:5");
    assert_eq!(records.class("Named").unwrap().get("Name").unwrap().to_string(), "Named:name");
}

#[test]
fn fields_are_read_by_type() {
    let records = target();
    let (add, gpr) = (records.definition("ADD").unwrap(), records.definition("gpr").unwrap());
    assert_eq!(add.string("Name").unwrap(), "add");
    assert_eq!(add.int("Opcode").unwrap(), 1);
    assert!(add.bit("Branches").unwrap());
    assert_eq!(add.ints("Latency").unwrap(), [1, 2]);
    assert_eq!(add.records("Uses").unwrap(), [gpr]);
    assert!(matches!(add.get("Note"), Some(Value::Unset)));

    let inputs = add.dag("Inputs").unwrap();
    assert_eq!(
        (inputs.operator().to_string(), inputs.operator_name()),
        ("ins".into(), Some("all"))
    );
    let arguments: Vec<_> = inputs.arguments().map(|(it, name)| (it.to_string(), name)).collect();
    assert_eq!(arguments, [("gpr".into(), Some("rd")), ("4".into(), None)]);

    let Some(Value::Bits(encoding)) = add.get("Encoding") else { panic!("not bits") };
    let bits: Vec<_> = encoding.iter().collect();
    let Value::Unresolved(operand) = bits[1] else { panic!("resolved") };
    assert_eq!(operand.as_bit_of_field(), Some(("rd", 1)));
    assert_eq!((bits[2].as_bit(), bits[3].as_bit()), (Some(true), Some(false)));
}

#[test]
fn an_error_names_record_field_and_place() {
    let records = target();
    let add = records.definition("ADD").unwrap();
    assert_eq!(
        add.string("Branches").unwrap_err().to_string(),
        "target.td:20:43: field `Branches` of `ADD` is `1`, not a string"
    );
    assert_eq!(
        add.int("Opcod").unwrap_err().to_string(),
        "target.td:20:5: `ADD` has no field `Opcod`; did you mean `Opcode`?"
    );
    assert_eq!(add.int("Encoding").unwrap_err().location().line, 10);
}

#[test]
fn a_reader_lists_its_files_and_all_mistakes() {
    let folder = crate::folder("valid");
    let records = Reader::new().include(&folder).read(folder.join("preprocessor.td")).unwrap();
    let files: Vec<_> = records.files().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(files, ["preprocessor.td", "guarded.td", "numbers.td"]);

    let Err(Error::Input(mistakes)) = Reader::new().read_text("a.td", "def A : B;\ndef C : D;")
    else {
        panic!("no mistakes");
    };
    assert_eq!(mistakes.iter().map(|it| it.labels()[0].line()).collect::<Vec<_>>(), [1, 2]);
    assert!(matches!(Reader::new().read(folder.join("absent.td")), Err(Error::Read(..))));
}
