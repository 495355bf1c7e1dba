//! Putting users' words into messages.

/// Spells out whatever a terminal would obey rather than show.
pub(crate) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders { safe.extend(letter.escape_default()) } else { safe.push(letter) }
    }
    safe
}

/// In quotes, and cut short if it is long.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

fn folded(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|letter| !matches!(letter, '-' | '_')).flat_map(char::to_lowercase)
}

/// Equal but for case, `-` and `_`.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    folded(a).eq(folded(b))
}

/// The candidate that `written` is most likely a slip for.
pub(crate) fn nearest<S: AsRef<str>>(written: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    nearest_within(written, candidates, |length| (length + 1) / 3)
}

/// The same, where `most_edits` says how many letters may be wrong in a word of some length.
pub(crate) fn nearest_within<S: AsRef<str>>(
    written: &str,
    candidates: impl IntoIterator<Item = S>,
    most_edits: fn(usize) -> usize,
) -> Option<S> {
    // Comparing is quadratic, and a long name is no slip of the finger.
    let short = |name: &str| folded(name).take(48).collect::<String>();
    let written = short(written);
    let length = written.chars().count();
    let scored = candidates.into_iter().take(2000).filter_map(|candidate| {
        let known = short(candidate.as_ref());
        let distance = strsim::osa_distance(&written, &known);
        let shares_start = length.min(known.len()) >= 3 && (known.starts_with(&written) || written.starts_with(&known));
        (distance <= most_edits(length) || shares_start).then_some((distance, candidate))
    });
    scored.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

pub(crate) fn did_you_mean(name: impl AsRef<str>) -> String {
    format!("did you mean {}?", quote(name.as_ref()))
}

/// The nearest candidate if one is near, else the first of them all.
pub(crate) fn choices<S: AsRef<str>>(written: &str, candidates: &[S]) -> Option<String> {
    nearest(written, candidates).map(did_you_mean).or_else(|| list_choices(candidates))
}

/// The first of the candidates, if there are any.
pub(crate) fn list_choices<S: AsRef<str>>(candidates: &[S]) -> Option<String> {
    const LISTED: usize = 24;
    let listed: Vec<_> = candidates.iter().take(LISTED).map(|name| quote(name.as_ref())).collect();
    let more = if candidates.len() > LISTED { " and more" } else { "" };
    (!listed.is_empty()).then(|| format!("the choices are {}{more}", listed.join(", ")))
}
