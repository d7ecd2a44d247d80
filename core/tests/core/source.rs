use stelp_core::{Source, TextRange};

/// The line and column of the first `x` in the code.
fn place_of_x(text: &str) -> (u32, u32) {
    let source = Source::new(text);
    let at = source.code().find('x').unwrap();
    let span = source.span((at..at + 1).into());
    assert_eq!(&text[span.start_byte as usize..span.end_byte as usize], "x");
    (span.line, span.column)
}

#[test]
fn every_line_end_counts_once() {
    for text in ["a\nb\n x", "a\r\nb\r\n x", "a\rb\r x", "\u{feff}a\r\nb\n x"] {
        assert_eq!(place_of_x(text), (3, 2), "{text:?}");
    }
}

#[test]
fn columns_count_characters_and_skip_the_byte_order_mark() {
    assert_eq!(place_of_x("\u{feff}é😀\tx"), (1, 4));
}

#[test]
fn one_block_is_read_as_its_code_with_lines_as_given() {
    for text in ["\n```python\nx = 1\n```\n", "\u{feff}\r\n~~~~\r\nx = 1\r\n~~~~"] {
        assert_eq!(Source::new(text).code().trim_end(), "x = 1");
        assert_eq!(place_of_x(text), (3, 1));
    }
    assert_eq!(Source::new("```\n```").code(), "");
}

#[test]
fn anything_else_is_left_as_it_is() {
    for text in ["```python\nx = 1\n", "Here:\n```\nx\n```", "```\nx\n```\nDone.", "``\nx\n``", "```", "```\n"] {
        assert_eq!(Source::new(text).code(), text);
    }
}

#[test]
fn a_wild_range_is_clamped() {
    let span = Source::new("é").span(TextRange::new(1, 99));
    assert_eq!((span.column, span.end_column), (1, 2));
}
