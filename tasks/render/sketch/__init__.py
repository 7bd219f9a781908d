"""A description as a flow diagram. Pillow and the fonts load when the first one is drawn."""

from biogasbench.tasks.common.base import InputError
from biogasbench.tasks.plant.description import Description


def draw(description: Description) -> tuple[bytes, ...]:
    """A PNG for each sheet, the same for the same description. InputError if it would not be legible."""
    from biogasbench.tasks.render.sketch.checks import find_faults
    from biogasbench.tasks.render.sketch.layout import illegible, lay_out
    from biogasbench.tasks.render.sketch.painting import paint

    sheets = lay_out(description)
    if found := find_faults(description, sheets):
        raise illegible(description, found[0])
    return tuple(paint(s, description.look.sketch, description.seed, n) for n, s in enumerate(sheets))


def faults(description: Description) -> list[str]:
    """What a reader of the sketch would miss or misread. Nothing is painted."""
    from biogasbench.tasks.render.sketch.checks import find_faults
    from biogasbench.tasks.render.sketch.layout import lay_out

    try:
        return find_faults(description, lay_out(description))
    except InputError as error:
        return [str(error)]
