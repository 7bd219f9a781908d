"""The text of an author's PDF says what the page says, or the author is told that it may not."""

import io

import pymupdf
import pytest
from PIL import Image

from biogasbench.tasks.documents.reading import read_file
from biogasbench.tasks.documents.shown import View
from tests.tasks.documents.reading import CASES, FOLDER, misreadings


def read(*draws):
    """Each function draws one page."""
    with pymupdf.open() as document:
        for draw in draws:
            draw(document.new_page())
        return read_file(document.tobytes(), "quote.pdf", View())


def words(page):
    page.insert_text((60, 100), "Gas space 450 m³")


def scan(page, box=None):
    Image.linear_gradient("L").save(png := io.BytesIO(), "PNG")
    page.insert_image(box or page.rect, stream=png.getvalue(), keep_proportion=False)


TANKS = [["Tank", "Liquid", "Gas", "Temp"], ["F1", "1500", "470", "40"], ["F2", "1600", "", "39"]]
STORES = [["G1", "", "900", "21"], ["G2", "", "950", "22"]]


def put(page, top, *rows, grid=False):
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            x, y = 60 + 90 * column, top + 18 * row
            page.insert_text((x, y), cell)
            if grid:
                page.draw_rect((x - 5, y - 13, x + 85, y + 5))


def rule(page, y, *gap):
    ends = [55, *(x + 65 for x in gap), 415]
    for left, right in zip(ends[::2], ends[1::2], strict=True):
        page.draw_line((left, y), (right, y))


def flow(page):
    for name, x, y in (("F1 1500 m³", 60, 500), ("G1 900 m³", 240, 500), ("M1 190 kW", 240, 380)):
        page.draw_rect((x, y, x + 90, y + 40))
        page.insert_text((x + 8, y + 24), name)
    page.draw_line((150, 520), (240, 520))
    page.draw_polyline([(105, 500), (105, 400), (240, 400)])


@pytest.mark.parametrize("name", CASES)
def test_a_page_is_read_as_it_looks(name, capfd):
    shown = read_file((FOLDER / f"{name}.pdf").read_bytes(), name, View())
    assert misreadings(name, shown.text) == []
    doubt = CASES[name].get("doubt")
    assert [doubt in each for each in shown.doubts] == [True] if doubt else not shown.doubts
    assert not shown.images and capfd.readouterr() == ("", "")


def test_a_merged_cell_is_repeated_in_each_row_and_column_that_it_covers():
    text = read_file((FOLDER / "chromium-merged.pdf").read_bytes(), "", View()).text
    assert "| F2 | 1470 | 470 | 39.5 |" in text and "| G2 | 3100 | 3100 |  |" in text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda page: page.insert_text((116, 100), "380"), "printed over each other"),
        (lambda page: page.draw_line((112, 96), (500, 96)), "a line runs through '450m³'"),
        (lambda page: page.draw_rect((127.5, 90, 200, 105), None, (1, 1, 1)), "partly hidden"),
        (lambda page: page.add_text_annot((300, 300), "now 470"), "the comment 'now 470'"),
        (lambda page: scan(page, pymupdf.Rect(50, 200, 500, 600)), "holds a picture"),
        (lambda page: (put(page, 200, ["380"]), scan(page, (55, 188, 90, 205))), "covers the number '380'"),
        (
            lambda page: (put(page, 200, *TANKS[:3]), rule(page, 204), rule(page, 222, 170, 250)),
            "'470' stands",
        ),
        (lambda page: (put(page, 130, *[["Our terms and conditions apply."]] * 4), flow(page)), "or drawing"),
    ],
)
def test_a_page_that_may_be_misread_is_named_with_the_cause(spoil, cause):
    shown = read(words, lambda page: (words(page), spoil(page)))
    [doubt] = shown.doubts
    assert doubt.startswith("page 2 cannot be read with confidence") and cause in doubt
    assert shown.text.count("45") == 2


def test_narrow_columns_of_prose_drawn_line_by_line_are_no_table():
    left = ["Fermenter F1 stands in the", "north and has a gas space of", "450 m³. It is run warm."]
    right = ["The store G1 stands in the", "south and has a gas space of", "900 m³. It is left cold."]
    shown = read(
        lambda page: [
            page.insert_text((x, 100 + 14 * row), column[row])
            for row in range(3)
            for x, column in ((60, left), (230, right))
        ]
    )
    assert " ".join(left + right) in " ".join(shown.text.split())


def test_a_drawing_goes_as_a_picture_beside_its_labels():
    def draw(page):
        page.draw_polyline([(120, 440), (120, 200), (400, 200), (400, 440)])
        for name, x in (("F1", 120), ("G1", 400)):
            page.draw_circle((x, 500), 60)
            page.insert_text((x - 8, 500), name)

    shown = read(draw)
    assert len(shown.images) == 1 and "G1" in shown.text


@pytest.mark.parametrize("framed", [False, True])
def test_boxes_and_pipes_are_a_drawing_and_no_table(framed):
    shown = read(lambda page: (flow(page), framed and page.draw_rect((20, 20, 575, 820))))
    assert len(shown.images) == 1 and not shown.doubts
    assert [shown.text.count(label) for label in ("F1 1500", "G1 900", "M1 190")] == [1, 1, 1]


