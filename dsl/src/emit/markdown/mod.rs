//! A reference page in Markdown. Docs are passed on as Markdown, and all other text is escaped.

mod dialect;
pub(crate) mod escape;
mod function;

use attrgen_core::check::Checked;

use self::escape::text;

pub(crate) fn page(checked: &Checked) -> String {
    let title = format!("# {}\n\n{}\n\n", text(checked.source()), text(&super::banner(checked)));
    let page =
        title + &function::sections(checked.functions()) + &dialect::page(checked.dialects());
    page.trim_end().to_owned() + "\n"
}
