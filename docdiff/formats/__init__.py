"""File formats: bytes or hunks to what they hold, whichever program wrote them."""
