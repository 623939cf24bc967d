"""Opens one build of a site, so that questions can be put to it alone."""

from docdiff.comparing.comparison import SiteComparison
from docdiff.comparing.matching.renames import match_entities
from docdiff.inventory.contents import Contents, PageParser, UnitReader
from docdiff.inventory.generator import Generator
from docdiff.inventory.opening import open_inventories
from docdiff.inventory.units import Catalog
from docdiff.model.sides import for_each_side


def open_alone(
    generator: Generator, catalog: Catalog, reader: UnitReader, parser: PageParser | None = None
) -> SiteComparison:
    """Return a build's comparison with itself, in which nothing is read yet. Ask its later side."""
    contents = for_each_side(lambda side: Contents(catalog, (), (), parser or generator, reader))
    entities, functions = match_entities(open_inventories(generator, contents))
    return SiteComparison(entities, functions, (), (), reads_pages=True)
