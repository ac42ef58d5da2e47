"""Where two readings fit, the reader asks. Where one does, it gives the right numbers."""

import numpy as np
import pandas as pd
import pytest

import gametheory as gt


def table(v):
    return np.asarray(v).tolist()


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("coalition,seats,v(S)\nA,45,0\nB,35,0\nA+B,80,1\n", [0, 0, 0, 1]),
        ("coalition,v,seats\nA,0,45\nB,0,35\nA+B,1,80\n", [0, 0, 0, 1]),
        ("coalition,seats,worth\nA,45,no\nB,35,no\nA+B,80,yes\n", [0, 0, 0, 1]),
        ("A,B,seats,value\n1,0,45,0\n0,1,35,0\n1,1,80,1\n", [0, 0, 0, 1]),
        ("a,b,v\n0,0,0\n1,0,1\n0,1,1\n1,1,0\n", [0, 1, 1, 0]),
        ("u,v,profit\n1,0,5\n0,1,7\n1,1,20\n", [0, 5, 7, 20]),
        ("coalition,size,cost\na,1,5\nb,1,7\na|b,2,20\n", [0, 5, 7, 20]),
        ("coalition,value,stderr\na,5,0.1\nb,7,0.2\na|b,20,0.1\n", [0, 5, 7, 20]),
        ("a,(-1)\nb,( -$2 )\na|b,(+4)\n", [0, -1, -2, 4]),
        ("a,(−1/2)\nb,($2)\na|b,(50%)\n", [0, -0.5, -2, -0.5]),
        ("a, $ -   \nb, $ 2.00 \na|b, $ (4.00)\n", [0, 0, 2, -4]),
        ("a;-   €\nb;2,50 €\na|b;1.200,00 €\n", [0, 0, 2.5, 1200]),
        ("a,1.125\nb,2.250\na|b,4.500\n", [0, 1.125, 2.25, 4.5]),
        ("a,1.125\nb,2\na|b,4.375\n", [0, 1.125, 2, 4.375]),
        ("a\t1.200 €\nb\t950 €\na|b\t4.100,50 €\n", [0, 1200, 950, 4100.5]),
        ("v(1) = 5\nv(2) = 7\nv(N) = 20\n", [0, 5, 7, 20]),
        ("N,9\nA,1\nB,2\nC,3\nAB,4\nAC,5\nBC,6\n", [0, 1, 2, 4, 3, 5, 6, 9]),
        ("Our game\n5 7 20\n", [0, 5, 7, 20]),
        ("a;100,-\nb;1.200,- €\na|b;450-\n", [0, 100, 1200, -450]),
        ("a,100\nb,12.125\na|b,333.333\n", [0, 100, 12.125, 333.333]),
        ("a;30 kr\nb;kr. 40\nAll;1 200,50 kr\n", [0, 30, 40, 1200.5]),
        ("a,USD 5\nb,-USD 7\nGrand coalition,(USD 20)\n", [0, 5, -7, -20]),
        ("0;3\n1;5\n2;7\n12;20\n# by hand", [3, 5, 7, 20]),
        ("All,5\nb,7\nAll+b,20\n", [0, 5, 7, 20]),
        ("S;a;b;a+b\nv(S);5;7;20\n", [0, 5, 7, 20]),
        ("a,1,0,1\nb,0,1,1\nvalue,5,7,20\n", [0, 5, 7, 20]),
        ("v(1)=v(2)=5; v(12)=20", [0, 5, 5, 20]),
        ("value,note\n3,nobody\n5,\n7,a guess\n20,\n", [3, 5, 7, 20]),
        ("#a,5\nb,7\n#a+b,20\n", [0, 5, 7, 20]),
        (",0\n0,5\n1,7\n2,20\n", [0, 5, 7, 20]),
        ("0,1,2\n0,0,0\n1,0,5\n0,1,7\n1,1,20\n", [0, 5, 7, 20]),
        ("Cost sharing\nProfit\n0\n5\n7\n20\n", [0, 5, 7, 20]),
        ("Table 1\n5,a\n7,b\n20,a+b\n", [0, 5, 7, 20]),
        ("value,note\n5,\n7,\n20,estimate\n", [0, 5, 7, 20]),
        ("1\n2\n4,5\n", [0, 1, 2, 4.5]),
        ("0\n0,5\n1,5\n2,5\n", [0, 0.5, 1.5, 2.5]),
        ("1,1\n0,5\n3,5\n", [0, 1.1, 0.5, 3.5]),
        ("1=5,2=7,1,2=20", [0, 5, 7, 20]),
        ("a,5\nb,7\na and b,20\n", [0, 5, 7, 20]),
        ("M,5\nN,7\nM|N,20\n", [0, 5, 7, 20]),
    ],
)
def test_one_reading_fits(text, values, read):
    assert table(read(text)) == values


