//! Writes the smallest TrueType font: a space, and one outline for the letter A.

/// Eight pixels of 128 units to the em, with seven above the baseline. `corners` are in units, y upward.
pub fn font(corners: &[(i16, i16)], advance: i16) -> Vec<u8> {
    let (xs, ys): (Vec<_>, Vec<_>) = corners.iter().copied().unzip();
    let steps =
        |values: &[i16]| words(&Vec::from_iter(values.iter().zip([0].iter().chain(values)).map(|(a, b)| a - b)));
    let header = words(&[1, 0, 0, *xs.iter().max().unwrap(), *ys.iter().max().unwrap(), corners.len() as i16 - 1, 0]);
    let mut glyph = [header, vec![1; corners.len()], steps(&xs), steps(&ys)].concat();
    glyph.resize(glyph.len().next_multiple_of(2), 0);
    let mut head = [0; 27];
    (head[0], head[9]) = (1, 1024);
    let mut horizontal = [0; 18];
    (horizontal[0], horizontal[2], horizontal[3], horizontal[17]) = (1, 896, -128, 3);
    let mut characters = [0; 34];
    (characters[0], characters[33]) = (1, 2);
    let tables = [
        (b"cmap", [words(&[0, 1, 0, 3, 0, 12, 6, 78, 0, 32, 34]), words(&characters)].concat()),
        (b"glyf", glyph.clone()),
        (b"head", words(&head)),
        (b"hhea", words(&horizontal)),
        (b"hmtx", words(&[0, 0, 256, 0, advance, 0])),
        (b"loca", words(&[0, 0, 0, glyph.len() as i16 / 2])),
        (b"maxp", words(&[0, 0x5000, 3])),
    ];
    let (mut file, mut contents) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + contents.len();
        file.extend([tag.to_vec(), words(&[0, 0, 0, offset as i16, 0, table.len() as i16])].concat());
        contents.extend_from_slice(table);
    }
    [file, contents].concat()
}

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}
