"""The paper under the ink, and the PNG."""

from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw

from biogasbench.tasks.plant.description import SketchStyle


def finish(ink: Image.Image, style: SketchStyle, random: Random) -> bytes:
    if style == "scan":
        image = _scanned(ink, random)
    else:
        image = ImageChops.multiply(ink, _squared(ink.size, random)) if style == "hand" else ink
        image = image.quantize(128, Image.Quantize.FASTOCTREE)
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _squared(size: tuple[int, int], random: Random) -> Image.Image:
    paper = Image.new("RGB", size, random.choice(("#fdfcf4", "#fbfaf6", "#fffdf0")))
    draw, pitch = ImageDraw.Draw(paper), random.randrange(20, 25)
    for at in range(random.randrange(pitch), max(size), pitch):
        draw.line((at, 0, at, size[1]), "#dbe6ee")
        draw.line((0, at, size[0], at), "#dbe6ee")
    return paper


def _scanned(ink: Image.Image, random: Random) -> Image.Image:
    """Uneven grey with dust. Specks keep clear of ink, so that none can pass for a decimal point."""
    width, height = ink.size
    clouds = Image.frombytes("L", (9, 6), bytes(random.randrange(234, 249) for _ in range(54)))
    paper = clouds.resize(ink.size, Image.Resampling.BILINEAR)
    draw, marked = ImageDraw.Draw(paper), ink.point(lambda grey: grey < 200)
    for _ in range(600):
        x, y = random.randrange(width), random.randrange(height)
        speck = x, y, x + random.getrandbits(1), y + random.getrandbits(1)
        if not marked.crop((x - 8, y - 8, x + 8, y + 8)).getbbox():
            draw.rectangle(speck, random.randint(160, 215))
    for x in range(7):
        draw.line((x, 0, x, height), 130 + 15 * x)
    return ImageChops.multiply(ink, paper)
