"""The DOT reader: known answers, errors, limits, and agreement with Graphviz."""

import json
import random
import shutil
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from idatui.documents.source_file import SourceFile
from idatui.domains.graph.dot_semantics import evaluate_dot
from idatui.domains.graph.dot_syntax import MAX_DEPTH
from idatui.errors import InputError
from idatui.loading import format_document
from tests.oracle import read_text

COST_ORDER = ["label", "weight", "cost", "len", "length", "xlabel", "headlabel", "taillabel"]


def read_graph(text, **flags):
    return read_text(text, "a.dot", **flags).definition


def format_edges(graph):
    return ", ".join(
        f"{tail}{'-' if is_undirected else '>'}{head} {float(cost):g}"
        for tail, head, cost, is_undirected in graph.edges
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("digraph { a -> b -> c [label=2] }", "a>b 2, b>c 2"),
        ("\ufeffSTRICT DiGraph G { EDGE [len=2] nodes -> edge1 }", "nodes>edge1 2"),
        ("digraph { a -> b; a -> b [label=2] }", "a>b 1, a>b 2"),
        ("strict digraph { a -> b [len=1]; a -> b [len=9]; b -> a }", "a>b 9, b>a 1"),
        ("strict graph { a -- b; edge [label=3]; b -- a [len=2] }", "a-b 2"),
        ("digraph { a -> b [key=k len=2]; a -> b [key=k len=3]; a -> b [key=1] }", "a>b 3, a>b 1"),
        ("digraph { a -> b; { edge [len=2]; b -> c } c -> d }", "a>b 1, b>c 2, c>d 1"),
        ("digraph { subgraph s { edge [len=5] } a -> b subgraph s { b -> c } }", "a>b 1, b>c 5"),
        ("digraph { subgraph s {} edge [len=3] subgraph s { a -> b } }", "a>b 3"),
        ("digraph { subgraph s { edge [len=3] } { subgraph s { a -> b } } }", "a>b 1"),
        ("digraph { subgraph s { b } a -> subgraph s { c } }", "a>b 1, a>c 1"),
        ("digraph { a -> { node [shape=box] b -> { c } } [len=2] }", "b>c 1, a>b 2, a>c 2"),
        ("digraph { c; b; a -> { b c } }", "a>b 1, a>c 1"),
        ("digraph { a, b -> c, d }", "a>c 1, a>d 1, b>c 1, b>d 1"),
        ('digraph { a:p:ne -> "b:c":s }', "a>b:c 1"),
        ("graph { a--b [dir=forward] b--c [dir=back] c--d }", "a>b 1, c>b 1, c-d 1"),
        ("digraph { a->b [dir=both] b->c [dir=none] c->d [dir=back] }", "a-b 1, b-c 1, d>c 1"),
        ('digraph { a -> b; a -> c [style="bold,invis" label="5 km"] }', "a>b 1"),
        ("graph { a---1--.5--2b }", "a--1 1, -1-.5 1, .5-2b 1"),
        ('# 1 "x\ndigraph { // 5" {\n a /* -> c */ -> "b//#" }\n// end', "a>b//# 1"),
        (
            'digraph { "a" + "b" -> "c\\\r\nd" -> "e\\"f" -> "g\\\\" }',
            'ab>cd 1, cd>e"f 1, e"f>g\\ 1',
        ),
        ("digraph {\u00a0“San Juan” -> Río [label=“2”] }", "San Juan>Río 2"),
        ('digraph { a -> "Ri\u0301o"; Río -> A }', "a>Río 1, Río>A 1"),
    ],
)
def test_edges(text, expected):
    assert format_edges(read_graph(text)) == expected


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('label=" 2.5\\l"', 2.5),
        ('label="2,5"', 2.5),
        ("label=1e3", 1000),
        ("label=0", 0),
        ("label=<<font point-size='9'><b>1</b>2</font><!-- <i>3</i> -->>", 12),
        ("label=<<table><tr><td>7</td></tr></table>>", 7),
        ("label=left", 1),
        ('label="Route 66"; weight=3;', 3),
        ('label="5 km", weight=5', 5),
        ('label=""][weight=4', 4),
        ("penwidth=3 minlen=2 fontsize=9 color=4 samehead=1", 1),
        ("capacity=9 cost=2", 2),
    ],
)
def test_cost(attributes, expected):
    assert read_graph(f"digraph {{ a -> b [{attributes}] }}").successors["a"] == [("b", expected)]