@pytest.mark.parametrize("grid", [False, True])
@pytest.mark.parametrize("rows", [1, 2])
def test_a_table_keeps_its_columns_on_the_next_page(grid, rows):
    shown = read(
        lambda page: put(page, 700, *TANKS, grid=grid), lambda page: put(page, 80, *STORES[:rows], grid=grid)
    )
    assert "| G1 |  | 900 | 21 |" in shown.text and not shown.doubts


def test_a_table_keeps_its_columns_below_a_note_but_a_new_table_has_its_own():
    note = ["The following tanks are existing stock, and are not part of this offer."]
    shown = read(
        lambda page: put(page, 100, *TANKS, note, *STORES),
        lambda page: put(page, 100, ["Engine", "", "Output"], ["M1", "", "190"], ["M2", "", "250"]),
    )
    assert "| G2 |  | 950 | 22 |" in shown.text and "| M1 | 190 |" in shown.text


@pytest.mark.parametrize("gap", [0, 12, 80])
def test_a_sentence_below_a_bare_table_joins_no_columns(gap):
    note = ["All values are nominal."]
    shown = read(lambda page: (put(page, 100, *TANKS, STORES[0]), put(page, 172 + gap, note)))
    assert "| F2 | 1600 |  | 39 |\n| G1 |  | 900 | 21 |" in shown.text and not shown.doubts


def test_a_list_under_a_heading_does_not_take_the_columns_of_the_table_above():
    engine = [["Engine data"], ["Output", "", "190 kW"], ["Efficiency", "", "38 %"]]
    shown = read(lambda page: (put(page, 100, *TANKS), put(page, 175, *engine)))
    assert "| Output | 190 kW |" in shown.text


@pytest.mark.parametrize(("heads", "values"), [(0, 55), (40, 0)])
def test_values_stay_under_heads_that_are_aligned_otherwise(heads, values):
    def draw(page):
        for row, cells in enumerate([*TANKS, *STORES]):
            for column, cell in enumerate(cells):
                page.insert_text((60 + 90 * column + (values if row else heads), 100 + 18 * row), cell)

    shown = read(draw)
    assert all(f"| {' | '.join(row)} |" in shown.text for row in (*TANKS, *STORES)) and not shown.doubts


def test_a_head_between_two_columns_stands_over_both():
    def draw(page):
        for x, head in ((188, "Volume"), (372, "Size")):
            page.insert_text((x, 82), head)
        put(page, 100, ["Tank", "liquid", "gas", "across", "high"], *[["F1", "1500", "470", "18", "6"]] * 2)

    assert "|  | Volume | Volume | Size | Size |" in read(draw).text


def test_a_box_of_facts_is_read_apart_from_the_prose_beside_it():
    prose = [f"and tank T{number} holds {number}50 m³ of gas all year," for number in range(1, 7)]

    def draw(page):
        page.insert_text((60, 100), prose, lineheight=1.2)
        page.draw_rect((320, 88, 500, 165))
        for row, (label, value) in enumerate([("Output", "250 kW"), ("Built", "2011"), ("Feed", "9 t/d")]):
            page.insert_text((330, 105 + 20 * row), label)
            page.insert_text((420, 105 + 20 * row), value)

    text = read(draw).text
    assert " ".join(prose) in " ".join(text.split()) and "| Built | 2011 |" in text


@pytest.mark.parametrize(("other", "text"), [(None, "[x] warm"), ((0, 0, 0), "\nwarm")])
def test_a_filled_square_is_ticked_among_empty_ones_and_else_a_bullet(other, text):
    def draw(page):
        for y, fill, label in ((100, other, "cold"), (120, (0, 0, 0), "warm")):
            page.draw_rect((60, y - 9, 70, y + 1), fill=fill)
            page.insert_text((76, y), label)

    assert text in read(draw).text


@pytest.mark.parametrize(
    ("rise", "size", "marks", "text"),
    [(8, 6.5, "4", "450⁴"), (-5.5, 8.8, "4", "450₄"), (4, 7, "1, 2", "450¹, ²")],
)
def test_a_small_mark_far_from_the_line_stays_with_its_word(rise, size, marks, text):
    def draw(page):
        page.insert_text((60, 100), "Gas space 450")
        page.insert_text((60 + pymupdf.get_text_length("Gas space 450"), 100 - rise), marks, fontsize=size)

    assert read(draw).text.endswith(f"\nGas space {text}")


def test_a_struck_digit_leaves_its_number_whole():
    def draw(page):
        page.insert_text((60, 100), "Gas space 4850 m³")
        left = 60 + pymupdf.get_text_length("Gas space 4")
        page.draw_line((left, 96.5), (left + 6, 96.5))

    assert read(draw).text.endswith("\nGas space 450 m³")


def test_a_scanned_page_goes_as_a_picture_and_a_blank_one_does_not():
    shown = read(words, lambda page: None, lambda page: (scan(page), page.insert_text((9, 20), "Scanner 7")))
    assert "450 m³" in shown.text and len(shown.images) == 1 and not shown.doubts
    assert [frame.page for frame in shown.frames] == [2, 0, 1]


def test_recognised_text_over_a_scan_is_used_and_doubted():
    shown = read(lambda page: (scan(page), page.insert_text((60, 100), "Gas space 450 m³", render_mode=3)))
    assert "450 m³" in shown.text and not shown.images and "character recognition" in shown.doubts[0]
