//! A listing of the public API, which may only grow.
//!
//! It is read from rustdoc's pages, because they hold what macros make and need no nightly compiler.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{self, cargo};

const CRATES: [&str; 6] =
    ["spark-curves", "spark-timeline", "spark-sequencer", "spark-hecs-adapter", "spark-formats", "spark-kira"];

/// Builds the pages, with warnings denied. `selection` is cargo's flags for packages and their features.
pub(crate) fn document(selection: &str) -> Result<()> {
    shell::run(cargo(&format!("doc {selection} --locked --no-deps")).env("RUSTDOCFLAGS", "-D warnings"))
}

/// Adds new items to the listings. A line is taken out only by hand, so that a break cannot slip in.
pub(crate) fn record() -> Result<()> {
    let packages = CRATES.map(|name| format!("--package {name}")).join(" ");
    document(&format!("{packages} {}", shell::portable_features(|name| CRATES.contains(&name))?))?;
    record_listings(&CRATES, &pages()?)
}

/// `pages` is the folder of rustdoc's.
pub(crate) fn record_listings(crates: &[&str], pages: &Path) -> Result<()> {
    for name in crates {
        let lines: Vec<_> = current(name, pages)?.union(&recorded(name)).map(|line| format!("{line}\n")).collect();
        fs::write(listing(name), lines.concat())?;
    }
    compare_listings(crates, pages)
}

pub(crate) fn compare() -> Result<()> {
    compare_listings(&CRATES, &pages()?)
}

fn pages() -> Result<PathBuf> {
    Ok(shell::target_folder()?.join("doc"))
}

pub(crate) fn compare_listings(crates: &[&str], pages: &Path) -> Result<()> {
    let mut changes = Vec::new();
    for name in crates {
        let (current, recorded) = (current(name, pages)?, recorded(name));
        changes.extend(recorded.difference(&current).map(|line| format!("{name} no longer has {line}")));
        changes.extend(current.difference(&recorded).map(|line| format!("{name} has the new {line}")));
    }
    let advice = "What was released must stay. Record what is new with `cargo xtask api`, or `bevy --api`.";
    ensure!(changes.is_empty(), "the public API has changed:\n  {}\n{advice}", changes.join("\n  "));
    Ok(())
}

fn listing(name: &str) -> PathBuf {
    shell::root().join("compat/api").join(name).with_extension("txt")
}

fn recorded(name: &str) -> BTreeSet<String> {
    fs::read_to_string(listing(name)).unwrap_or_default().lines().map(String::from).collect()
}

fn current(name: &str, pages: &Path) -> Result<BTreeSet<String>> {
    let folder = pages.join(name.replace('-', "_"));
    let read = |page: &Path| fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()));
    let mut lines = BTreeSet::new();
    for page in between(&read(&folder.join("all.html"))?, "<li><a href=\"", "\"").filter(|page| !page.starts_with('#'))
    {
        let item = page.trim_end_matches(".html");
        lines.extend(declarations(&read(&folder.join(page))?).into_iter().map(|line| format!("{item}: {line}")));
    }
    // What one of our crates passes on from another.
    let front = read(&folder.join("index.html"))?;
    lines.extend(between(&front, "<dt id=\"reexport.", "\"").map(|item| format!("use.{item}")));
    ensure!(!lines.is_empty(), "rustdoc's pages for {name} list nothing; has their layout changed?");
    Ok(lines)
}

/// One line for the item, and one for each of its fields, variants, methods and trait implementations.
fn declarations(page: &str) -> Vec<String> {
    let before = |text: &'_ str, id: &str| text.split(&format!("<h2 id=\"{id}")).next().unwrap_or_default().to_owned();
    let page = before(page, "blanket-implementations");
    let own = before(&before(&page, "synthetic-implementations"), "deref-methods");
    let traits =
        page.split("<h2 id=\"trait-implementations").nth(1).map(|rest| before(rest, "synthetic-implementations"));

    let mut lines: Vec<_> =
        between(&own, "<pre class=\"rust item-decl\">", "</pre>").map(|item| head(&plain(item))).collect();
    let inherent = before(&before(&before(&own, "trait-implementations"), "foreign-impls"), "implementors");
    for (open, close) in [("<h3 class=\"code-header\">", "</h3>"), ("<h4 class=\"code-header\">", "</h4>")] {
        lines.extend(between(&inherent, open, close).map(plain));
    }
    lines.extend(
        between(&inherent, "class=\"structfield section-header\">", "</code>")
            .map(|field| format!("field {}", plain(field))),
    );
    for field in between(&inherent, "<span id=\"variant.", "</code>") {
        let variant = field.split('.').next().unwrap_or_default();
        lines.push(format!("{variant} has {}", plain(&format!("<{field}"))));
    }
    let required =
        inherent.split("<h2 id=\"required-methods").nth(1).map(|rest| rest.split("<h2 ").next().unwrap_or_default());
    // A new required method would break every implementation, so they share one line.
    lines.extend(required.map(|part| {
        format!("requires {}", between(part, "<section id=\"tymethod.", "\"").collect::<Vec<_>>().join(", "))
    }));
    for part in [&own[inherent.len()..], traits.as_deref().unwrap_or_default()] {
        lines.extend(between(part, "<h3 class=\"code-header\">", "</h3>").map(plain));
    }
    lines.extend(
        ["Send", "Sync"]
            .into_iter()
            .filter(|name| page.contains(&format!("id=\"impl-{name}-for-")))
            .map(|name| format!("is {name}")),
    );
    lines.retain(|line| !line.contains("StructuralPartialEq"));
    lines
}

/// A declaration without its body, unless adding to that body would be a break.
fn head(item: &str) -> String {
    let can_grow = item.contains("non_exhaustive") || item.contains("private fields") || item.contains("pub trait");
    if can_grow { item.split(" {").next().unwrap_or(item) } else { item }.to_owned()
}

fn between<'a>(text: &'a str, open: &'a str, close: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(open).skip(1).filter_map(move |rest| rest.split(close).next())
}

/// HTML as one line of text.
fn plain(html: &str) -> String {
    let spaced = html.replace("<div", " <div").replace(['§', 'ⓘ'], "");
    let text: String = spaced
        .split('<')
        .enumerate()
        .map(|(index, part)| if index == 0 { part } else { part.split_once('>').map_or("", |(_, text)| text) })
        .collect();
    let text = text
        .replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&#39;", "'")
        .replace("&quot;", "\"")
        .replace("&amp;", "&");
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    line.replace("( ", "(").replace(", )", ")").trim_end_matches(',').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_own_items_and_not_what_every_type_has() {
        let page = r#"<pre class="rust item-decl"><code>pub struct Time { <span>/* private fields */</span> }</code></pre>
            <h4 class="code-header">pub fn <a href="x">ticks</a>(
                self,
            ) -&gt; i64</h4>
            <h2 id="trait-implementations"><h3 class="code-header">impl Ord for Time</h3><h4 class="code-header">fn cmp()</h4>
            <h2 id="synthetic-implementations"><section id="impl-Send-for-Time"><h3 class="code-header">impl Unpin for Time</h3>
            <h2 id="blanket-implementations"><h3 class="code-header">impl&lt;T&gt; Any for T</h3>"#;
        let lines: BTreeSet<_> = declarations(page).into_iter().collect();
        assert!(
            lines.iter().eq(["impl Ord for Time", "is Send", "pub fn ticks(self) -> i64", "pub struct Time"]),
            "{lines:?}"
        );
    }
}
