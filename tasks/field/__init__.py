"""The suite `field`: an as-built piping diagram and an equipment list, as docs/field.md describes them."""
