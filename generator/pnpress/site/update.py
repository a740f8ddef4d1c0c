"""Updates the download page after a build, and decides which texts, pictures and zips are kept."""

from collections.abc import Sequence
from dataclasses import replace

from pnpress.output.manifest import File, Manifest
from pnpress.output.site_entries import REMOVAL_LIST, ExtraFile, Listing
from pnpress.output.staging import Staging, is_present, is_signed, is_untouched
from pnpress.project.model import Project
from pnpress.site.page import PAGE, page_text
from pnpress.site.zips import write_zips


def update_site(
    manifest: Manifest,
    old: Manifest,
    staging: Staging,
    project: Project,
    written: Sequence[File],
    listings: Sequence[Listing],
    pictures: Sequence[ExtraFile],
) -> tuple[Manifest, list[str]]:
    """Stages the page and its zips. Returns the manifest with their entries, and the paths to remove."""
    out, files = staging.out, [each for each in manifest.files if not each.draft]
    present = [each for each in old.extras if is_present(out, each.path)]
    offered = [each for each in files if each.path not in manifest.outdated]
    digests = {each.path: each.sha256 for each in offered} | {each.path: each.sha256 for each in (*present, *pictures)}
    versions = {(each.game, each.language, each.low_ink, each.source) for each in files}
    pictured = {(each.game, each.language, each.low_ink, each.source, each.inputs) for each in offered}
    redrawn = {(each.game, each.language, each.low_ink) for each in pictures}

    def is_current(extra: ExtraFile) -> bool:
        if extra.kind == "zip":
            return extra.members.items() <= digests.items()
        edition = (extra.game, extra.language, extra.low_ink)
        if extra.kind == REMOVAL_LIST:
            return (*edition, extra.source) in versions
        return edition not in redrawn and (*edition, extra.source, extra.inputs) in pictured

    current = list(filter(is_current, present))
    extras = {each.path: each for each in (*current, *pictures, *write_zips(staging, written, pictures, current))}
    manifest = replace(
        manifest,
        listings=_merge_listings([*old.listings, *listings], files),
        extras=[extras[key] for key in sorted(extras)],
    )
    remove = [each.path for each in present if each.path not in extras and is_untouched(out, each.path, each.sha256)]
    if page := page_text(manifest, project):
        staging.write(PAGE, page.encode(errors="replace"))
    elif old.listings and is_signed(out / PAGE):
        remove.append(PAGE)
    return manifest, remove


def _merge_listings(listings: Sequence[Listing], files: Sequence[File]) -> list[Listing]:
    """Returns each edition's latest texts, with the page count of each of its files that still exists."""
    page_counts = {path: text for each in listings for path, text in each.page_counts.items()}
    merged = []
    for key, latest in sorted({(each.game, each.language): each for each in listings}.items()):
        if paths := [each.path for each in files if (each.game, each.language) == key and each.path in page_counts]:
            merged.append(latest._replace(page_counts={path: page_counts[path] for path in paths}))
    return merged
