"""Reads fields of JSON that others wrote, where anything may be null, missing or of another type."""


def dig(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *keys: str) -> str:
    found = dig(value, *keys)
    return found if isinstance(found, str) else ""


def number_at(value: object, *keys: str) -> int | None:
    found = dig(value, *keys)
    return found if isinstance(found, int) else None
