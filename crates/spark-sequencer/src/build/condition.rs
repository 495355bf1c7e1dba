//! Parses a `when`, and checks its types.
//!
//! ```text
//! or         = and { "or" and }
//! and        = not { "and" not }
//! not        = "not" not | comparison
//! comparison = value [ ("==" | "!=" | "<" | "<=" | ">" | ">=") value ]
//! value      = name | number | text | "true" | "false" | "(" or ")"
//! ```

use alloc::boxed::Box;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt::Display;

use crate::draft::{VariableKind, VariableValue};
use crate::sequence::{Comparison, Expression, Variables};

/// Of brackets and `not`s. Parsing and evaluating recurse this deep.
const MAX_NESTING: usize = 32;

/// One that begins another comes after it.
const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Ordering::is_eq),
    ("!=", Ordering::is_ne),
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
];

/// What other languages write, and what to write instead.
const FOREIGN: [(&str, &str); 4] = [("&", "and"), ("|", "or"), ("!", "not"), ("=", "==")];

/// The error is a message that gives the column.
pub(super) fn parse(text: &str, variables: &Variables) -> Result<Expression, String> {
    let mut parser = Parser { text, rest: text.trim_start(), variables, depth: 0 };
    let whole = parser.or()?;
    if !parser.rest.is_empty() {
        return Err(parser.expected("`and`, `or` or the end"));
    }
    parser.boolean(whole)
}

struct Parser<'a> {
    text: &'a str,
    /// What is still to be read. It never begins with a space.
    rest: &'a str,
    variables: &'a Variables,
    depth: usize,
}

struct Typed<'a> {
    expression: Expression,
    kind: VariableKind,
    /// The condition from its start on.
    from: &'a str,
}

type Parsed<'a> = Result<Typed<'a>, String>;

