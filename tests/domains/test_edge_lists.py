"""Edge lists and estimate files, as spreadsheets and data libraries write them."""

import pytest

from idatui.errors import AmbiguousFormatError, InputError
from idatui.loading import format_document
from tests.oracle import read_text


def read_edges(text):
    graph = read_text(text, "a.csv", directed="").definition
    return [edge[:3] for edge in graph.edges]


def read_estimates(directory, text):
    (directory / "h.csv").write_text(text)
    return read_text("New York -> A", "a.graph", estimates="h.csv").definition.estimates


@pytest.mark.parametrize(
    "text",
    [
        "target,source,weight\nA,S,1.5\nG,A,2",
        "Distancia (km);Ciudad de destino;Ciudad de origen\n1,5;A;S\n2;G;A",
        ",source,target,weight\n0,S,A,1.5\n1,A,G,2",
        "\tsource\ttarget\tweight\n0\tS\tA\t1.5\n1\tA\tG\t2",
        "Unnamed: 0,city_a,city_b,distance_km\n0,S,A,1.5\n1,A,G,2",
        '"","from","to","cost"\n"1","S","A",1.5\n"2","A","G",2',
        "#,from,to,cost\n1,S,A,1.5\n2,A,G,2",
        'from,road,to,cost,notes\nS,A4,A,1.5,"two\nlines"\nA,,G,2',
        "node2,node1,w\nA,S,1.5\nG,A,2",
        "sep=;\nS;A;1,5\nA;G;2",
        "sep=|\nS|A|1.5\nA|G|2",
        "Roads,,\nExported,2024-05-01,\n,,\nfrom,to,cost\nS,A,1.5\nA,G,2",
        ",,,\n,from,to,cost\n,S,A,1.5\n,A,G,2",
        "# target,source,weight\nA,S,1.5\nG,A,2",
        "# distance from source to target\nS A 1,5\nA G 2",
        '# a 5" map\nS,A,1.5\n# S,G,9\n//note\nA,G,2',
        "| from | to | cost |\n|---|---|---|\n| S | A | 1.5 |\n| A | G | 2 |",
        "S,“A”,1.5\nA\u200b,G,2",
        "from,to,cost\nS,A,1.5\nfrom,to,cost\nA,G,2",
    ],
)
def test_equivalent_edge_lists(text):
    assert read_edges(text) == [("S", "A", 1.5), ("A", "G", 2)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Source,A,1\nA,Sink,1", [("Source", "A", 1), ("A", "Sink", 1)]),
        ("Source,Target,9\nSource,A,1", [("Source", "Target", 9), ("Source", "A", 1)]),
        ("Origen,A\nA,B", [("Origen", "A", 1), ("A", "B", 1)]),
        ("u,v\nv,w", [("u", "v", 1), ("v", "w", 1)]),
        ("A,B\nB,C\nSource,Sink", [("A", "B", 1), ("B", "C", 1), ("Source", "Sink", 1)]),
        ('# a -> b\n"a -> b",c,1', [("a -> b", "c", 1)]),
        ("1,2\n3,4", [("1", "2", 1), ("3", "4", 1)]),
        ("to,from\nA,S", [("S", "A", 1)]),
        ("S,#1,1\n#1,G,1", [("S", "#1", 1), ("#1", "G", 1)]),
        ('"#1",G,1', [("#1", "G", 1)]),
        ('"Leon","León",1\n"- a","b, c",2',
         [("Leon", "León", 1), ("- a", "b, c", 2)]),
        ("“New York” G 1", [("New York", "G", 1)]),
        ("S,A,1.125\nA,G,2", [("S", "A", 1.125), ("A", "G", 2)]),
    ],
)  # fmt: skip
def test_no_edge_is_dropped(text, expected):
    assert read_edges(text) == expected
    saved = format_document(read_text(text, "a.csv", directed=""))
    assert [edge[:3] for edge in read_text(saved, "a.graph").definition.edges] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S,A,?\nA,G,1", r":1: '\?' is not a number"),
        ("S,A,one\nA,G,1", ":1: 'one' is not a number"),
        ("S,A,1 km\nA,G,1", ":1: '1 km' is not a number"),
        ("S,A\nA,G,1", ":1: expected 3 fields"),
        ("S A 1\nA,G,1\nS,G,9", ":1: this line could be a title or a row"),
        ("S,A,\nfrom,to,cost\nA,G,1\nS,G,9", ":1: this line could be a title or a row"),
        ("Source,Target,?\nSource,A,1", ":1: "),
        ("from,to,toll\nS,A,3", ":1: the column 'toll' could be the cost"),
        ("from,to,km,minutes\nS,A,3,4", ":1: the columns km, minutes"),
        ("to,cost\nA,1.5\nG,2", ":1: .* an edge needs two names"),
        ("x,y,z,cost\nS,A,B,4", ":1: name the columns"),
        ("from,to,cost\nS,A,1,5", ":2: expected 3 fields, but found 4"),
        ("#1,G,1\nS,G,9", ":1: '#1' could be a name or a comment"),
        ("S;A;1.200\nA;G;950,5", ":1: the point in '1.200' could be a thousands separator"),
        ("S;A;1.200\nA;G;950", ":1: the point in '1.200'"),
        ("S;A;1,200\nA;G;950.5", ":1: '1,200' could be read two ways"),
        ("S,León,1\nLeon,G,1", ":2: 'Leon' and 'León'"),
        ("S,a,1\nA,G,1", ":2: 'A' and 'a'"),
        ("S,A,1\n- A,G,1", ":2: '- A' starts with a list marker"),
        ("S,A,1\nA,-> G,1", ":2: '-> G' contains part of an arrow"),
        ('S,"A,1\nA,G,1\nS,G,1', ":1: .* unbalanced quote"),
        ("S A 1\nEND OF INPUT\nA G 1", ":3: this row follows END OF INPUT"),
    ],
)
def test_ambiguous_edge_lists_are_rejected(text, message):
    with pytest.raises(InputError, match=message):
        read_edges(text)


