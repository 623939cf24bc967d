"""The overloads of one name, indexed so that thousands need not each be held against all the others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile

from docdiff.diffing.members.signature import Parameter, signature
from docdiff.model.page_content import Member


class Namesakes:
    def __init__(self, members: Sequence[Member] = ()) -> None:
        self.members = members

    def like(self, old: Member) -> Sequence[Member]:
        """At least all that can take one of its calls: those whose required parameters begin its own."""
        if old.kind == "macro":
            return self.members
        types = _plain_types(signature(old).parameters or ())
        return [each for count in range(len(types) + 1) for each in self._by_required.get(types[:count], ())]

    @cached_property
    def _by_required(self) -> dict[tuple[str, ...], list[Member]]:
        index = defaultdict(list)
        for member in self.members:
            parameters = () if member.kind == "macro" else signature(member).parameters or ()
            index[_plain_types(takewhile(lambda each: not each.optional, parameters))].append(member)
        return index


def _plain_types(parameters: Iterable[Parameter]) -> tuple[str, ...]:
    """`const T &` takes the arguments of `T`."""
    return tuple(" ".join(word for word in each.type.split() if word not in ("const", "&")) for each in parameters)
