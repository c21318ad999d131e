use attrgen_macros::implements;

#[derive(Clone, Copy, attrgen_macros::Runtime)]
enum Rt {
    #[function(fn start())]
    Start,
    #[function(fn stop())]
    Stop,
    #[function(fn wait())]
    Wait,
}

#[implements(Rt::Start)]
extern "C" fn start() {}

#[implements(Rt::Stop)]
fn not_extern() {}

#[implements(Stop)]
extern "C" fn no_runtime() {}

fn main() {
    let _ = attrgen_runtime::implementations!(Rt: start);
    let _ = attrgen_runtime::implementations!(Rt: start, start);
}
