"""Several files, large sheets, and what `look` cuts from them."""

import io

import pillow_heif
import pymupdf
import pytest
from PIL import Image, ImageDraw

import biogasbench as bb
from biogasbench.tasks.documents import own
from biogasbench.tasks.documents.looking import BadLookError, cut_out
from biogasbench.tasks.documents.shown import WHOLE, View
from biogasbench.tasks.fairness import unfairness
from biogasbench.tasks.inputs import input_faults, originals, read_input
from biogasbench.tasks.suites.loading import load_task
from tests.tasks.test_inputs import noise, opened, pdf, saved

PLANT = "format: biogasbench-plant/1\nname: Farm\ncomponents: {F1: {role: fermenter, V_gas: 450 m³}}\n"
QUOTE = pdf((60, 100, "The fermenter is green."))


@pytest.fixture
def task(tmp_path, monkeypatch):
    monkeypatch.setenv("BIOGASBENCH_CACHE", str(tmp_path / "cache"))

    def task(more="language: en", **files):
        names = [name.replace("_", ".") for name in files]
        for name, data in zip(names, files.values(), strict=True):
            (tmp_path / name).write_bytes(data)
        (tmp_path / "farm.yaml").write_text(f"{PLANT}inputs: [{{files: {names}, {more}}}]", encoding="utf-8")
        return load_task(tmp_path / "farm.yaml")

    return task


def plain(colour):
    return Image.new("RGB", (60, 40), colour)


def look(task, picture, box=WHOLE):
    return opened(cut_out(originals(task), picture, box, View(), read_input(task).frames))


def colour(picture):
    return tuple(round(part / 255) for part in picture.convert("RGB").getpixel((5, 5)))


def test_several_files_go_in_order_and_look_counts_as_the_model_was_told(task):
    pillow_heif.from_pillow(plain("red")).save(heic := io.BytesIO())
    tiff = saved(plain("lime"), "TIFF", save_all=True, append_images=[plain("blue")])
    bundle = task(
        quote_pdf=QUOTE, photo_heic=heic.getvalue(), plan_tif=tiff, scan_pdf=saved(plain("yellow"), "PDF")
    )
    shown, colours = read_input(bundle), [(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)]
    assert [colour(opened(image)) for image in shown.images] == colours
    assert [colour(look(bundle, number)) for number in range(1, 6)] == [*colours, (1, 1, 1)]
    assert "Picture 3: file 3, page 2." in shown.text and "counted as picture 5: file 1." in shown.text
    assert shown.text.endswith("=== File 1 ===\n--- 1/1 ---\nThe fermenter is green.")
    with pytest.raises(BadLookError, match="has 5"):
        look(bundle, 6)


def test_every_file_and_their_order_enter_the_fingerprint(task):
    red, blue = saved(plain("red")), saved(plain("blue"))
    tasks = [
        task(a_png=red),
        task(a_png=red, b_png=blue),
        task(a_png=red, b_png=red),
        task(a_png=blue, b_png=red),
    ]
    assert len({each.fingerprint for each in tasks}) == 4
    assert list(tasks[0].source.model_dump(exclude_defaults=True)) == ["file_sha256"]  # as in 1.0.0


def test_a_scan_goes_as_pictures_which_a_blind_model_cannot_take_and_the_check_does_not_search(task):
    scan = task(quote_pdf=saved(noise(60, 40), "PDF"))
    assert read_input(scan) == read_input(scan, View(pdf_as_image=True)) and len(read_input(scan).images) == 1
    assert list(unfairness(scan, "")) == []
    with bb.Environment(vision=False, sandbox="none") as environment:
        assert environment.start(scan).grade.status == "unsupported"


def test_an_input_can_ask_for_its_pdfs_as_pictures(task):
    assert "450 m³" in next(unfairness(task(quote_pdf=QUOTE), ""))
    shown = read_input(task("language: en, pdf_as_image: true", quote_pdf=QUOTE))
    assert (shown.text, len(shown.images)) == ("", 1)


def test_a_large_sheet_goes_as_an_overview_and_tiles_and_look_sees_single_pixels(task):
    sheet = Image.new("1", (7016, 1000), 1)
    for x in range(6900, 7000, 2):
        ImageDraw.Draw(sheet).line((x, 0, x, 1000), 0)
    drawing = task("language: de", plan_png=saved(sheet, dpi=(300, 300)))
    shown = read_input(drawing)
    assert "Übersicht" in shown.text and "Bilder 2 bis 3" in shown.text and "1 × 2 Kacheln" in shown.text
    first, second = (frame.box for frame in shown.frames[1:])
    assert first[0] == 0 and second[0] < first[2] and second[2] == pytest.approx(1)
    assert opened(shown.images[2]).height >= 500 and input_faults(drawing) == []
    darkest, lightest = look(drawing, 3, (0.98, 0.4, 0.99, 0.5)).convert("L").getextrema()
    assert darkest < 40 and lightest > 215
    assert look(drawing, 2, (0.98, 0.4, 0.99, 0.5)).convert("L").getextrema() == (255, 255)


def test_a_sheet_that_tiles_cannot_keep_legible_is_reported(task):
    [fault] = input_faults(task(plan_png=saved(Image.new("1", (40_000, 50), 1))))
    assert "plan.png: page 1 is too large" in fault


@pytest.mark.parametrize(("turn", "box"), [(0, (0.9, 0, 1, 0.1)), (90, (0.9, 0.9, 1, 1))])
def test_a_large_pdf_page_is_tiled_and_a_look_renders_its_region(task, turn, box):
    with pymupdf.open() as document:
        page = document.new_page(width=1684, height=400)
        page.insert_text((60, 100), "F1 450 m³")
        page.draw_rect((1500, 0, 1684, 50), fill=(1, 0, 0), color=None)
        page.set_rotation(turn)
        drawing = task(plan_pdf=document.tobytes())
    assert len(read_input(drawing).images) == 3 and "F1 450 m³" in read_input(drawing).text
    assert colour(look(drawing, 1, box)) == (1, 0, 0) and look(drawing, 1, (1 - 1e-9, 0, 1, 1e-9)).size == (
        4,
        4,
    )


@pytest.mark.parametrize(
    "inks", [["white"], ["yellow"], ["black"], ["white", "black"], ["white", "grey", "black"]]
)
def test_lines_on_a_transparent_ground_stay_visible(task, inks):
    layer = Image.new("RGBA", (60, 40))
    for row, ink in enumerate(inks, 1):
        ImageDraw.Draw(layer).line((0, 10 * row, 60, 10 * row), ink)
    picture = opened(read_input(task(plan_png=saved(layer))).images[0]).convert("L")
    for row in range(1, len(inks) + 1):
        assert abs(picture.getpixel((30, 10 * row)) - picture.getpixel((30, 35))) > (
            100 if len(inks) < 3 else 60
        )


def test_the_largest_edge_holds_for_every_picture_and_look(task):
    view = View(max_image_edge=64)
    for each in (task(plan_png=saved(noise(200, 100))), load_task("achterholt-sketch-de-complete")):
        assert {max(opened(image).size) for image in read_input(each, view).images} == {64}
        assert max(opened(cut_out(originals(each), 1, WHOLE, view)).size) == 64


def test_pictures_that_together_exceed_a_request_are_compressed(task, monkeypatch):
    monkeypatch.setattr(own, "REQUEST_BYTES", 100_000)
    images = read_input(task(a_png=saved(noise(200, 200)), b_png=saved(noise(201, 200)))).images
    assert sum(len(image.data) for image in images) <= 100_000 and opened(images[0]).size == (200, 200)
