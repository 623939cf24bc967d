"""Makes short hashes of long texts that only have to be compared. None is stored or shown."""

from hashlib import sha256


def digest(content: str | bytes) -> bytes:
    # Most processors have instructions for SHA-256, which makes it the quickest sound hash.
    return sha256(content.encode(errors="replace") if isinstance(content, str) else content).digest()[:12]
