"""Whether two ids at the far end of a relation are two ways to link or spell one thing."""

from docdiff.explain.comparison import SiteComparison
from docdiff.explain.facts import FAMILY_OF, RelationChange
from docdiff.identity.ids import EntityId, Known
from docdiff.identity.naming import spells, template_arguments
from docdiff.model.patterns import regex
from docdiff.model.sides import Side

_WORDS = regex(r"\w+|[*&]")


def may_be_same(site: SiteComparison, change: RelationChange, rival: EntityId) -> bool:
    """`rival` is what the subject relates to on the side that lacks the change's relation."""
    family, target = FAMILY_OF[change.fact.kind], change.fact.target
    ends = (target, change.side), (rival, change.side.other)
    known = [site.entity_on(end, side) if family == "file" else None for end, side in ends]
    unlinked = target.unlinked + rival.unlinked
    if family == "file" and (unlinked == 2 or all(entity and entity.named_in_full for entity in known)):
        return False
    if unlinked == 0 and (family != "file" or site.complete):
        return False
    one, other = (entity.name if entity else site.name(end) for entity, (end, _) in zip(known, ends, strict=True))
    return spells(family, one, other) or spells(family, other, one)


def is_same_template(one: EntityId, other: EntityId) -> bool:
    """A map, and a template's own graph, draw an instance without its arguments."""
    if one.known in (Known.BY_LABEL, Known.AS_GONE) or bool(one.arguments) == bool(other.arguments):
        return False
    return one.template == other.template


def differs_only_in_parameters(site: SiteComparison, change: RelationChange, rival: EntityId) -> bool:
    """A base may only have gained a page as a specialisation, or name a parameter that was renamed."""
    fact, side = change.fact, change.side
    return _numbered(site, fact.subject, fact.target, side) == _numbered(site, fact.subject, rival, side.other)


def _numbered(site: SiteComparison, subject: EntityId, base: EntityId, side: Side) -> list[str | int]:
    """The words of a base's name, with each of the subject's template parameters as its position."""
    owner = site.entity_on(subject, side)
    parameters = (
        _WORDS.findall(site.builds[side].parameters.get(owner.id) or template_arguments(owner.name)) if owner else []
    )
    known = None if base.arguments else site.entity_on(base, side)
    words = _WORDS.findall(known.name if known else site.name(base))
    return [parameters.index(word) if word in parameters else word for word in words]
