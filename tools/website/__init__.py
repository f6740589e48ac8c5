"""The parts of `build_site.py`. `docs/site.md` is its manual."""


class SiteError(Exception):
    """The site cannot be built, for a reason that the message explains."""
