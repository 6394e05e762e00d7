//! Converts a Standard MIDI File into a score, doing here all that the synthesiser would otherwise need code for.

mod arrange;
mod instruments;
mod loudness;
mod parse;
mod perform;
mod tempo;

use crate::{Error, Form, Imported, MAX_SECONDS, Options};

pub fn import(file: &[u8], options: &Options) -> Result<Imported, Error> {
    let sequence = parse::parse(file)?;
    let tempo = tempo::TempoMap::new(&sequence);
    let seconds = tempo.seconds(sequence.end);
    if seconds > MAX_SECONDS {
        return Err(Error::too_long());
    }
    let performance = perform::perform(&sequence);
    let whole = tempo.whole_beats(sequence.end);
    let end = performance.loop_end.unwrap_or(whole);
    let start = performance.loop_start.filter(|&start| start < end).unwrap_or(0);
    // A loop may end in a rest that the file leaves out.
    let length = tempo.seconds(whole).max(options.loop_end.unwrap_or(0.0).min(MAX_SECONDS));
    let looped = options.looped(tempo.seconds(start)..tempo.seconds(end), length)?;
    let mut score = arrange::arrange(&performance, &tempo, seconds, looped)?;
    score.gain = loudness::gain(&score);
    Ok(Imported { form: Form::Song { notes: performance.notes.len() }, bytes: score.to_bytes(), seconds })
}