@pytest.mark.parametrize(
    "text",
    [
        "New York 1,5\nA 0",
        "New York: 1,5\nA: 0",
        "h(n),node\n1.5,New York\n0,A",
        "sep=;\nCiudad;Población;Heurística\nNew York;8;1,5\nA;9;0",
        ",city,Distance to goal\n0,New York,1.5\n1,A,0",
        ",h\n“New York”,1.5\nA,0",
    ],
)
def test_equivalent_estimate_files(home_directory, text):
    assert read_estimates(home_directory, text) == {"New York": 1.5, "A": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("New York,?\nA,0", r"h.csv:1: '\?' is not a number"),
        ("A\nNew York,1", "h.csv:1: this line could be a title or a row"),
        ("New York;1.200\nA;0,5", "h.csv:1: the point in '1.200'"),
        ("New York,1,5\nA,0", "h.csv:1: expected 2 fields"),
    ],
)
def test_ambiguous_estimate_files_are_rejected(home_directory, text, message):
    with pytest.raises(InputError, match=message):
        read_estimates(home_directory, text)


def test_a_header_identifies_the_format():
    with pytest.raises(AmbiguousFormatError, match="--directed"):
        read_text(",source,target,weight,road\n0,S,A,1,x\n1,A,G,2,y", "a.csv")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S A {'weight': 1.5}\r\nA G {}\r\n", [("S", "A", 1.5), ("A", "G", 1)]),
        ("S,A,{'color': 'red', 'weight': np.float64(2.0), 'lanes': 3}", [("S", "A", 2)]),
        ("0 1 {}\n1 2 {}", [("0", "1", 1), ("1", "2", 1)]),
        (",0,1,2\n0,S,A,1\n1,A,G,2", [("S", "A", 1), ("A", "G", 2)]),
        (",0,1\n0,S,A\n1,A,G", [("S", "A", 1), ("A", "G", 1)]),
    ],
)
def test_default_output_of_networkx_and_pandas(text, expected):
    assert read_edges(text) == expected
    with pytest.raises(AmbiguousFormatError, match="--directed"):
        read_text(text, "a.txt")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S A {}\nA G {'capacity': 3}", ":2: the attribute 'capacity' could be the cost"),
        ("source,target,weight\nS,A,1.0\nS,G,", ":3: the cost is empty"),
        ("S,A,1.0\nA,G,2\nS,G,", ":3: the cost is empty"),
        ("source,weight,target\nS,1,A\nS,,G", ":3: the cost is empty"),
    ],
)
def test_missing_cost_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_edges(text)
