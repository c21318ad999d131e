//! Turns a file as an editor saved it into clean UTF-8 with `\n` line ends.

pub(super) fn decode(mut bytes: Vec<u8>) -> Result<String, &'static str> {
    let text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(&bytes, u16::from_le_bytes)?,
        [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(&bytes, u16::from_be_bytes)?,
        _ => {
            if bytes.starts_with(b"\xEF\xBB\xBF") {
                bytes.drain(..3);
            }
            String::from_utf8(bytes).unwrap_or_else(|error| with_latin1(error.as_bytes()))
        }
    };
    Ok(if !text.contains('\r') {
        text
    } else if text.contains('\n') {
        text.replace("\r\n", "\n")
    } else {
        text.replace('\r', "\n")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, &'static str> {
    let (pairs, []) = bytes.as_chunks::<2>() else {
        return Err("it is UTF-16 that ends in the middle of a character");
    };
    char::decode_utf16(pairs.iter().map(|&pair| unit(pair)))
        .collect::<Result<_, _>>()
        .map_err(|_| "it is UTF-16 with half of a surrogate pair")
}

/// Reads as Latin-1 only the bytes that are not UTF-8, since edited files mix the two.
fn with_latin1(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| char::from(byte)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_gives_the_clean_text() {
        let clean = "// déjà\ndef A;\n";
        let crlf = clean.replace('\n', "\r\n");
        let le = || crlf.encode_utf16().flat_map(u16::to_le_bytes);
        let be = || crlf.encode_utf16().flat_map(u16::to_be_bytes);
        let saved: [Vec<u8>; 8] = [
            [b"\xEF\xBB\xBF", clean.as_bytes()].concat(),
            crlf.clone().into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            [0xFF, 0xFE].into_iter().chain(le()).collect(),
            [0xFE, 0xFF].into_iter().chain(be()).collect(),
            le().collect(),
            be().collect(),
            b"// d\xE9j\xC3\xA0\ndef A;\n".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(bytes).unwrap(), clean);
        }
    }

    #[test]
    fn broken_utf16_is_refused() {
        assert!(decode(vec![0xFF, 0xFE, b'a']).is_err());
        assert!(decode(vec![0xFF, 0xFE, 0x00, 0xD8]).is_err());
    }
}
