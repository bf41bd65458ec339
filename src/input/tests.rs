use super::*;

fn labelled() -> TableOptions {
    TableOptions {
        label: Some("3".into()),
        ..TableOptions::default()
    }
}

fn read(text: &str, options: &TableOptions) -> String {
    let table = Dataset::parse(text, options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let points = table
        .domain
        .points()
        .map(|point| point.iter().join(" "))
        .join("; ");
    table
        .labels
        .map_or(points.clone(), |(_, target)| format!("{points} | {target}"))
}

#[test]
fn saved_forms_read_as_the_clean_file() {
    let forms = [
        "x,y,c\n0.5,2,a\n-1.25,0.001,b\n3,4,a\n",
        "x,y,c\r\n0.5,2,a\r\n-1.25,1e-3,b\r\n3,4,a",
        "x,y,c\r0.5,2,a\r−1.25,1E-03,b\r+3,4.,a\r",
        "x\ty\tc\n0.5\t2\ta\n-1.25\t0.001\tb\n3\t4\ta\n",
        "x;y;c\n0,5;2;a\n-1,25;0,001;b\n3;4;a\n",
        "sep=;\nx;y;c\n0.5;2;a\n-1.25;0.001;b\n3;4;a\n",
        "0,5;2;a\n-1,25;0,001;b\n3;4;a\n",
        "\"x\",\"y\",\"c\"\n\"0,5\",\"2\",\"a\"\n\"-1,25\",\"0,001\",\"b\"\n\"3\",\"4\",\"a\"\n",
        " x , y , c \n 0.5 ,\t2, \"a\"\n-1.25, 0.001, b\n3, 4, a \n",
        "\n\nx,y,c,,\n,,,,\n0.5,2,a,,\n\n-1.25,0.001,b,,\n3,4,a,,\n,,,,\n",
        "My table,,\nExported,2024,\n\nx,y,c\n0.5,2,a\n-1.25,0.001,b\n3,4,a\n",
        "My table\n0.5,2,a\n-1.25,0.001,b\n3,4,a\n",
        ",x,y,c\n,0.5,2,a\n,-1.25,0.001,b\n,3,4,a\n",
        "x y c\n0.5 2 a\n-1.25   0.001 b\n  3 4 a\n",
    ];
    for text in forms {
        assert_eq!(
            read(text, &labelled()),
            "0.5 2; -1.25 0.001; 3 4 | 010",
            "{text:?}"
        );
    }
}

#[test]
fn index_columns_are_skipped_aloud() {
    let forms = [
        ",x,y\n0,5,6\n1,7,8\n",
        "\"\",\"x\",\"y\"\n\"1\",5,6\n\"2\",7,8\n",
        "\"x\" \"y\"\n\"1\" 5 6\n\"2\" 7 8\n",
        ",0,1\n0,5,6\n1,7,8\n",
    ];
    for text in forms {
        assert_eq!(read(text, &TableOptions::default()), "5 6; 7 8");
        assert!(
            Dataset::parse(text, &TableOptions::default())
                .unwrap()
                .notes[0]
                .contains("index")
        );
    }
}

#[test]
fn columns_of_words_are_skipped_aloud_unless_chosen() {
    let text = "name,x,remarks\nAda,1,checked\nBo,2,\n";
    let table = Dataset::parse(text, &TableOptions::default()).unwrap();
    assert_eq!(table.columns, ["x"]);
    assert!(
        table.notes[0].contains("\"name\"") && table.notes[1].contains("\"remarks\""),
        "{:?}",
        table.notes
    );
    assert!(
        Dataset::parse(
            text,
            &TableOptions {
                columns: vec!["name".into()],
                ..TableOptions::default()
            }
        )
        .is_err()
    );
}

#[test]
fn ambiguous_and_broken_tables_name_the_place_and_the_remedy() {
    let cases = [
        ("x,y\n1,2\n\n3\n5,6\n", "row 2 (line 4) has 1;"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "row 2 (line 3) has 3;"),
        ("1,2\n3,4,5\n6,7,8\n", "row 1 (line 1) has 2;"),
        (
            "x,y\n1,NA\n3,4\n",
            "row 1 (line 2), column \"y\": \"NA\" is not a number; mend it, or give --drop-incomplete",
        ),
        ("x,y\n1,\n3,4\n", "the cell is empty"),
        ("x,y\n1,abc\n3,4\n", "row 1 (line 2), column \"y\""),
        ("x,y\nmm,mm\n3,4\n", "row 1 (line 2), column \"x\""),
        ("1,2x\n3,4\n5,6\n", "--header 1"),
        ("0,1,2\n3,4,6\n", "--header 1"),
        ("x\n1,5\n2,5\n", "--delimiter"),
        ("x,y\n\"1,234\",2\n3,4\n", "--decimal"),
        ("x;y\n1.234;2,5\n3;4\n", "--decimal"),
        ("x;y\n1.5;2,5\n3;4\n", "--decimal"),
        (",y\n0.5,1\n0.7,2\n", "--columns"),
        ("x,length\n1,2 mm\n2,3 mm\n", "--columns"),
        ("x,y\n1,NA\n2,\n", "--columns"),
        ("x,y\n1e999999999,2\n", "exponent"),
        ("x,y\n1/0,2\n", "divides by zero"),
        ("x,y\n", "no rows of numbers"),
        ("", "no rows of numbers"),
    ];
    for (text, expected) in cases {
        let message = Dataset::parse(text, &TableOptions::default())
            .map(|_| ())
            .expect_err(text)
            .to_string();
        assert!(message.contains(expected), "{text:?}: {message}");
    }
}

#[test]
fn flags_settle_what_is_ambiguous() {
    let with = |change: fn(&mut TableOptions)| {
        let mut options = TableOptions::default();
        change(&mut options);
        options
    };
    assert_eq!(
        read("x\n1,5\n2,5\n", &with(|o| o.delimiter = Some(b';'))),
        "1.5; 2.5"
    );
    assert_eq!(
        read(
            "x,y\n\"1,234\",2\n",
            &with(|o| o.decimal = Some(Decimal::Point))
        ),
        "1234 2"
    );
    assert_eq!(
        read("0,1,2\n3,4,6\n", &with(|o| o.header = Some(0))),
        "0 1 2; 3 4 6"
    );
    assert_eq!(
        read("0,1,2\n3,4,6\n", &with(|o| o.header = Some(1))),
        "3 4 6"
    );
    assert_eq!(
        read(
            "A,b,c\n1,2,x\n",
            &with(|o| o.columns = vec!["B".into(), "a".into()])
        ),
        "2 1"
    );
    let table =
        Dataset::parse("x,y\n1,NA\n3,4\n,5\n", &with(|o| o.drop_incomplete = true)).unwrap();
    assert_eq!((table.domain.m(), table.dropped), (1, vec![1, 3]));
}

#[test]
fn the_greater_label_is_positive_unless_chosen() {
    let target = |a: &str, b: &str, positive: Option<&str>| {
        let options = TableOptions {
            positive: positive.map(Into::into),
            ..labelled()
        };
        Dataset::parse(&format!("x,y,c\n0,0,{a}\n1,1,{b}\n"), &options)
            .map(|table| table.labels.unwrap().1.to_string())
    };
    for (less, greater) in [
        ("9", "10"),
        ("-1", "+1"),
        ("no", "Yes"),
        ("-", "+"),
        ("FALSE", "TRUE"),
    ] {
        assert_eq!(target(less, greater, None).unwrap(), "01");
        assert_eq!(
            target(less, greater, Some(&less.to_uppercase())).unwrap(),
            "10"
        );
    }
    assert_eq!(target("1", "1.0", None).unwrap(), "11");
    assert!(target("a", "b", Some("c")).is_err() && target("a", "NA", None).is_err());
}
