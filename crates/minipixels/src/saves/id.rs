//! Turns a game's id, which may be any title, into a file name while the game compiles.

use crate::Config;

/// Longer ids are cut short, well inside every system's limit on a name.
const MAX_LENGTH: usize = 120;

/// Spaces become `-`, and each other byte that is not safe everywhere becomes `_` and two hexadecimal digits.
const fn escape(id: &[u8]) -> ([u8; MAX_LENGTH], usize) {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let (mut name, mut length, mut index) = ([b'_'; MAX_LENGTH], 0, 0);
    while index < id.len() && length + 3 <= MAX_LENGTH {
        let byte = id[index];
        let inner_dot = byte == b'.' && index > 0 && index + 1 < id.len();
        if byte.is_ascii_alphanumeric() || inner_dot || matches!(byte, b'-' | b'_' | b' ') {
            name[length] = if byte == b' ' { b'-' } else { byte };
            length += 1;
        } else {
            name[length + 1] = DIGITS[byte as usize >> 4];
            name[length + 2] = DIGITS[byte as usize & 15];
            length += 3;
        }
        index += 1;
    }
    (name, if length == 0 { 1 } else { length })
}

/// The length of [`storage_id`].
pub const fn storage_id_length(config: &Config) -> usize {
    escape(config.id.as_bytes()).1
}

/// The game's id in ASCII letters, digits, `-`, `_` and `.`.
pub const fn storage_id<const LENGTH: usize>(config: &Config) -> [u8; LENGTH] {
    *escape(config.id.as_bytes()).0.first_chunk().expect("the length comes from storage_id_length")
}
