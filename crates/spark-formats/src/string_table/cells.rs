//! Keeping text as text in a spreadsheet.
//!
//! A spreadsheet runs a cell that looks like a formula, and respells one that looks like a number or a date, in quotes
//! or not. So such text is written after an apostrophe, which reading takes off again. Text that has apostrophes of its
//! own in that place gets one more, so no two texts share a cell.

const GUARD: char = '\'';
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// Without the differences that spreadsheets make by themselves: the kind of line break, and space at the ends.
pub(crate) fn tidy(text: &str) -> String {
    text.trim().replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn as_cell(text: &str) -> String {
    let text = tidy(text);
    if needs_guard(&text) { format!("{GUARD}{text}") } else { text }
}

pub(super) fn text_of(cell: &str) -> String {
    let cell = tidy(cell);
    match cell.strip_prefix(GUARD) {
        Some(text) if needs_guard(text) => text.into(),
        _ => cell,
    }
}

/// A cell that someone else wrote, as it is unless it would be run as a formula. Their numbers stay numbers.
pub(crate) fn disarm(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(FORMULA_STARTS) && cell.trim().parse::<f32>().is_err();
    if is_formula { as_cell(cell) } else { cell.into() }
}

/// Whether it is what a spreadsheet shows for a formula that failed, such as `#NAME?` or `Err:510`.
pub(super) fn is_formula_error(cell: &str) -> bool {
    let is_code = |rest: &str| rest.len() == 3 && rest.bytes().all(|byte| byte.is_ascii_digit());
    // The names are translated with the program, but keep their shape.
    let is_name = |rest: &str| {
        let name = rest.trim_start_matches(['¿', '¡']).strip_suffix(['?', '!']);
        name.is_some_and(|name| {
            name.len() > 2 && name.chars().all(|letter| letter.is_uppercase() || "/0".contains(letter))
        })
    };
    cell == "#N/A" || cell.strip_prefix('#').is_some_and(is_name) || cell.strip_prefix("Err:").is_some_and(is_code)
}

fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches(GUARD);
    let is_flag = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    text.starts_with(FORMULA_STARTS) || is_flag || is_formula_error(text) || looks_numeric(text)
}

/// Such as `007`, `$5`, `1/2`, `1e5`, `5 PM` or `May 3`.
fn looks_numeric(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_month = |word: &str| word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(&word.to_lowercase()));
    text.contains(char::is_numeric)
        && match (words.next(), words.next()) {
            (None, _) => true,
            (Some(word), None) => text.starts_with(char::is_numeric) || is_month(word),
            _ => false,
        }
}
