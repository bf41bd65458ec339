//! The blocks of a page as HTML. Every text is escaped.

use crate::render::{Content, Table};
use html_escape::encode_text;
use itertools::Itertools;

pub fn tagged(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>\n", encode_text(text))
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cell = |(text, &is_words): (&String, &bool)| {
            let class = if is_words { r#" class="words""# } else { "" };
            format!("<{tag}{class}>{}</{tag}>", encode_text(text))
        };
        let mut cells = cells.iter().zip(&table.is_words).map(cell);
        format!("<tr>{}</tr>\n", cells.join(""))
    };
    format!(
        "<div class=\"table\" tabindex=\"0\"><table>\n<thead>{}</thead>\n<tbody>{}</tbody></table></div>\n",
        row("th", &table.header),
        table.rows.iter().map(|cells| row("td", cells)).join("")
    )
}

pub fn html(content: &Content) -> String {
    match content {
        Content::Paragraph(text) => tagged("p", text),
        Content::List(items) => {
            let mut items = items.iter().map(|item| tagged("li", item));
            format!("<ul>\n{}</ul>\n", items.join(""))
        }
        Content::Verbatim(lines) => tagged("pre", lines),
        Content::Table(rows) => table(rows),
    }
}