impl<'a> Parser<'a> {
    fn or(&mut self) -> Parsed<'a> {
        self.joined("or", Self::and, Expression::Or)
    }

    fn and(&mut self) -> Parsed<'a> {
        self.joined("and", Self::not, Expression::And)
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Parsed<'a>,
        join: fn(Vec<Expression>) -> Expression,
    ) -> Parsed<'a> {
        let from = self.rest;
        let first = part(self)?;
        if self.next_word() != word {
            return Ok(first);
        }
        let mut parts = Vec::from([self.boolean(first)?]);
        while self.next_word() == word {
            self.advance(word.len());
            let next = part(self)?;
            parts.push(self.boolean(next)?);
        }
        Ok(Typed { expression: join(parts), kind: VariableKind::Bool, from })
    }

    fn not(&mut self) -> Parsed<'a> {
        let from = self.rest;
        if self.next_word() != "not" {
            return self.comparison();
        }
        let inner = self.nested("not", Self::not)?;
        Ok(Typed { expression: Expression::Not(Box::new(self.boolean(inner)?)), kind: VariableKind::Bool, from })
    }

    fn comparison(&mut self) -> Parsed<'a> {
        let left = self.value()?;
        let at_sign = self.rest;
        let Some((sign, comparison)) = COMPARISONS.iter().find(|(sign, _)| at_sign.starts_with(sign)) else {
            return Ok(left);
        };
        self.advance(sign.len());
        let right = self.value()?;
        if left.kind != right.kind {
            return Err(self.error(at_sign, format_args!("`{sign}` compares {} with {}", left.kind, right.kind)));
        }
        let expression = Expression::Compare(Box::new([left.expression, right.expression]), *comparison);
        Ok(Typed { expression, kind: VariableKind::Bool, from: left.from })
    }

    fn value(&mut self) -> Parsed<'a> {
        let from = self.rest;
        let literal = match from.chars().next() {
            Some('(') => return self.bracketed(),
            Some(quote @ ('"' | '\'')) => self.quoted(quote)?,
            Some('0'..='9' | '-' | '+' | '.') => self.number()?,
            _ => match self.next_word() {
                "" | "and" | "or" | "not" => return Err(self.expected("a variable or a value")),
                word @ ("true" | "false") => {
                    self.advance(word.len());
                    VariableValue::Bool(word == "true")
                }
                name => return self.variable(name),
            },
        };
        Ok(Typed { kind: literal.kind(), expression: Expression::Literal(literal), from })
    }

    fn variable(&mut self, name: &str) -> Parsed<'a> {
        let from = self.rest;
        let unknown = || self.error(from, format_args!("there is no variable named {name:?}"));
        let variable = self.variables.named(name).ok_or_else(unknown)?;
        self.advance(name.len());
        Ok(Typed { expression: Expression::Variable(variable), kind: self.variables.defaults[variable].kind(), from })
    }

    fn bracketed(&mut self) -> Parsed<'a> {
        let from = self.rest;
        let inner = self.nested("(", Self::or)?;
        match self.rest.chars().next() {
            Some(')') => self.advance(1),
            Some(_) => return Err(self.expected("`and`, `or` or `)`")),
            None => return Err(self.error(from, "this bracket is never closed")),
        }
        Ok(Typed { from, ..inner })
    }

    fn quoted(&mut self, quote: char) -> Result<VariableValue, String> {
        let unclosed = || self.error(self.rest, "this quote is never closed");
        let (text, _) = self.rest[1..].split_once(quote).ok_or_else(unclosed)?;
        self.advance(text.len() + 2);
        Ok(text.into())
    }

    fn number(&mut self) -> Result<VariableValue, String> {
        let digits = self.next_run(|letter| is_in_variable_name(letter) || matches!(letter, '-' | '+'));
        let number = digits.parse().ok().map(VariableValue::Number).filter(VariableValue::is_valid);
        let number = number.ok_or_else(|| self.error(self.rest, format_args!("{digits:?} is not a finite number")))?;
        self.advance(digits.len());
        Ok(number)
    }

    /// Reads `opener`, and then what lies one level deeper.
    fn nested(&mut self, opener: &str, inner: fn(&mut Self) -> Parsed<'a>) -> Parsed<'a> {
        if self.depth == MAX_NESTING {
            return Err(self.error(self.rest, format_args!("brackets and `not` nest at most {MAX_NESTING} deep")));
        }
        self.advance(opener.len());
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    fn boolean(&self, part: Typed<'a>) -> Result<Expression, String> {
        if part.kind == VariableKind::Bool {
            return Ok(part.expression);
        }
        Err(self
            .error(part.from, format_args!("this is {}, and not true or false; compare it with something", part.kind)))
    }

    fn next_word(&self) -> &'a str {
        self.next_run(is_in_variable_name)
    }

    fn next_run(&self, belongs: impl Fn(char) -> bool) -> &'a str {
        &self.rest[..self.rest.find(|letter| !belongs(letter)).unwrap_or(self.rest.len())]
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn expected(&self, what: &str) -> String {
        let is_comparison = COMPARISONS.iter().any(|(sign, _)| self.rest.starts_with(sign));
        let foreign = FOREIGN.iter().find(|(sign, _)| self.rest.starts_with(sign) && !is_comparison);
        let hint = foreign.map(|(_, own)| format!("; write `{own}`")).unwrap_or_default();
        self.error(self.rest, format_args!("expected {what}{hint}"))
    }

    /// `from` is the condition from the fault on.
    fn error(&self, from: &str, message: impl Display) -> String {
        const MOST_QUOTED: usize = 60;
        let column = self.text[..self.text.len() - from.len()].chars().count() + 1;
        let is_short = self.text.chars().nth(MOST_QUOTED).is_none();
        let condition = if is_short { format!("{:?}", self.text) } else { "the condition".to_string() };
        format!("at column {column} of {condition}: {message}")
    }
}

/// Whether a condition reads `letter` as part of a name.
pub fn is_in_variable_name(letter: char) -> bool {
    // Beyond ASCII all but spaces count, since many scripts need marks that are not letters.
    letter.is_ascii_alphanumeric() || matches!(letter, '_' | '.') || !(letter.is_ascii() || letter.is_whitespace())
}