@pytest.mark.parametrize(
    ("text", "options", "values"),
    [
        ("coalition,seats,wins\nA,45,0\nB,35,0\nA+B,80,1\n", {"column": "wins"}, [0, 0, 0, 1]),
        ("coalition,seats,wins\nA,45,FALSE\nB,35,FALSE\nA+B,80,TRUE\n", {"column": "wins"}, [0, 0, 0, 1]),
        ("A,B,seats,wins\n1,0,45,0\n0,1,35,0\n1,1,80,1\n", {"column": "wins"}, [0, 0, 0, 1]),
        (
            "coalition,revenue,cost,profit\nA,9,4,5\nB,9,2,7\nA+B,27,7,20\n",
            {"column": "profit"},
            [0, 5, 7, 20],
        ),
        ("a,b,auc,cost\n1,0,5,10\n0,1,7,20\n1,1,20,30\n", {"column": "auc"}, [0, 5, 7, 20]),
        ("coalition,value,cost\na,5,1\nb,7,2\na|b,20,3\n", {"column": "value"}, [0, 5, 7, 20]),
        ("a,5,0\nb,7,0\na|b,20,1\n", {"column": "2"}, [0, 5, 7, 20]),
        ("a\t1.200 €\nb\t2.950 €\na|b\t4.100 €\n", {"decimal": ","}, [0, 1200, 2950, 4100]),
        ("a;$1,200\nb;$950\na|b;$4,100\n", {"decimal": "."}, [0, 1200, 950, 4100]),
        ("S\tvalue (EUR)\na\t1.200\nb\t2.950\na|b\t4.100\n", {"decimal": ","}, [0, 1200, 2950, 4100]),
        ("a\t1.234\nb\t950\na|b\t4.125\n", {"decimal": ","}, [0, 1234, 950, 4125]),
        ("a\t12\nb\t85\na|b\t1.234\n", {"decimal": ","}, [0, 12, 85, 1234]),
        ("coalition,seats,result\nA,4,lose\nB,3,lose\nA+B,7,win\n", {"column": "seats"}, [0, 4, 3, 7]),
        ("a,1.200\nb,50\na|b,4.100\n", {"decimal": ","}, [0, 1200, 50, 4100]),
        ('{"a": "1.200 €", "b": "950 €", "a,b": "4.100 €"}', {"decimal": ","}, [0, 1200, 950, 4100]),
        ("a\t1.200\nb\t2.500\na|b\t4.125\n", {"decimal": ","}, [0, 1200, 2500, 4125]),
        ("a;1,200\nb;2,500\na|b;4,125\n", {"decimal": "."}, [0, 1200, 2500, 4125]),
        ("a,b,train,val\n1,0,5,1\n0,1,7,2\n1,1,20,3\n", {"column": "train"}, [0, 5, 7, 20]),
        ("S,value,note\na,5,2025\nb,7,\na|b,20,\n", {"delimiter": ","}, [0, 5, 7, 20]),
        ("S,staff,profit\na,5,1M\nb,7,2M\na|b,20,5M\n", {"column": "staff"}, [0, 5, 7, 20]),
        ("800\n900\n2,400\n", {"decimal": "."}, [0, 800, 900, 2400]),
        ("0,5\n1,6\n2,7\n3,8\n", {"delimiter": ","}, [5, 6, 7, 8]),
    ],
)
def test_two_readings_fit_until_an_option_decides(text, options, values, read):
    with pytest.raises(gt.GameTheoryError, match=f"--{next(iter(options))}"):
        read(text)
    assert table(read(text, **options)) == values


@pytest.mark.parametrize(
    ("text", "delimiter"),
    [("a~5\nb~7\na|b~20\n", "~"), ("a\t5\nb\t7\na,b\t20\n", "tab"), ("0;5;7;20", ";"), ("5\n7\n20", ",")],
)
def test_a_delimiter_that_is_given(text, delimiter, read):
    assert table(read(text, delimiter=delimiter)) == [0, 5, 7, 20]


