//! Judges the programs in files and folders, for `check` and `verify`. A file that cannot be judged is reported in
//! every format, so that it does not pass for a clean one, and does not stop the rest.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde::Serialize;
use stelp::{Policy, Request, RequestError};
use walkdir::{DirEntry, WalkDir};

use crate::files::name;
use crate::options::{Expected, ProgramOptions};
use crate::output::{self, BadRequest, sarif};

#[derive(clap::Args)]
pub struct Survey {
    /// Files, folders to search for programs, or `-` for stdin
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    program: ProgramOptions,
}

pub struct Judged<T> {
    pub path: PathBuf,
    pub source: String,
    pub found: T,
}

pub struct Unjudged {
    path: PathBuf,
    error: anyhow::Error,
}

impl Survey {
    /// Whether more than one file may turn up.
    pub fn is_of_several(&self) -> bool {
        self.paths.len() > 1 || self.paths.iter().any(|path| path.is_dir())
    }

    pub fn judge<T>(
        &self,
        expected: Expected,
        policy: &Policy,
        judge: impl Fn(Request) -> Result<T, RequestError>,
    ) -> impl Iterator<Item = Result<Judged<T>, Unjudged>> {
        self.paths.iter().flat_map(move |path| programs(path, expected)).map(move |path| {
            let path = path?;
            let judged = self.program.request(&path, expected, policy).and_then(|request| {
                let source = request.source.clone();
                Ok((source, judge(request).map_err(|error| anyhow!("{}: {error}", name(&path)))?))
            });
            match judged {
                Ok((source, found)) => Ok(Judged { path, source, found }),
                Err(error) => Err(Unjudged { path, error }),
            }
        })
    }
}

impl<T: Serialize> Judged<T> {
    pub fn write_json(&self) -> io::Result<()> {
        json_line(&self.path, &self.found)
    }
}

impl Unjudged {
    /// Tells stderr and `log`, and stdout too if that is for JSON Lines.
    pub fn tell(&self, log: &mut sarif::Log, in_json: bool) -> io::Result<()> {
        output::complain(&self.error);
        log.add_problem(&self.path, &format!("{:#}", self.error));
        if in_json { json_line(&self.path, BadRequest::new(&self.error)) } else { Ok(()) }
    }
}

fn json_line(path: &Path, body: impl Serialize) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a, T> {
        file: &'a str,
        #[serde(flatten)]
        body: T,
    }
    output::json_line(&Line { file: &path.to_string_lossy(), body })
}

/// A file as it is, or the programs under a folder, in order. Hidden folders and links to folders are not entered.
fn programs(path: &Path, expected: Expected) -> Vec<Result<PathBuf, Unjudged>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let is_hidden_folder = |entry: &DirEntry| {
        entry.depth() > 0 && entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(|entry| !is_hidden_folder(entry));
    let program = |entry: walkdir::Result<DirEntry>| match entry.map(DirEntry::into_path) {
        Ok(found) => (expected.includes(&found) && found.is_file()).then_some(Ok(found)),
        Err(error) => Some(Err(Unjudged { path: error.path().unwrap_or(path).into(), error: anyhow!("{error}") })),
    };
    let mut found: Vec<_> = entries.filter_map(program).collect();
    if found.is_empty() {
        found.push(Err(Unjudged {
            path: path.into(),
            error: anyhow!("there is no program to check in {}", name(path)),
        }));
    }
    found
}