@pytest.mark.parametrize("index", range(len(COST_ORDER)))
def test_cost_precedence(index):
    attributes = [f"{name}={cost}" for cost, name in enumerate(COST_ORDER, 2)][index:]
    graph = read_graph(f"digraph {{ a -> b [{' '.join(reversed(attributes))}] }}")
    assert graph.successors["a"] == [("b", index + 2)]


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ('a [label=N] b [label="\\N!"] c [label=""]', ("N", "b!", "c")),
        ("a [label=<q<sub>0</sub><br/>R&iacute;o>]", ("q0 Río",)),
        ('a [label="R&amp;D &copy"]', ("R&D &copy",)),
        ("a; node [label=x]; a; b", ("a", "x")),
        ('a, b [label=x] c [label="x (a)"]', ("x (a) (a)", "x (b)", "x (a)")),
        ('node [label="\\N"] "a h=1"', ("a h=1",)),
        (f'a [label="{"x" * 1001}"]', ("a",)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_node_names(statements, expected):
    assert read_graph(f"digraph {{ {statements} }}").nodes == expected


def test_estimates():
    graph = read_graph(
        r"""digraph { a [label="A\nh=3"] b [xlabel="(h = 2)"] c [label=<C<br/>h=1.5>]
        node [h=inf] d; e [h=0 label="E, h=9"] }"""
    )
    assert graph.estimates == {"A": 3, "b": 2, "C": 1.5, "d": float("inf"), "E": 0}


@pytest.mark.parametrize(
    ("start", "goal", "expected"),
    [
        ("s", "g", ("Start", ("Goal, east",))),
        ("start", "Goal, east", ("Start", ("Goal, east",))),
        ("S", 'x; "Goal, east"', ("Start", ("twin (x)", "Goal, east"))),
        ("1", "2", ("1", ("2",))),
    ],
)
def test_endpoints_by_id_or_label(start, goal, expected):
    text = """digraph { s [label=Start] g [label="Goal, east"] x, y [label=twin]
    1 [label=2] 2 [label=1] s -> g }"""
    graph = read_graph(text, start=start, goal=goal)
    assert (graph.start, graph.goals) == expected


def test_unknown_endpoint_has_no_line_number():
    with pytest.raises(InputError, match=r"^a\.dot: start: there is no node 'z'"):
        read_graph("digraph { a -> b }", start="z")


def test_position_is_available():
    source = SourceFile('graph { a [pos="1,2!"] }', Path("a.dot"))
    assert evaluate_dot(source).nodes["a"].attributes["pos"].text == "1,2!"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a -> }", "unexpected '}'"),
        ("a -> b", "ends before the graph's closing brace"),
        ("a } b -> c }", "'b' follows the graph's closing brace"),
        ("a } digraph { b }", "several graphs"),
        ("a -- b }", "'--' is not allowed in a 'digraph'"),
        ("a → b }", "unexpected '→ b }'"),
        ("a -> b-1 }", "unexpected '-1 }'"),
        ("a -> node }", "unexpected 'node }'"),
        ('a -> "b }', "not terminated"),
        ("a /* }", "not terminated"),
        ("a [label=<<b>x] }", "not terminated"),
        ("a -> b [label=1,5] }", "unexpected"),
        ("a -> b [label=-2] }", "from 'a' to 'b': '-2' is negative"),
        ('a -> b [label="5 km"] }', "'5 km' is not a number"),
        ("a -> b [label=<10<sup>2</sup>>] }", "'10 2'"),
        ("a -> b [weight=heavy] }", "'heavy' is not a number"),
        ('a -> b [label="5 km" weight=2] }', "could both be the cost"),
        ("a -> b [distance=5] }", "'distance' could be a cost"),
        ("z [h=far] }", "'far' is not a number"),
        ('a -> "" }', "name is missing"),
    ],
)
def test_error_has_line_and_cause(line, message):
    with pytest.raises(InputError, match=rf"^a\.dot:3: .*{message}"):
        read_graph(f"digraph {{ z /* A comment\non two lines. */\n{line}")


