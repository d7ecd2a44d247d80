//! What the verifications of several files come to.

use std::io::{self, Write};

use serde::Serialize;
use stelp::verify::{Verdict, Verification};

#[derive(Default, Serialize)]
pub struct Summary {
    files: usize,
    not_run: usize,
    confirmed: usize,
    refuted: usize,
    inconclusive: usize,
    /// Files that the check allows without a weakness finding.
    clean: usize,
    clean_but_confirmed: usize,
    /// Absent without a clean file.
    #[serde(skip_serializing_if = "Option::is_none")]
    share: Option<f64>,
}

impl Summary {
    pub fn add(&mut self, verification: &Verification) {
        let (confirmed, is_clean) = (verification.count(Verdict::Confirmed), verification.is_statically_clean());
        self.files += 1;
        self.not_run += usize::from(verification.not_run.is_some());
        self.confirmed += confirmed;
        self.refuted += verification.count(Verdict::Refuted);
        self.inconclusive += verification.count(Verdict::Inconclusive);
        self.clean += usize::from(is_clean);
        self.clean_but_confirmed += usize::from(is_clean && confirmed > 0);
        self.share = (self.clean > 0).then(|| self.clean_but_confirmed as f64 / self.clean as f64);
    }

    pub fn write(&self, to: &mut dyn Write, is_of_several: bool) -> io::Result<()> {
        let Self { files, not_run, confirmed, refuted, inconclusive, clean, clean_but_confirmed, share } = self;
        if *files == 0 {
            return Ok(());
        }
        writeln!(to, "{confirmed} confirmed, {refuted} refuted, {inconclusive} inconclusive")?;
        if *not_run > 0 {
            writeln!(to, "{not_run} of {files} files could not be run; a policy has to allow what a program uses")?;
        }
        if let Some(percent) = share.filter(|_| is_of_several).map(|share| share * 100.0) {
            writeln!(
                to,
                "{clean_but_confirmed} of {clean} statically clean files ({percent:.1}%) have a confirmed weakness"
            )?;
        }
        Ok(())
    }
}
