//! Text that is safe to show, and its line breaks.

/// Users' text must not steer a terminal or break XML, so such characters become spaces.
pub fn printable(text: &str) -> String {
    let is_forbidden =
        |character: char| character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, " ")
}

/// Wraps a paragraph, and never inside a relation such as `n = 3`.
pub fn fill(paragraph: &str, options: textwrap::Options) -> String {
    const UNBROKEN: &str = "\u{a0}";
    let tie = |text: String, sign: &str| {
        text.replace(&format!(" {sign} "), &format!("{UNBROKEN}{sign}{UNBROKEN}"))
    };
    let tied = ["=", "≤", "≥"].into_iter().fold(paragraph.into(), tie);
    // A flag such as `--time-limit` must stay whole too.
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(&tied, options).replace(UNBROKEN, " ")
}