def test_maximum_depth_is_accepted():
    assert read_graph("graph" + "{" * MAX_DEPTH + "a" + "}" * MAX_DEPTH).nodes == ("a",)


NODE_GROUP = "{" + " ".join(f"n{index}" for index in range(2000)) + "}"


@pytest.mark.parametrize(
    ("statements", "message"),
    [
        ("{" * 1_000_000, f"at most {MAX_DEPTH} deep"),
        (f"{NODE_GROUP} -> {NODE_GROUP}", "at most 200,000 edges"),
        (f"node [label={'x' * 100_000}] {NODE_GROUP}", "exceed 30,000,000 characters"),
        (f"a -> {NODE_GROUP} [label={'x' * 100_000}]", "exceed 30,000,000 characters"),
        ("x" * 1001, "at most 1,000 characters"),
        ("a -> b\n" * 300_000, "at most 2 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_limits(statements, message):
    with pytest.raises(InputError, match=message):
        read_graph(f"digraph {{ {statements} }}")


IDS = st.one_of(
    st.sampled_from(
        ["a", "A", "1", "-1", "1e999", "inf", '"h=2"', '"\\N"', "<<b>2</b>>", '"&#0;"']
    ),
    st.text(max_size=4).map(lambda text: f'"{text}"'),
)
ATTRIBUTE_LISTS = st.builds(
    "[{}={}]".format, st.sampled_from([*COST_ORDER, "h", "dir", "style", "key", "other"]), IDS
)
STATEMENTS = st.one_of(
    st.builds("{} -> {} {}".format, IDS, IDS, ATTRIBUTE_LISTS),
    st.builds("{} {}".format, IDS | st.sampled_from(["node", "edge"]), ATTRIBUTE_LISTS),
)
TOKENS = st.sampled_from([*'{}[]<>=;,:+"\\#\n', "->", "--", "/*", "subgraph", "graph", "strict"])
TEXTS = st.one_of(
    st.text(),
    st.lists(STATEMENTS).map(lambda parts: f"digraph {{ {' '.join(parts)} }}"),
    st.lists(STATEMENTS | TOKENS | IDS).map(lambda parts: f"digraph {{ {' '.join(parts)} }}"),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(TEXTS, st.dictionaries(st.sampled_from(["start", "goal"]), IDS))
def test_reader_raises_only_input_error(text, flags):
    with suppress(InputError):
        assert format_document(read_text(text, "a.dot", **flags))


class GraphGenerator:
    """Generates valid DOT in which nodes, edges and subgraph names recur."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.is_strict = seed % 2 == 0
        self.is_directed = seed % 4 < 2

    def generate_graph(self):
        keyword = "digraph" if self.is_directed else "graph"
        return f"{'strict' if self.is_strict else ''} {keyword} {{ a {self.generate_body(0)} }}"

    def generate_body(self, depth):
        count = self.random.randint(0, 3) if depth else 7
        separator = self.random.choice([" ", ";", "\n", ' /* " */ ', " // }\n"])
        return separator.join(self.generate_statement(depth) for _ in range(count))

    def generate_statement(self, depth):
        operator = " -> " if self.is_directed else " -- "
        match self.random.randrange(8):
            case 0:
                return f"edge {self.generate_edge_attributes()}"
            case 1:
                target = self.random.choice(["node", self.generate_operand(depth)])
                return f"{target} [h={self.random.randint(0, 9)}]"
            case 2:
                return self.generate_operand(depth)
        operands = [self.generate_operand(depth) for _ in range(self.random.randint(2, 3))]
        return operator.join(operands) + self.generate_edge_attributes()

    def generate_operand(self, depth):
        if depth < 2 and self.random.random() < 0.3:
            prefix = self.random.choice(["", "subgraph", "subgraph s", "subgraph t"])
            return f"{prefix} {{ {self.generate_body(depth + 1)} }}"
        ids = ["a", '"a"', "b:n", "c", "<c>", "-1", "2.5", '"d" + "e"', '"d\\\ne"', '"f\\"g"', "ñ"]
        return ", ".join(self.random.sample(ids, self.random.choice([1, 1, 2])))

    def generate_edge_attributes(self):
        choices = {name: ["2", '"3"', "<4>", '""'] for name in COST_ORDER}
        choices["label"].append("left")
        choices["style"] = ["invis", "bold"]
        # The tail of a merged undirected edge depends on the order of a subgraph's nodes: order of
        # creation in Graphviz, and order within the braces here.
        if self.is_directed or not self.is_strict:
            choices["dir"] = ["forward", "back", "both", "none"]
        if self.is_directed and not self.is_strict:
            choices["key"] = ["j", "k"]
        names = self.random.sample(list(choices), self.random.randint(0, 3))
        return f"[{', '.join(f'{name}={self.random.choice(choices[name])}' for name in names)}]"


def run_graphviz(text):
    """Return the nodes, estimates and multiset of arcs that Graphviz reads in `text`."""
    # The patchwork engine routes no edges, so it is quick and accepts any multigraph.
    command = ["dot", "-Kpatchwork", "-Tjson"]
    process = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    graph = json.loads(process.stdout)
    nodes = graph["objects"][graph["_subgraph_cnt"] :]
    names = {node["_gvid"]: node["name"] for node in nodes}
    arcs = Counter()
    for edge in graph.get("edges", []):
        if edge.get("style") == "invis":
            continue
        cost = next((int(edge[name]) for name in COST_ORDER if edge.get(name, "").isdigit()), 1)
        direction = edge.get("dir") or ("forward" if graph["directed"] else "none")
        if direction != "back":
            arcs[names[edge["tail"]], names[edge["head"]], cost] += 1
        if direction != "forward":
            arcs[names[edge["head"]], names[edge["tail"]], cost] += 1
    estimates = {node["name"]: int(node["h"]) for node in nodes if node.get("h")}
    return set(names.values()), estimates, arcs


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
@pytest.mark.parametrize("seed", range(100))
def test_agreement_with_graphviz(seed):
    text = GraphGenerator(seed).generate_graph()
    graph = read_graph(text)
    arcs = Counter()
    for tail, head, cost, is_undirected in graph.edges:
        arcs[tail, head, cost] += 1
        if is_undirected:
            arcs[head, tail, cost] += 1
    assert (set(graph.nodes), graph.estimates, arcs) == run_graphviz(text), text


@pytest.mark.parametrize(
    "attributes",
    [
        r'label="S\nh(S)=3"',
        r'label="S\nh(n) = 3"',
        'label="S (h: 3)"',
        'label="S [heuristic=3]"',
        "heuristic=3",
        "estimate=3",
        'xlabel="3"',
        'xlabel="(3)"',
    ],
)
def test_estimate_notations(attributes):
    graph = read_graph(f"digraph {{ S [{attributes}]; S -> G }}", start="S", goal="G")
    assert graph.estimates == {"S": 3}


@pytest.mark.parametrize(
    "arrow",
    [
        '"" -> S',
        '"" [shape=none]; "" -> S',
        'i [shape=none, label=""]; i -> S',
        "i [style=invis]; i -> S",
    ],
)
def test_start_arrow(arrow):
    text = f"digraph {{ {arrow}; S -> G }}"
    graph = read_graph(text, goal="G")
    assert (graph.nodes, graph.start) == (("S", "G"), "S")
    assert read_graph(text, start="G", goal="S").start == "G"
