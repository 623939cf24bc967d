"""A statement is a finding with a type of its own, whose fields are named for what they mean in its family.

The public `Finding` has one set of fields for all kinds. A family says where each of its fields goes in that with
`field(name=...)`, which is all that `publish` and `read` need to convert between the two.
"""

from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec.structs import asdict, astuple

from docdiff.model.finding import RELATION_KINDS, WARNING_KINDS, Finding
from docdiff.model.statements import publishing, site, software, warnings

Statement = (
    software.RelationCameOrWent
    | software.EntityCameOrWent
    | software.NamespaceRenamed
    | software.EntityRenamed
    | software.FileMerged
    | software.PrefixChanged
    | software.UmlMemberCameOrWent
    | software.InheritanceAccessChanged
    | software.DeclarationChanged
    | software.PrivateMemberChanged
    | software.ClassDeprecated
    | software.DescriptionLost
    | software.NodeCameOrWent
    | software.EdgeCameOrWent
    | site.SiteCameOrWent
    | site.SiteMoved
    | site.LinkMoved
    | site.PageAdded
    | site.PageRemoved
    | site.PageMoved
    | site.IndexPagesCameOrWent
    | site.ToolChanged
    | site.SettingChanged
    | site.GraphsAppeared
    | site.DocumentedChanged
    | publishing.PublishingFault
    | warnings.BrokenBuild
    | warnings.IncludeCycle
    | warnings.UnresolvedInclude
    | warnings.DeadLink
    | warnings.FaultyGraph
    | warnings.AbsolutePaths
)
"""A finding belongs to the first family that it fits."""

_LISTED_FIRST = ("broken_build", "site", "path_prefix", "namespace", "file", "class", *RELATION_KINDS, *WARNING_KINDS)


def publish(statement: Statement) -> Finding:
    fields: dict[str, Any] = dict(zip(statement.__struct_encode_fields__, astuple(statement), strict=True))
    fields["names"] = tuple(fields.get("names", ()))
    return Finding(**fields)


def read(finding: Finding) -> Statement | None:
    """Return the statement that a finding stands for, or None for one that docdiff would not have written.

    A saved report may hold such a finding.
    """
    fields = asdict(finding)
    for family in families_of(finding.kind):
        try:
            return msgspec.convert(fields, family)
        except (msgspec.ValidationError, UnicodeEncodeError):
            continue
    return None


@cache
def families_of(kind: str) -> tuple[type[Statement], ...]:
    return tuple(family for family in get_args(Statement) if kind in get_args(get_type_hints(family)["kind"]))


def listing_order(finding: Finding) -> tuple[int, str, str, str, str]:
    """Return the key that sorts a report's findings.

    The order is part of the JSON format. Reports for people have their own.
    """
    rank = _LISTED_FIRST.index(finding.kind) if finding.kind in _LISTED_FIRST else len(_LISTED_FIRST)
    return rank, finding.kind, finding.subject, finding.change, finding.object or ""
