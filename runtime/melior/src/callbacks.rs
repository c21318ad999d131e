//! What `bridge.cpp` calls. Each function turns an error or a panic into the text of a diagnostic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use attrgen_runtime::dialect::{Dialect, Error};

use crate::Bridge;
use crate::ffi::{self, BodySink, EffectSink, ErrorSink, Handle, RawOperation, Slice, Text, View};
use crate::row::Row;
use crate::values::Values;

/// A dialect that MLIR owns.
pub(crate) struct Loaded {
    pub(crate) name: &'static str,
    pub(crate) tables: Vec<&'static Dialect>,
    pub(crate) rows: Vec<Row>,
    pub(crate) values: Arc<Values>,
}

#[repr(C)]
pub(crate) struct Callbacks {
    parse: extern "C" fn(&Loaded, Text<'_>, Slice<'_, Handle>, ErrorSink, &mut usize) -> Handle,
    print: extern "C" fn(&Loaded, Handle, BodySink, ErrorSink),
    replace: extern "C" fn(&Loaded, Handle, Slice<'_, Handle>, ErrorSink) -> Handle,
    materialize: extern "C" fn(&Loaded, Handle, Handle, ErrorSink) -> Option<&Row>,
    release: extern "C" fn(Box<Loaded>),
    verify: extern "C" fn(&Row, &View<'_>, ErrorSink),
    run_hook: extern "C" fn(&Row, RawOperation<'_>, ErrorSink),
    effects: extern "C" fn(&Row, &View<'_>, EffectSink, ErrorSink),
    speculate: extern "C" fn(&Row, Slice<'_, Handle>, ErrorSink) -> i32,
}

pub(crate) static CALLBACKS: Callbacks =
    Callbacks { parse, print, replace, materialize, release, verify, run_hook, effects, speculate };

/// Runs `work`, and gives a panic in it as an error.
pub(crate) fn catch<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(format!("panicked in Rust: {message}").into())
    })
}

fn guard<T>(sink: &ErrorSink, work: impl FnOnce() -> Result<T, Error>) -> Option<T> {
    // C++ takes an empty text for success.
    let report = |error: Error| match error.message() {
        "" => sink.write("is not valid"),
        message => sink.write(message),
    };
    catch(work).map_err(report).ok()
}

extern "C" fn parse(
    dialect: &Loaded,
    text: Text<'_>,
    parts: Slice<'_, Handle>,
    error: ErrorSink,
    offset: &mut usize,
) -> Handle {
    let parsed = guard(&error, || {
        let text = str::from_utf8(text.items()).map_err(|_| "the text is not UTF-8")?;
        let value = dialect.values.parse(text, parts.items());
        value.inspect_err(|error| *offset = error.offset().unwrap_or(0))
    });
    parsed.unwrap_or(Handle::NONE)
}

extern "C" fn print(dialect: &Loaded, value: Handle, body: BodySink, error: ErrorSink) {
    guard(&error, || dialect.values.print(value, |text, part| body.push(text, part)));
}

extern "C" fn replace(
    dialect: &Loaded,
    value: Handle,
    parts: Slice<'_, Handle>,
    error: ErrorSink,
) -> Handle {
    guard(&error, || dialect.values.replace(value, parts.items())).unwrap_or(Handle::NONE)
}

extern "C" fn materialize(
    dialect: &Loaded,
    value: Handle,
    ty: Handle,
    error: ErrorSink,
) -> Option<&Row> {
    guard(&error, || {
        let (value, ty) = (dialect.values.attribute(value)?, dialect.values.ty(ty)?);
        let mut constants =
            dialect.tables.iter().filter_map(|it| it.materialize_constant(&value, &ty).ok());
        Ok(constants.find_map(|constant| {
            let name = constant.operation().name();
            dialect.rows.iter().find(|row| row.operation.name() == name && row.is_constant())
        }))
    })?
}

extern "C" fn release(dialect: Box<Loaded>) {
    // A hook may own a value whose `drop` panics, and no diagnostic can be given any more.
    _ = catch_unwind(AssertUnwindSafe(|| drop(dialect)));
}

extern "C" fn verify(row: &Row, view: &View<'_>, error: ErrorSink) {
    guard(&error, || crate::verify::operation(row, view));
}

extern "C" fn run_hook(row: &Row, operation: RawOperation<'_>, error: ErrorSink) {
    let Some(hook) = &row.hook else { return };
    let bridge = Bridge::new(row.values.clone());
    guard(&error, || hook(operation.get(), &bridge).map_err(|error| error.to_string().into()));
}

extern "C" fn effects(row: &Row, view: &View<'_>, effects: EffectSink, error: ErrorSink) {
    guard(&error, || {
        row.effects(view, |effect| effects.push(effect));
        Ok(())
    });
}

extern "C" fn speculate(row: &Row, constants: Slice<'_, Handle>, error: ErrorSink) -> i32 {
    let answer = guard(&error, || {
        // A constant that Rust cannot read counts as unknown.
        let read = |constant: &Handle| row.values.attribute(constant.get()?).ok();
        Ok(row.operation.speculatability(&constants.items().iter().map(read).collect::<Vec<_>>()))
    });
    ffi::speculation_code(answer.unwrap_or(attrgen_runtime::Speculatability::NotSpeculatable))
}
