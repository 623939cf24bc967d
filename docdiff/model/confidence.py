"""How sure a statement is."""

from typing import Literal

Confidence = Literal["confirmed", "unconfirmed", "inferred"]
