//! `report.html`: one file to share, which needs no network. It is made from a result's page and
//! figures, so every command has one.

mod blocks;
mod explorer;
mod provenance;

use super::record::Record;
use crate::commands::gap::GapResult;
use crate::commands::study::Study;
use crate::error::Result;
use crate::render::Figure;
use crate::setting::Setting;
use crate::store::REPORT_START;
use blocks::{html, tagged};
use html_escape::{encode_double_quoted_attribute, encode_text};
use itertools::Itertools;

/// A picture that would take the report's pictures past this is only linked to.
const PICTURE_BYTES: usize = 800_000;

fn link(path: &str, text: &str) -> String {
    let path = encode_double_quoted_attribute(path);
    format!(r#"<a href="./{path}">{}</a>"#, encode_text(text))
}

/// A title that breaks inside no equation such as `m = 64`.
fn unbroken(title: &str) -> String {
    title.replace(" = ", "\u{a0}=\u{a0}")
}

fn section(title: &str, body: &str) -> String {
    match body {
        "" => String::new(),
        _ => format!("<section>\n{}{body}</section>\n", tagged("h2", title)),
    }
}

/// `room` is the bytes that pictures may still take.
#[cfg(feature = "plot")]
fn picture(figure: &Figure, room: &mut usize) -> Result<String> {
    let svg = figure.clone().bare().svg()?;
    let Some(left) = room.checked_sub(svg.len()) else {
        let file = format!("{}.svg", figure.name());
        return Ok(format!(
            "<p>This picture is in {}.</p>\n",
            link(&file, &file)
        ));
    };
    *room = left;
    let title = encode_double_quoted_attribute(figure.title());
    Ok(format!(
        "<div role=\"img\" aria-label=\"{title}\">{svg}</div>\n"
    ))
}

#[cfg(not(feature = "plot"))]
fn picture(figure: &Figure, _: &mut usize) -> Result<String> {
    let file = format!("{}.csv", figure.name());
    Ok(format!(
        "<p>The numbers are in {}.</p>\n",
        link(&file, &file)
    ))
}

fn captioned(figure: &Figure, room: &mut usize) -> Result<String> {
    Ok(format!(
        "<figure>\n{}<figcaption><b>{}.</b> {}</figcaption>\n</figure>\n",
        picture(figure, room)?,
        encode_text(&unbroken(figure.title())),
        encode_text(figure.caption_text())
    ))
}

/// The distances of a record that is no series, if it has any.
fn study_of(record: &Record) -> Option<&Study> {
    let output = record.members.iter().exactly_one().ok()?.output();
    let of_gap = output.downcast_ref::<GapResult>().map(|gap| &gap.study);
    of_gap.or(output.downcast_ref())
}

fn parts(record: &Record) -> String {
    let parts = record.parts().into_iter();
    let drawn = parts.filter(|(_, part)| !part.figures().is_empty());
    let item = |(label, _): (String, Record)| {
        let link = link(&format!("{label}/{}", Record::REPORT), &label);
        format!("<li>{link}</li>\n")
    };
    match &*drawn.map(item).join("") {
        "" => String::new(),
        items => {
            format!("<p>Each has a report of its own, in a subfolder.</p>\n<ul>\n{items}</ul>\n")
        }
    }
}

/// The report of a record with these `figures`.
pub fn report(record: &Record, figures: &[Figure]) -> Result<String> {
    let page = record.page(Setting::as_flag);
    let text = |is_detail: bool| {
        let blocks = page.blocks().iter();
        let wanted = blocks.filter(|block| block.is_detail == is_detail);
        wanted.map(|block| html(&block.content)).join("")
    };
    let mut room = PICTURE_BYTES;
    let mut pictures = figures.iter().map(|figure| captioned(figure, &mut room));
    let main = pictures.next().transpose()?.unwrap_or_default();
    let others = match &*pictures.collect::<Result<String>>()? {
        "" => String::new(),
        others => format!("<div class=\"figures\">\n{others}</div>\n"),
    };
    let untitled = format!("The results of lbexplore {}", record.head().command);
    let title = figures.first().map_or(&*untitled, Figure::title);
    let study = study_of(record);
    let body = [
        tagged("h1", &unbroken(title)),
        text(false),
        main,
        study.and_then(explorer::explorer).unwrap_or_default(),
        section("Details", &text(true)),
        section("More figures", &others),
        section("The results one by one", &parts(record)),
        section("How it was made", &provenance::making(record)),
        section("How to verify it", &provenance::verifying(study.is_some())),
        section("How to cite it", &provenance::citing(record)),
    ];
    Ok(format!(
        r#"{REPORT_START}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
{}<style>{}</style>
</head>
<body><main>
{}</main></body>
</html>
"#,
        tagged("title", title),
        include_str!("report.css"),
        body.concat()
    ))
}
