//! The tables as JSON.

mod dialect;
mod function;

use attrgen_core::check::Checked;
use serde_json::json;

pub(crate) fn document(checked: &Checked, profiles: u64) -> String {
    let (functions, dialects) = (checked.functions(), checked.dialects());
    let mut document = json!({ "format": 1 });
    document["profiles"] = function::profiles(functions.tables(), profiles);
    document["attributes"] = function::own_attributes(functions.tables());
    document["aliases"] = function::aliases(functions.tables());
    document["aggregates"] = function::aggregates(functions.tables());
    document["runtimes"] = function::runtimes(functions, profiles);
    document["dialects"] = dialect::dialects(dialects);
    document["enums"] = dialect::enums(dialects);
    document["interfaces"] = dialect::interfaces(dialects);
    format!("{document:#}\n")
}
