"""Says how sure a statement is, and on what it rests."""

from typing import Literal

Confidence = Literal["confirmed", "unconfirmed", "inferred"]

Evidence = Literal["source", "listing", "pages"]
"""Names the best witness of the code that had something to say: the source commits, the source listings, or none."""
