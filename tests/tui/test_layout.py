"""The tracer's layout and labels on a small terminal, in both languages."""

import pytest

from idatui.algorithms import ALGORITHMS
from idatui.i18n import override_language
from idatui.tui.widgets.event_log import EventLog
from idatui.tui.widgets.iteration_table import IterationTable
from idatui.tui.widgets.problem_view import ProblemView
from idatui.tui.widgets.pseudocode import Pseudocode
from idatui.tui.widgets.search_tree import SearchTree
from idatui.tui.widgets.stack_table import StackTable
from tests.tui.app_driver import open_tracer
from tests.tui.test_panels import get_rows


def get_region(driver, widget_class):
    return driver.app.screen.query_one(widget_class).region


@pytest.mark.parametrize("file", ["lecture", "wall-in-the-way"])
async def test_focus_and_algorithm_do_not_resize_the_problem_or_hide_the_stack(file):
    async with open_tracer(file, step=20) as driver:
        expected = [get_region(driver, ProblemView), get_region(driver, StackTable)]
        for key in ["up", *["tab"] * 6]:
            await driver.press(key)
            assert [get_region(driver, ProblemView), get_region(driver, StackTable)] == expected
        algorithms = set()
        for _name in ALGORITHMS:
            await driver.press("a space space tab")
            algorithms.add(driver.session.document.settings.algorithm)
            assert get_region(driver, ProblemView) == expected[0]
            assert get_region(driver, StackTable)
        assert algorithms == set(ALGORITHMS)


async def test_shallow_run_gives_the_log_a_constant_half_of_the_column():
    async with open_tracer("lecture", step=2) as driver:
        for _index in range(12):
            await driver.press("space space space")
            assert get_region(driver, EventLog).height == 8


async def test_loading_a_problem_restores_a_maximized_panel():
    async with open_tracer() as driver:
        await driver.press("f l")
        assert "Graph" in await driver.submit_text("lecture")


async def test_spanish_tabs_log_and_footer_are_whole():
    with override_language("es"):
        async with open_tracer("lecture", step=15) as driver:
            assert "Traza Iter. Árbol Código" in driver.text
            assert get_rows(driver, EventLog)[-2:] == ["14 podar C f 10 > 8", "15 retroceder S"]
            assert all(hint in driver.text for hint in ("p redondeo", "l abrir", "q salir"))
            await driver.press("tab tab")
            assert get_rows(driver, IterationTable)[0] == "# Corte Visitas Aumento"


async def test_abbreviation_at_the_end_of_a_sentence_has_one_full_stop():
    with override_language("es"):
        async with open_tracer("eight-easy", step=15) as driver:
            assert "por 8 der.\n" in await driver.press()


async def test_found_path_is_shown_on_an_overview():
    async with open_tracer("romania") as driver:
        assert "overview" in await driver.press("end")
        drawing = " ".join(get_rows(driver, ProblemView))
        assert all(node[:3] in drawing for node in driver.session.document.definition.nodes)
        assert all(label in drawing for label in ("→Ara", "→Sib", "→Rim", "→Pit", "Buc*"))
        text = await driver.press("z")
        assert "Bucharest*(0)" in text
        assert "…(" not in text
        assert "overview" in await driver.press("home")


async def test_planning_facts_appear_once_and_leave_space_for_the_code():
    async with open_tracer("ferry", size=(160, 48)) as driver:
        await driver.press("end")
        rows = [row for row in get_rows(driver, ProblemView) if "at blue north" in row]
        assert rows == ["+* at blue north"]
        assert get_region(driver, Pseudocode)
        assert get_region(driver, SearchTree)


@pytest.mark.parametrize("key", ["escape", "P"])
async def test_replay_returns_to_its_origin(key):
    async with open_tracer(step=4) as driver:
        assert "Move 1 of" in await driver.press("P space")
        assert "Step 4 of" in await driver.press(key)


async def test_heat_legend_has_no_range_for_single_visits():
    async with open_tracer(step=7) as driver:
        assert "1 visited once" in await driver.press("v")


@pytest.mark.parametrize(
    ("query", "expected"), [("save", "write it to a file"), ("maximise", "maximize the panel")]
)
async def test_palette_matches_synonyms(query, expected):
    async with open_tracer() as driver:
        await driver.press("ctrl+p")
        text = await driver.type_text(query)
        assert expected in text
        assert all(line[0] in "╭│╰" for line in text.splitlines())


async def test_comparison_scrolls_and_names_the_cause_of_a_stop():
    async with open_tracer("romania", algorithm="dls", limit="1") as driver:
        text = await driver.press("x")
        assert "DLS: depth limit" in text
        assert "compare something else" not in text
        assert "greedy best-first" in await driver.press("up")


async def test_graph_editor_names_the_line_of_a_malformed_cost():
    async with open_tracer("lecture") as driver:
        await driver.press("e enter")
        text = await driver.type_text("S -> G 1x")
        assert "'1x' is not a cost" in text
        assert "Line " in text


@pytest.mark.parametrize(
    ("algorithm", "columns"),
    [("bfs", "g"), ("dfs", "g"), ("ucs", "g"), ("greedy", "g h"), ("astar", "g h f")],
)
async def test_frontier_and_tree_have_the_columns_of_the_algorithm(algorithm, columns):
    async with open_tracer("lecture", step=6, algorithm=algorithm) as driver:
        await driver.press("tab tab")
        assert get_rows(driver, StackTable)[0] == f"# Node {columns} from"
        assert get_rows(driver, SearchTree)[0] == f"# {columns}"


async def test_frontier_tree_marks_visited_and_open_nodes():
    async with open_tracer("lecture", step=13, algorithm="ucs") as driver:
        assert "Closed: S, A, B, C" in await driver.press("tab tab")
        await driver.press("f")
        assert get_rows(driver, SearchTree)[1:] == [
            "1 ▶ S 0",
            "2 ├─∘ A 2",
            "│ ├─+ D 6",
            "│ ╰─× E 8",
            "3 ├─∘ B 3",
            "│ ╰─+ E 6",
            "4 ╰─▶ C 4",
            "╰─+ F 6",
        ]


async def test_ctrl_w_writes_from_the_tracer_as_the_draft_messages_state():
    async with open_tracer() as driver:
        driver.session.restore_autosave(driver.session.document, 1, None)
        assert "ctrl+w" in driver.session.status_message
        assert "Wrote wall-in-the-way.board" in await driver.press("ctrl+w enter")
