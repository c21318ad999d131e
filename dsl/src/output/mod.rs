//! The one writer of outputs. It never overwrites an input, and a failure changes no file.

mod depfile;
mod guard;
mod place;
mod staged;

use std::io::{self, Write};
use std::path::Path;

use attrgen_tablegen::diagnostic::error::{self, Error};

pub(crate) use self::guard::Inputs;
use self::place::Place;

/// Where the output of a command goes.
#[derive(Default)]
pub(crate) struct Output<'a> {
    /// `None` stands for standard output.
    pub(crate) path: Option<&'a Path>,
    /// It needs a `path`, which is the target of its rule.
    pub(crate) depfile: Option<&'a Path>,
    pub(crate) inputs: Inputs<'a>,
    /// Whether a file that already has the content gets a new timestamp.
    pub(crate) always_touches: bool,
}

impl Output<'_> {
    pub(crate) fn write(&self, content: &[u8]) -> Result<(), Error> {
        let Some(path) = self.path else {
            return self.write_with(&|out| out.write_all(content));
        };
        let (output, depfile) = self.places()?;
        let output = staged::stage(&output, content, self.always_touches)?;
        let Some(depfile) = depfile else {
            return staged::commit(vec![output]);
        };
        let rule = depfile::rule(path, &self.inputs.files);
        // The output is committed last, since nothing can take back what a pipe has been given.
        staged::commit(vec![staged::stage(&depfile, &rule, false)?, output])
    }

    /// As [`write`](Self::write), but standard output gets the content while it is being made.
    pub(crate) fn write_with(
        &self,
        make: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let Some(path) = self.path else {
            self.places()?;
            return staged::to_stdout(make).map_err(error::unwritable(Place::stdout().name));
        };
        let mut content = Vec::new();
        make(&mut content).map_err(error::unwritable(path))?;
        self.write(&content)
    }

    /// Whether the file already has this content. A checkout may have changed its line ends.
    pub(crate) fn is_current(&self, content: &str) -> Result<bool, Error> {
        let Some(path) = self.path.filter(|path| path.is_file()) else {
            return Ok(false);
        };
        self.places()?;
        let has = |text: &str| staged::is_current(path, text.as_bytes());
        Ok(has(content) || has(&content.replace('\n', "\r\n")))
    }

    /// The place of the output, and that of the depfile if there is one. Neither is an input.
    fn places(&self) -> Result<(Place<'_>, Option<Place<'_>>), Error> {
        let output = self.path.map_or(Ok(Place::stdout()), Place::of)?;
        if self.path.is_none() && self.depfile.is_some() {
            return Err(Error::Usage(
                "a depfile names its output, so `-d` needs a file after `-o`".to_owned(),
            ));
        }
        let depfile = self.depfile.map(Place::of).transpose()?;
        guard::check(&output, depfile.as_ref(), &self.inputs)?;
        Ok((output, depfile))
    }
}