@pytest.mark.parametrize("delimiter", ["", ";;", "a", '"', 3])
def test_a_bad_delimiter(delimiter, read):
    with pytest.raises(gt.GameTheoryError, match="delimiter must be"):
        read("a,1", delimiter=delimiter)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("coalition,value\na,1\nb,2\na|b,4\nc,\na|c,\nb|c,\na|b|c,\n", "Row 5.*unfinished"),
        ("a,1\nb,2\na|b,4\nc\n", "Row 4.*unfinished"),
        ("a|b|c,\na|c,\nb|c,\nc,\na|b,4\na,1\nb,2\n", "unfinished"),
        ("town,profit\nRome,1\nOslo,2\nRome + Oslo,4\nNew York,\nRome + New York,\n", "Row 6.*unfinished"),
        ("{1},1\n{2},2\n{1, 2},4\n{3},\n{1, 3},\n", "Row 4"),
        ("a,b,c,value\nx,,,1\n,x,,2\nx,x,,4\n,,x,\n", "Row 5"),
        ("coalition,seats,value\na,45,\nb,35,\na|b,80,\n", "Row 2: the value is missing"),
        ("coalition;seats;profit\na;45;1\nb;35;\na|b;80;\n", "'seats', 'profit'"),
        ("coalition,value,note\na,800,\nb,950,\na|b,2,400,\n", "Row 4 has more cells"),
        ("a,b,c,value\nx,,,5\n,x,,7\nx,x,,20\n", "No row gives the value of {c}"),
        (",oops\na,5\nb,7\na|b,20\n", "Row 1: 'oops'"),
        ("a,5\nb,7\nb,7\na|b,20\n", "Row 3 repeats the coalition {b} of row 2"),
        ("a,5\nb,7\na|b,20\n,32\n", "Row 4 seems to be a total"),
        ("3\n5\n\n20\n", "Row 3: a value may be missing"),
        ("value\n\n5\n7\n20\n", "Row 2: a value may be missing"),
        ("value\nabout 3\n5\n7\n20\n", "Row 2: 'about 3'"),
        ("a,b,gain\n0,0,n/a\n1,0,5\n0,1,7\n1,1,20\n", "Row 2: 'n/a'"),
        ("a,b\n0,0\n1,0\n0,1\n1,1\n", "repeats"),
        ("[0; 5; 7; 20]", "are a vote"),
        ("[1,000; 600, 500, 400]", "are a vote"),
        ("800, 950, 1,200", "thousands"),
        ("A;B;C;A+B\n1;2;3;4\n", "No row gives"),
        ("a,1\nb,(1/2)\na|b,4\n", "Row 2"),
        ("a,-\nb,2\na|b,4\n", "Row 1"),
        ("a,$1\nb,€2\na|b,$4\n", "several currencies"),
        ("a,1\nb,2\na|b,4\nN,5\n", "Row 4.*row 3"),
        ("coalition,value\n00,0\n10,1\n01,2\n11,4\n", "bit strings"),
        ("coalition,value\n0,0\n10,1\n1,2\n11,4\n", "bit strings"),
        ('coalition,value\n"[1, 0]",1\n"[0, 1]",2\n"[1, 1]",4\n', "bit strings"),
        ("party,seats\nA,45\nB,35\nC,20\n", "list of seats"),
        ("CDU/CSU;208\nDie Linke;64\nDie Grünen;85\n", "list of seats"),
        ("party,seats\n1,45\n2,35\n3,20\n", "list of seats"),
        ("id,seats\n1,45\n2,35\n3,20\n", "list of seats"),
        ("Number of seats\n45\n35\n20\n", "list of seats"),
        ("region,people\nN,10\nS,20\nW,30\n", "list of seats"),
        ("#1,1\n#2,2\n#1+#2,4\n#3,\n#1+#3,\n", "unfinished"),
        ("seats\n45\n35\n20\n", "list of seats"),
        ("A\tB\tC\n45\t35\t20\n", "list of seats"),
        ("A B C\n45 35 20\n", "list of seats"),
        ("".join(f"state{k},{k + 3}\n" for k in range(51)), "list of seats"),
    ],
)
def test_a_refusal_says_what_the_file_is(text, cause, read):
    with pytest.raises(gt.GameTheoryError, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Table 1\n1,5\n2,7\n1 2,20\nSource: our survey of 2026\n", "Row 5 has no value"),
        ("Our game\n\n5\n7\n20\n\nSource: our survey\n", "Row 7 has no value"),
    ],
)
def test_what_is_skipped_is_named(text, note, read):
    with pytest.warns(UserWarning, match=note) as caught:
        assert table(read(text)) == [0, 5, 7, 20]
    assert all(x.filename.endswith("conftest.py") for x in caught)  # the caller of read_game


