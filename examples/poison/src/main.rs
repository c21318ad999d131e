//! Two designs of poison. `#ub.poison` takes whatever type it is materialized at, and
//! `#ub.poison<i32>` carries its own type.

use attrgen_runtime::dialect::{Context, Error, Type};

mod untyped {
    attrgen_macros::include_defs!("untyped.td");
}

mod typed {
    attrgen_macros::include_defs!("typed.td", deny = ["untyped-constant"]);
}

fn materialize(register: fn(&mut Context), text: &str, ty: Type) -> Result<String, Error> {
    let mut context = Context::new();
    register(&mut context);
    let attribute = context.parse_attribute(text)?;
    Ok(match context.materialize_constant(&attribute, &ty) {
        Ok(constant) => {
            let name = constant.operation().name();
            format!("{name} of {} folds to {}", constant.ty(), constant.fold())
        }
        Err(why) => why.to_string(),
    })
}

fn run() -> Result<Vec<String>, Error> {
    Ok(vec![
        materialize(untyped::register, "#ub.poison", Type::I32)?,
        materialize(untyped::register, "#ub.poison", Type::F32)?,
        materialize(typed::register, "#ub.poison<i32>", Type::I32)?,
        materialize(typed::register, "#ub.poison<i32>", Type::F32)?,
        materialize(typed::register, "7 : i32", Type::I32)?,
    ])
}

fn main() -> Result<(), Error> {
    println!("{}", run()?.join("\n"));
    Ok(())
}

#[test]
fn output() {
    let expected = [
        "ub.poison of i32 folds to #ub.poison",
        "ub.poison of f32 folds to #ub.poison",
        "ub.poison of i32 folds to #ub.poison<i32>",
        "`#ub.poison<i32>` has the type `i32`, but `f32` was asked for",
        "no `ConstantLike` operation holds `7 : i32`",
    ];
    assert_eq!(run().unwrap(), expected);
}
