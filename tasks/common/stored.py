"""Stored formats: each names its version, and an older one is brought up to date as it is read."""

from collections.abc import Callable
from typing import Any, ClassVar

from pydantic import model_validator

from biogasbench.tasks.common.base import Frozen, NewerFormatError

Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Stored(Frozen):
    """A subclass has a field `format` whose default is its present format, such as `biogasbench-run/2`."""

    migrations: ClassVar[tuple[Migration, ...]] = ()
    """From version 1 to 2, from 2 to 3, and so on."""

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, data: Any) -> Any:
        present = cls.model_fields["format"].default
        found = data.get("format", present) if isinstance(data, dict) else present
        if found == present:
            return data
        name = present.rpartition("/")[0]
        older = [f"{name}/{number}" for number in range(1, len(cls.migrations) + 1)]
        if found not in older:
            if str(found).startswith(f"{name}/"):
                raise NewerFormatError(f"its format is {found!r:.60}, not {present!r}; upgrade biogasbench")
            raise ValueError(f"its format is {found!r:.60}, not {present!r}; name another file")
        try:
            for migrate in cls.migrations[older.index(found) :]:
                data = migrate(data)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise ValueError(f"it lacks the fields of its format, {found}; restore the file") from None
        return data | {"format": present}