def test_a_data_frame_is_held_to_the_same_rules():
    frame = pd.DataFrame(
        {"coalition": ["a", "b", "a|b"], "seats": [45, 35, 80], "wins": [False, False, True]}
    )
    with pytest.raises(gt.GameTheoryError, match="'seats', 'wins'"):
        gt.read_game(frame)
    assert table(gt.read_game(frame, column="wins")) == [0, 0, 0, 1]
    with pytest.raises(gt.GameTheoryError, match="thousands"):
        gt.read_game(pd.Series(["1.200 €", "950 €", "4.100 €"], index=frame["coalition"]))
    assert table(gt.read_game(pd.Series([1.234, 950, 4.125], index=frame["coalition"]))) == [
        0,
        1.234,
        950,
        4.125,
    ]


def test_floats_in_one_column_do_not_settle_the_text_in_another():
    frame = pd.DataFrame({"S": ["a", "b", "a|b"], "value": ["1.200 €", "950 €", "4.100 €"], "share": 0.5})
    with pytest.raises(gt.GameTheoryError, match="thousands"):
        gt.read_game(frame)


def test_a_bare_series():
    assert table(gt.read_game(pd.Series([0, 1, 2, 5]).sort_values(ascending=False))) == [0, 1, 2, 5]
    with pytest.raises(gt.GameTheoryError, match="list of seats"):
        gt.read_game(pd.Series([40, 35, 25], name="seats"))


def test_a_line_with_only_the_delimiter_is_blank(read):
    assert table(read("a=1\nb=2\na+b=4\n=")) == [0, 1, 2, 4]


def test_a_bare_player_among_tuple_labels(read):
    v = read("5;1\n(('a', 1),);2\n(5, ('a', 1));4\n")
    assert (v([5]), v([("a", 1)]), v(v.players)) == (1, 2, 4)


@pytest.mark.parametrize(
    ("text", "weights", "quota"),
    [
        ("[4; 3, 2, 1]", [3, 2, 1], 4),
        ("# a vote\nv = [4;3,2]", [3, 2], 4),
        ("(4: 3 2 1)\n", [3, 2, 1], 4),
        ("[51%; 40, 35, 125]", [40, 35, 125], 102),
        ("[2/3; 60, 25, 5]", [60, 25, 5], 60),
        ("[50%; 50%, 25%, 25%]", [0.5, 0.25, 0.25], 0.5),
        ("[1/2; 1/2, 1/2, 1/4]", [0.5, 0.5, 0.25], 0.5),
    ],
)
def test_brackets_with_a_semicolon_are_a_vote(text, weights, quota, read):
    vote = read(text)
    assert (list(vote.weights), vote.quota) == (weights, quota)


@pytest.mark.parametrize(
    "text",
    [
        "a: 1; b: 2; a+b: 6",
        "a 1; b 2; ab 6",
        "A,1;B,2;AB,6",
        "0\n1\n#####\n5\n",
        "0;1;#####;5",
        "0,1\n#N/A\n",
        "A,800\nB,900\nA+B,2k€\n",
        "0,1\nA,1\nB,2\nAB,5\n",
        ",2024\nA,1\nB,2\nA+B,5\n",
        "Firms,0,1\nv(S),188,135\n",
        "Firms,value,note\nA,3,\nB,4,estimate\n",
        "value\n1\n\n5\n",
        "Profit\ntbd\n1\n2\n5\n",
        "Coalition;value;note\n1;10;\n2;2;20;\n1+2;50;\n",
        "1,5\n2,7\n,20\n",
        "Coalition\tvalue\tnote\n1\t10\t\n2\t2\t20\t\n1+2\t50\t\n",
        "23\n49\nsee note\n",
    ],
)
def test_a_fault_does_not_leave_a_smaller_game(text, read):
    with pytest.raises(gt.GameTheoryError):
        read(text)


@pytest.mark.parametrize("rows", [[["a", 5], ["b", 7], ["a+b", 20]], [5, 7, 20], [[5, 7, 20]]])
def test_a_frame_without_names(rows):
    assert table(gt.read_game(pd.DataFrame(rows))) == [0, 5, 7, 20]
