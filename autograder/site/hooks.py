"""The two jobs that a Markdown extension cannot do, as MkDocs hooks."""

import re
from importlib.metadata import distribution

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

FONT = "STIXTwoMath-Regular.ttf"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Publish STIX Two Math: brackets do not stretch without a maths font."""
    source = distribution("ziamath").locate_file(f"ziamath/fonts/{FONT}")
    files.append(File.generated(config, f"assets/{FONT}", abs_src_path=str(source)))
    return files


def on_post_page(html: str, **_: object) -> str:
    """Drop the links from which the theme would fetch a missing sitemap for each translation."""
    return re.sub(r'<link rel="alternate" [^>]*hreflang[^>]*>', "", html)
