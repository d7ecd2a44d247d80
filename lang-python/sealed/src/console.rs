//! A cell's standard output and error. Both count towards one limit, and what fits is kept when it is reached.

use stelp_core::Stop;

use crate::protocol::Stream;

/// Hears standard output as it is written.
pub type OutputSink = Box<dyn FnMut(&str) + Send>;

#[derive(Default)]
pub(crate) struct Console {
    /// For each stream: its text, and the start of a character whose end has not come yet.
    streams: [(String, Vec<u8>); 2],
    room: usize,
    sink: Option<OutputSink>,
}

impl Console {
    pub fn new(room: usize, sink: Option<OutputSink>) -> Self {
        Self { room, sink, ..Self::default() }
    }

    pub fn write(&mut self, stream: Stream, bytes: &[u8]) -> Result<(), Stop> {
        let (text, pending) = &mut self.streams[stream as usize];
        pending.extend_from_slice(bytes);
        let last = pending.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
        let is_cut_short = str::from_utf8(last).is_err_and(|error| error.error_len().is_none());
        let whole = pending.len() - if is_cut_short { last.len() } else { 0 };
        let new = String::from_utf8_lossy(&pending[..whole]);
        let kept = &new[..new.floor_char_boundary(self.room)];
        let fits = kept.len() == new.len();
        self.room = if fits { self.room - kept.len() } else { 0 };
        text.push_str(kept);
        if let (Stream::Stdout, Some(sink), false) = (stream, &mut self.sink, kept.is_empty()) {
            sink(kept);
        }
        pending.drain(..whole);
        if fits { Ok(()) } else { Err(Stop::Output) }
    }

    /// Standard output, and standard error.
    pub fn into_texts(self) -> [String; 2] {
        self.streams.map(|(text, _)| text)
    }
}

#[test]
fn text_is_the_same_wherever_its_bytes_are_cut() {
    let bytes = b"a\xc3\xa9\xff\xe2\x82b\xf0\x9f\x8d\xb5";
    for size in 1..bytes.len() {
        let mut console = Console::new(100, None);
        bytes.chunks(size).try_for_each(|chunk| console.write(Stream::Stdout, chunk)).unwrap();
        assert_eq!(console.into_texts()[0], String::from_utf8_lossy(bytes));
    }
}
