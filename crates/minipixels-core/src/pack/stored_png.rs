//! The narrow kind of PNG file in packs: 8-bit RGBA, unfiltered and uncompressed, which a game reads without inflate.

use alloc::vec::Vec;

use crate::graphics::Image;

const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";
/// Eight bits, RGBA, deflate, standard filters, not interlaced.
const PIXEL_FORMAT: [u8; 5] = [8, 6, 0, 0, 0];
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const BLOCK_BYTES: usize = 0xFFFF;
const NO_FILTER: u8 = 0;

/// The payload of a pack's image, from rows of straight RGBA bytes.
pub fn encode_stored_png(width: u32, height: u32, rgba: &[u8]) -> Vec<u8> {
    let mut rows = Vec::with_capacity(rgba.len() + height as usize);
    for row in rgba.chunks(width.max(1) as usize * 4) {
        rows.push(NO_FILTER);
        rows.extend_from_slice(row);
    }
    let blocks = rows.len().div_ceil(BLOCK_BYTES);
    let mut file = Vec::with_capacity(rows.len() + 5 * blocks + 64);
    file.extend(SIGNATURE);
    put_chunk(&mut file, b"IHDR", |data| {
        data.extend(width.to_be_bytes().into_iter().chain(height.to_be_bytes()).chain(PIXEL_FORMAT));
    });
    put_chunk(&mut file, b"IDAT", |data| {
        data.extend(ZLIB_HEADER);
        for (index, block) in rows.chunks(BLOCK_BYTES).enumerate() {
            let length = block.len() as u16;
            data.push((index + 1 == blocks).into());
            data.extend(length.to_le_bytes().into_iter().chain((!length).to_le_bytes()));
            data.extend_from_slice(block);
        }
        data.extend(adler2::adler32_slice(&rows).to_be_bytes());
    });
    put_chunk(&mut file, b"IEND", |_| {});
    file
}

fn put_chunk(file: &mut Vec<u8>, name: &[u8; 4], put_data: impl FnOnce(&mut Vec<u8>)) {
    let start = file.len();
    file.extend([0; 4].iter().chain(name));
    put_data(file);
    let length = (file.len() - start - 8) as u32;
    file[start..start + 4].copy_from_slice(&length.to_be_bytes());
    file.extend(crc32fast::hash(&file[start + 4..]).to_be_bytes());
}

/// `None` for any other kind of PNG file, and for damaged pixels. It takes memory in proportion to the file alone.
pub(super) fn decode_stored_png(file: &[u8]) -> Option<Image> {
    let mut rest = file.strip_prefix(SIGNATURE)?;
    let (sides, []) = take_chunk(&mut rest, b"IHDR")?.strip_suffix(&PIXEL_FORMAT)?.as_chunks() else { return None };
    let [width, height] = <[[u8; 4]; 2]>::try_from(sides).ok()?.map(i32::from_be_bytes);
    let mut stream = take_chunk(&mut rest, b"IDAT")?.strip_prefix(&ZLIB_HEADER)?;
    let mut rows = Vec::with_capacity(stream.len());
    loop {
        let (&[is_last @ (0 | 1), low, high, ..], after) = stream.split_first_chunk::<5>()? else { return None };
        let (block, after) = after.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        rows.extend_from_slice(block);
        stream = after;
        if is_last == 1 {
            break;
        }
    }
    let fits = |side: i32| (1..=Image::MAX_SIZE).contains(&side).then_some(side as usize);
    let stride = fits(width)? * 4 + 1;
    let is_sound = stride.checked_mul(fits(height)?) == Some(rows.len())
        && rows.iter().step_by(stride).all(|&filter| filter == NO_FILTER)
        && stream == adler2::adler32_slice(&rows).to_be_bytes();
    let pixel = |x: i32, y: i32| rows.get(y as usize * stride + 1 + x as usize * 4..)?.first_chunk::<4>().copied();
    is_sound.then(|| Image::from_fn(width, height, |x, y| pixel(x, y).unwrap_or_default().into()))
}

/// The data of the next chunk, which must have this name.
fn take_chunk<'a>(rest: &mut &'a [u8], name: &[u8; 4]) -> Option<&'a [u8]> {
    let (length, after) = rest.split_first_chunk()?;
    let (data, after) = after.strip_prefix(name)?.split_at_checked(u32::from_be_bytes(*length) as usize)?;
    *rest = after.get(4..)?;
    Some(data)
}
