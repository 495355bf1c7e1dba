use alloc::string::String;
use alloc::vec::Vec;

use crate::error::{Error, ErrorKind};

/// Splits at white space. A word that begins with a quote runs to the matching one, and a backslash there stands before
/// that quote or another backslash.
pub(super) fn split(line: &str) -> Result<Vec<String>, Error> {
    let mut words = Vec::new();
    let mut letters = line.chars().peekable();
    while let Some(first) = letters.find(|letter| !letter.is_whitespace()) {
        let mut word = String::new();
        if first == '"' || first == '\'' {
            loop {
                match letters.next() {
                    None => return Err(Error::new(ErrorKind::Command, format_args!("a {first} is never closed"))),
                    Some(letter) if letter == first => break,
                    Some('\\') => word.push(letters.next_if(|next| *next == first || *next == '\\').unwrap_or('\\')),
                    Some(letter) => word.push(letter),
                }
            }
        } else {
            word.push(first);
            word.extend(letters.by_ref().take_while(|letter| !letter.is_whitespace()));
        }
        words.push(word);
    }
    Ok(words)
}
