use super::*;
use crate::control::Context;
use crate::error::Error;
use crate::limits;
use itertools::Itertools;
use std::io::Read;
use std::path::Path;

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
        "0.5\t\t2\ta\n-1.25\t0.001\tb\n3\t\t4\t\ta\n",
        "x\ty\tc\tsite\n0.5\t2\ta\tnear the road\n-1.25\t0.001\tb\t\n3\t4\ta\tby the sea\n",
        "# x y c\n0.5 2 a\n# a \"remark, 1, 2\n-1.25 0.001 b\n3 4 a\n# end\n",
        "0.5 2 0 # row 1\n-1.25 0.001 1\t# row 2\n3 4 0\n",
        "#x,y,c\n0.5,2,a\n#9,9,b\n-1.25,0.001,b\n3,4,a\n",
        "% one, two, three\n%\nx,y,c\n0.5,2,a\n-1.25,0.001,b\n3,4,a\n",
        "# name: t\n# rows: 3\n# columns: 3\n 0.5 2 0\n -1.25 0.001 1\n 3 4 0\n\n\n",
        "@RELATION t\n@ATTRIBUTE x REAL\n@attribute y real\n@attribute c {a,'b, too'}\n@data\n0.5,2,a\n-1.25,0.001,'b, too'\n3,4,a\n",
        "x,y,c,note\n0.5,2,a,\"two, or three\n# lines\"\n-1.25,0.001,b,five\" wide\n3,4,a,\n",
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
        ",Unnamed: 0,x,y\n0,0,5,6\n1,1,7,8\n",
        "Unnamed: 0.1,Unnamed: 0,x,y\n0,9,5,6\n1,4,7,8\n",
        ",index,x,y\n0,9,5,6\n1,4,7,8\n",
        "\"\",\"X\",\"x\",\"y\"\n\"1\",1,5,6\n\"2\",2,7,8\n",
        "index,x,y\n9,5,6\n4,7,8\n",
        "\"\",\"X.1\",\"X\",\"x\",\"y\"\n\"1\",1,9,5,6\n\"2\",2,4,7,8\n",
        "...1,x,y\n1,5,6\n2,7,8\n",
        "x,y,__index_level_0__\n5,6,9\n7,8,4\n",
        "Customer ID,x,y\n18000,5,6\n17,7,8\n",
        "x,PassengerId,y\n5,9.0,6\n7,4.0,8\n",
        "x,y,id\n5,6,C17\n7,8,C17\n",
        "RowNumber,x,y\n1,5,6\n2,7,8\n",
        "Sample #,x,y\n0,5,6\n1,7,8\n",
        "\"x\" \"y\"\n\"9\" 5 6\n\"9.1\" 7 8\n",
        "x\ty\n9\t5\t6\n4\t7\t8\n",
        "\"x\",\"y\"\n\"Mazda RX4\",5,6\n\"Fiat 128\",7,8\n",
    ];
    for text in forms {
        assert_eq!(read(text, &TableOptions::default()), "5 6; 7 8", "{text:?}");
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
fn what_only_looks_like_an_index_or_a_comment_is_kept() {
    let cases = [
        ("\"\",\"X\",\"Y\"\n\"1\",1,6\n\"2\",2,8\n", "1 6; 2 8"),
        ("\"\",\"X\"\n\"1\",1\n\"2\",2\n", "1; 2"),
        ("x,site,y\n1,\"A # a\",6\n2,No # b,8\n", "1 6; 2 8"),
        ("day,lipid\n1,0.5\n2,8\n", "1 0.5; 2 8"),
        (",X,Z\n0,9,6\n1,4,8\n", "9 6; 4 8"),
        ("row,delivery_number\n1,1\n1,2\n2,1\n", "1 1; 1 2; 2 1"),
        ("has_id,y\nyes,6\nno,8\n", "1 6; 0 8"),
        ("x,y\n1/3,0\n-5/2,17/2019\n", "1/3 0; -2.5 17/2019"),
        ("[mm],[kg]\n1,6\n2,8\n", "1 6; 2 8"),
        ("colour,x,y\nred,1,6\n#ffffff,2,8\n", "1 6; 2 8"),
        ("0,1,5\n0.5,0,5\n", "0 1 5; 0.5 0 5"),
        ("# a b c\n0 1 2\n3 4 6\n", "0 1 2; 3 4 6"),
    ];
    for (text, points) in cases {
        assert_eq!(read(text, &TableOptions::default()), points, "{text:?}");
    }
}

#[test]
fn truth_values_and_packed_bits_are_coordinates() {
    let forms = [
        "x,y,c\nFalse,True,False\nTrue,False,True\n",
        "x,y,c\n0,TRUE,a\n1,FALSE,b\n",
        "x;y;c\nno;Yes;no\nyes;No;yes\n",
        "x y c\nF T F\nT F T\n",
        "false\ttrue\tfalse\ntrue\tfalse\ttrue\n",
        "a,b,c\nN,1,0\nY,false,1\n",
    ];
    for text in forms {
        assert_eq!(read(text, &labelled()), "0 1; 1 0 | 01", "{text:?}");
    }
    let options = TableOptions {
        label: Some("f".into()),
        ..TableOptions::default()
    };
    let table = Dataset::parse("bits f\n011 1\n100 0\n", &options).unwrap();
    assert_eq!(table.domain.lines().collect_vec(), ["0,1,1", "1,0,0"]);
    assert_eq!(table.columns, ["bits_1", "bits_2", "bits_3"]);
    assert_eq!(
        read("0\n1\n10\n100\n", &TableOptions::default()),
        "0; 1; 10; 100"
    );
}

#[test]
fn names_are_found_in_comments_and_declarations() {
    let forms = [
        "# made on a Monday\n# width height\n1 2\n",
        "# width height\n1,2\n",
        "%width,height\n1,2\n",
        "@relation r\n@attribute width real\n@attribute 'height' real\n@data\n1,2\n",
    ];
    for text in forms {
        let table = Dataset::parse(text, &TableOptions::default()).unwrap();
        assert_eq!(table.columns, ["width", "height"], "{text:?}");
    }
    let options = TableOptions {
        columns: vec!["% fat".into()],
        ..TableOptions::default()
    };
    assert_eq!(read("% fat,weight\n1,2\n", &options), "1");
}

fn refusal(text: &str, options: &TableOptions) -> String {
    let outcome = Dataset::parse(text, options).map(drop);
    outcome.expect_err(text).to_string()
}

/// Tables that no setting mends, so that none may be advised.
#[test]
fn broken_tables_name_the_place_and_the_cause() {
    let cases = [
        ("x,y\n1,2\n\n3\n5,6\n", "row 2 (line 4) has 1;"),
        ("x,y\n1,2\n3,4,5\n6,7\n", "row 2 (line 3) has 3;"),
        ("x,y,z\r1,2,ok\r3,4,\"so\r5,6,ok\r", "line 3 opens a quote"),
        (
            "x,y,z\n1,2,\"so\n3,4,ok\n5,6,\"so\n7,8,ok\n",
            "line 2 opens a quote",
        ),
        (
            "z,x,y\n\"Ada,1,2\n\"Bo,3,4\nCy,5,6\n",
            "line 2 opens a quote",
        ),
        ("x,y,z\n0,0,a\n1,2,\"so\n\"3,4,ok\n5,6,b\n", "quote"),
        ("x,y\n1,NA\nNA,2\n", "row 1 (line 2), column \"y\""),
        ("x\n1\n2\n3%\n", "\"3%\" is not a number"),
        ("x;y\n1.5;2,5\n3;4\n", "different decimal marks"),
        ("x,y\n1e999999999,2\n", "exponent"),
        ("x,y\n1/0,2\n", "divides by zero"),
        (
            "n,x\na,1\nb,2\nTotal,3\n",
            "row 3 (line 4), column \"n\": the row holds totals",
        ),
        ("x,y\n", "no rows"),
        ("# 1,2\n", "no rows of numbers"),
        ("", "no rows of numbers"),
        ("1 1:0.5 2:1\n-1 2:3 # note\n", "LIBSVM"),
        ("[[1,2],[3,4]]\n", "JSON"),
        (".i 2\n.o 1\n0- 1\n.e\n", "PLA"),
        (
            "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n",
            "Matrix Market",
        ),
        (
            "@relation r\n@attribute x real\n@data\n{0 1}\n",
            "sparse ARFF",
        ),
    ];
    for (text, expected) in cases {
        let message = refusal(text, &TableOptions::default());
        assert!(message.contains(expected), "{text:?}: {message}");
        assert!(!message.contains('`'), "{text:?}: {message}");
    }
}

/// The options that each remedy of a message comes to, in order.
fn advised(message: &str) -> Vec<TableOptions> {
    let follow = |remedy: &str| {
        let mut options = TableOptions::default();
        for setting in remedy.split('`').skip(1).step_by(2) {
            match setting.split_once('=').unwrap_or((setting, "")) {
                ("header", line) => options.header = Some(line.parse().unwrap()),
                ("columns", list) => options.columns = list.split(',').map(Into::into).collect(),
                ("delimiter", quoted) => options.delimiter = Some(quoted.as_bytes()[1]),
                ("decimal", "point") => options.decimal = Some(Decimal::Point),
                ("decimal", "comma") => options.decimal = Some(Decimal::Comma),
                ("drop_incomplete", "") => options.drop_incomplete = true,
                _ => panic!("{setting} cannot be followed"),
            }
        }
        options
    };
    let remedies = message.split(", or ").filter(|remedy| remedy.contains('`'));
    remedies.map(follow).collect()
}

#[test]
fn every_advised_setting_gives_the_points_that_it_promises() {
    let late_tabs = "1\t2\n".repeat(cells::LEADING_ROWS) + "1\t\t2\n";
    let all_of_them = vec!["1 2"; cells::LEADING_ROWS + 1].join("; ");
    let cases: [(&str, &[&str]); 33] = [
        ("x,y\n1,NA\n3,4\n", &["3 4", "1; 3"]),
        ("x,y\n1,\n3,4\n", &["3 4", "1; 3"]),
        ("x,y\n#DIV/0!,2\n3,4\n", &["3 4", "2; 4"]),
        ("x,y\n1,True\n2,Ture\n3,False\n", &["1 1; 3 0", "1; 2; 3"]),
        ("x,y\n1,2\n3,4%\n", &["1; 3"]),
        ("x,y\n1,NA\n2,\n", &["1; 2"]),
        ("x,the length,y z\n1,2 mm,5\n2,3 mm,6\n", &["1 5; 2 6"]),
        ("My data\nx y\n3 4\n", &["3 4", "3 4"]),
        ("1,2x\n3,4\n5,6\n", &["3 4; 5 6", "3 4; 5 6"]),
        ("0,1,2\n3,4,6\n", &["3 4 6", "0 1 2; 3 4 6"]),
        ("0,1\n3,1\n2,0\n", &["3 1; 2 0", "0 1; 3 1; 2 0"]),
        (
            "bp,y\n125/80,5\n121/80,6\n",
            &["1.5625 5; 1.5125 6", "5; 6"],
        ),
        ("bp,y\n121/80,5\n", &["1.5125 5", "5"]),
        (
            "joined,y\n3/2017,5\n4/2017,6\n",
            &["3/2017 5; 4/2017 6", "5; 6"],
        ),
        ("day,y\n2/4,5\n1/3,6\n", &["0.5 5; 1/3 6", "5; 6"]),
        ("ID,y\n0.5,5\n2,6\n", &["0.5 5; 2 6", "5; 6"]),
        ("patient_id,y\n7,5\n7,6\n", &["7 5; 7 6", "5; 6"]),
        ("userid,y z\n9,5\n4,6\n", &["9 5; 4 6", "5; 6"]),
        (
            "atomic number,a b,c\n1,5,0\n2,6,0\n",
            &["1 5 0; 2 6 0", "5 0; 6 0"],
        ),
        ("0,1\n0.5,0.2\n", &["0.5 0.2", "0 1; 0.5 0.2"]),
        ("0,1,class\n0.5,0.2,a\n", &["0.5 0.2", "0 1; 0.5 0.2"]),
        ("2,3\n3,4,5\n6,7,8\n", &["3 4 5; 6 7 8"]),
        ("2,2,low,high\n3,4,0\n6,7,1\n", &["3 4 0; 6 7 1"]),
        ("x\n3,5\n3,25\n", &["3 5; 3 25", "3.5; 3.25"]),
        (",,x,y\na,0,5,6\na,1,7,8\n", &["0 5 6; 1 7 8", "5 6; 7 8"]),
        ("x,y\n7,1,2\n4,3,5\n", &["7 1 2; 4 3 5", "1 2; 3 5"]),
        ("x,y\n\"1,234\",2\n", &["1234 2", "1.234 2"]),
        ("x;y\n1.234;2\n", &["1234 2", "1.234 2"]),
        ("x;y\n1.234;2,5\n", &["1234 2.5"]),
        (",y\n0.5,1\n0.7,2\n", &["0.5 1; 0.7 2", "1; 2"]),
        ("101,5\n110,6\n", &["101 5; 110 6"]),
        ("1 2\t3\t4\n5 6\t7\t8\n", &["1 2 3 4; 5 6 7 8"]),
        (&late_tabs, &[&all_of_them]),
    ];
    for (text, expected) in cases {
        let message = refusal(text, &TableOptions::default());
        let results = advised(&message)
            .iter()
            .map(|options| read(text, options))
            .collect_vec();
        assert_eq!(results, expected, "{text:?}: {message}");
    }
}

#[test]
fn the_advice_for_a_wide_table_is_a_range() {
    let names = (1..=30).map(|axis| format!("x{axis}")).join(",");
    let text = format!("zip code,{names}\n9,{0}\n4,{0}\n", (1..=30).join(","));
    let message = refusal(&text, &TableOptions::default());
    assert!(message.contains("`columns=2..31`"), "{message}");
    let table = Dataset::parse(&text, &advised(&message)[1]).unwrap();
    assert_eq!(table.columns.join(","), names);
}

#[test]
fn keel_files_give_only_their_inputs() {
    let declared =
        "@relation r\n@attribute batch integer [0, 9]\n@attribute X real\n@attribute c {0, 1}\n";
    for (lists, points) in [("@inputs x\n@outputs c", "5; 7"), ("@output c", "3 5; 3 7")] {
        let text = format!("{declared}{lists}\n@data\n3,5,0\n3,7,1\n");
        assert_eq!(read(&text, &TableOptions::default()), points);
        assert_eq!(read(&text, &labelled()), format!("{points} | 01"));
    }
}

#[test]
fn no_mark_of_a_missing_label_becomes_a_class() {
    let numbers = [
        ".", "..", "?", "-", "—", "NA", "None", "unknown", ".a", "<null>",
    ];
    let cases = numbers.map(|mark| (mark, "0", "1"));
    for (mark, less, greater) in cases.into_iter().chain([(".", "a", "b"), ("-", "a", "b")]) {
        let text = format!("x,y,c\n0,0,{less}\n1,1,{mark}\n2,2,{greater}\n");
        let mut options = labelled();
        options.positive = Some(greater.into());
        assert!(
            refusal(&text, &options).contains("marks a missing label"),
            "{mark}"
        );
        options.drop_incomplete = true;
        assert_eq!(read(&text, &options), "0 0; 2 2 | 01");
        options.positive = Some(mark.into());
        assert_eq!(read(&text, &options), "0 0; 1 1; 2 2 | 010");
    }
}

#[test]
fn labels_are_one_class_only_if_they_are_one_value() {
    let text =
        |labels: [&str; 3]| format!("x,y,c\n{}", labels.map(|it| format!("0,0,{it}\n")).concat());
    assert!(read(&text(["\u{e9}", "a", "e\u{301}"]), &labelled()).ends_with("101"));
    assert!(read(&text(["120/80", "135/90", "120/80"]), &labelled()).ends_with("010"));
    let mut options = labelled();
    options.positive = Some("ill".into());
    for slip in ["ill.", "ILL", "ｉｌｌ"] {
        assert!(refusal(&text(["ill", "well", slip]), &options).contains("several ways"));
    }
}

#[test]
fn columns_in_memory_follow_the_rules_of_a_file() {
    let file = "Unnamed: 0,note,x,big,c\n0,a,0.5,9007199254740993,no\n1,b,,2,yes\n2,c,3,4,NA\n3,d,5,6,yes\n";
    let options = TableOptions {
        label: Some("C".into()),
        drop_incomplete: true,
        ..TableOptions::default()
    };
    let columns = vec![
        Column::new(Some("Unnamed: 0"), 4, |row| Cell::Integer(row as i64)),
        Column::new(Some("note"), 4, |row| Cell::Text(["a", "b", "c", "d"][row])),
        Column::new(Some("x"), 4, |row| {
            Cell::Float([0.5, f64::NAN, 3.0, 5.0][row])
        }),
        Column::new(Some("big"), 4, |row| {
            Cell::Integer([(1 << 53) + 1, 2, 4, 6][row])
        }),
        Column::new(Some("c"), 4, |row| {
            Cell::Text(["no", "yes", "NA", "yes"][row])
        }),
    ];
    let parts = |it: Dataset| (it.domain, it.columns, it.labels, it.dropped, it.notes);
    let frame = parts(Dataset::from_columns(columns, None, &options).unwrap());
    assert_eq!(frame, parts(Dataset::parse(file, &options).unwrap()));
    assert_eq!((frame.1.join(" "), frame.3), ("x big".into(), vec![2, 3]));
}

fn read_endless(row: &'static str, context: &Context) -> Error {
    let lines = (1..).map(|number| Ok((number, row.to_string())));
    let cells = cells::Cells::read(lines, None, context);
    cells.map(drop).unwrap_err()
}

#[test]
fn an_endless_table_ends_at_the_first_limit() {
    let rows = read_endless("1", &Context::default()).to_string();
    assert!(rows.contains(&format!("over {} rows", limits::POINTS)));
    let mut context = Context {
        memory: 1 << 20,
        ..Context::default()
    };
    assert!(
        read_endless("1,2", &context)
            .to_string()
            .contains("`memory`")
    );
    context.deadline = Some(std::time::Instant::now());
    assert!(matches!(read_endless("# more", &context), Error::Stopped));
    let line = text::lines(b"1".chain(std::io::repeat(b'0')), Path::new("-")).next();
    assert!(
        line.unwrap()
            .unwrap_err()
            .to_string()
            .contains("longer than")
    );
}

#[test]
fn one_label_is_set_against_the_rest() {
    let text = "x,y,c\n0,0,b\n1,1,a\n2,2,c\n3,3,b\n";
    assert!(refusal(text, &labelled()).contains(r#"("a", "b", "c"); give `positive`"#));
    let options = TableOptions {
        positive: Some("B".into()),
        ..labelled()
    };
    let (labels, target) = Dataset::parse(text, &options).unwrap().labels.unwrap();
    assert_eq!(target.to_string(), "1001");
    assert_eq!(
        (&labels.positive[..], labels.negative.as_deref()),
        ("b", Some("not b"))
    );
    assert!(refusal(&text.replace("2,c", "2,B"), &options).contains("several ways"));
    assert!(refusal("2019,2020,c\n0,0,a\n1,1,b\n", &options).contains("`header=1`"));
}

#[test]
fn targets_are_read_past_comments_and_quotes() {
    let message = parse_targets("e8", 8).unwrap_err().to_string();
    assert!(
        message.contains("character 1 of the target is 'e'"),
        "{message}"
    );
    let targets = parse_targets("# two\r\n\"01\"\r\r\n 11\n", 2).unwrap();
    assert_eq!(targets.iter().join(" "), "01 11");
    assert!(
        parse_targets("01\n\n1\n", 2)
            .unwrap_err()
            .to_string()
            .starts_with("line 3:")
    );
}

#[test]
fn settings_settle_what_is_ambiguous() {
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
