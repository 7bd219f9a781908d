"""The few types that every package shares."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Language = Literal["de", "en"]
Modality = Literal["text", "sketch", "pdf"]
Regime = Literal["complete", "incomplete"]
Tier = Literal["basic", "standard", "hard"]
Scalar = bool | int | float | str | None


class Frozen(BaseModel):
    """An immutable value that refuses unknown fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        ser_json_inf_nan="strings",
        defer_build=True,
    )


class Words(Frozen):
    """One thing said in both languages."""

    de: str
    en: str

    def __getitem__(self, language: Language) -> str:
        return self.de if language == "de" else self.en


class InputError(Exception):
    """Bad usage or input. The message is one line with the cause and the mend."""
