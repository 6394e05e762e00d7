//! Every encoding but PCM WAV, through Symphonia.

use std::io::{Cursor, ErrorKind};

use minipixels_core::audio::SoundError;
use minipixels_core::audio::stored::Clip;
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::{get_codecs, get_probe};

use crate::{Error, MAX_SECONDS};

/// Bounds memory where the rate is high: 256 MB in stereo.
const MAX_FRAMES: f64 = (1 << 26) as f64;
/// Decoders differ by a block or so on where a file ends.
const LENGTH_SLACK: u64 = 8192;

/// `guess` is what the first bytes suggest.
pub fn decode(file: &[u8], guess: SoundError) -> Result<Clip, Error> {
    let help = "export it as WAV, OGG Vorbis, FLAC, MP3 or MIDI";
    let unsupported = || Error { message: "this file's encoding is not supported (Opus and AAC are not)".into(), help };
    let source = MediaSourceStream::new(Box::new(Cursor::new(file)), Default::default());
    let probed = get_probe().probe(&Default::default(), source, Default::default(), Default::default());
    let mut reader = probed.map_err(|fault| match (guess, fault) {
        (SoundError::Unknown, _) => Error { message: guess.to_string(), help },
        (_, Fault::Unsupported(what)) if !what.contains("probe") => unsupported(),
        (_, fault) => Error::damaged(fault),
    })?;
    let track = reader.default_track(TrackType::Audio).ok_or_else(unsupported)?;
    let (id, promised) = (track.id, track.num_frames.unwrap_or(0));
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or_else(unsupported)?;
    let mut decoder =
        get_codecs().make_audio_decoder(parameters, &Default::default()).map_err(|fault| match fault {
            Fault::Unsupported(_) => unsupported(),
            fault => Error::damaged(fault),
        })?;

    let mut clip = Clip { rate: parameters.sample_rate.unwrap_or(0), channels: Vec::new(), looped: None };
    let mut samples = Vec::<i16>::new();
    loop {
        let at = |fault| Error::damaged(format!("{fault}, at {:.2} s", clip.frames() as f32 / clip.rate.max(1) as f32));
        let packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == id => packet,
            Ok(Some(_)) => continue,
            Ok(None) => break,
            Err(Fault::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(fault) => return Err(at(fault)),
        };
        let decoded = decoder.decode(&packet).map_err(at)?;
        decoded.copy_to_vec_interleaved(&mut samples);
        clip.rate = decoded.spec().rate();
        samples.chunks_exact(decoded.num_planes().max(1)).for_each(|frame| clip.push_frame(frame));
        if f64::from(clip.frames()) > (MAX_SECONDS * f64::from(clip.rate)).min(MAX_FRAMES) {
            return Err(Error::too_long());
        }
    }
    // Without a header that counts them, an MP3's frames are only estimated from its size.
    let is_estimate = guess == SoundError::NeedsFeature("mp3");
    if clip.frames() == 0 || !is_estimate && u64::from(clip.frames()) + LENGTH_SLACK < promised {
        return Err(Error::damaged(format!("it has {} of its {promised} frames", clip.frames())));
    }
    clip.looped = tagged_loop(&mut *reader, clip.frames());
    Ok(clip)
}

/// The loop in the `LOOPSTART` and `LOOPLENGTH` or `LOOPEND` comments that game music often has, in frames.
fn tagged_loop(reader: &mut dyn FormatReader, frames: u32) -> Option<std::ops::Range<u32>> {
    let mut metadata = reader.metadata();
    let revision = metadata.skip_to_latest()?;
    let tags = || revision.media.tags.iter().chain(revision.per_track.iter().flat_map(|track| &track.metadata.tags));
    let number = |key: &str| {
        tags().find(|tag| tag.raw.key.eq_ignore_ascii_case(key))?.raw.value.to_string().trim().parse::<u32>().ok()
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH").map(|length| start.saturating_add(length)).or_else(|| number("LOOPEND"));
    Some(start..end.unwrap_or(frames).min(frames)).filter(|looped| !looped.is_empty())
}
