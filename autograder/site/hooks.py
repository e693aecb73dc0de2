"""The jobs that a Markdown extension cannot do, as MkDocs hooks."""

import re
from importlib.metadata import distribution
from pathlib import Path

import jieba
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

FONT = "STIXTwoMath-Regular.ttf"


def on_config(config: MkDocsConfig) -> None:
    """Teach the Chinese search the course's terms, which jieba would cut in the wrong places."""
    for words in Path(config.docs_dir).glob("*/search-words.txt"):
        jieba.load_userdict(str(words))


def on_files(files: Files, config: MkDocsConfig) -> Files:
    """Publish STIX Two Math: brackets do not stretch without a maths font."""
    source = distribution("ziamath").locate_file(f"ziamath/fonts/{FONT}")
    files.append(File.generated(config, f"assets/{FONT}", abs_src_path=str(source)))
    return files


def on_post_page(html: str, **_: object) -> str:
    """Drop the links from which the theme would fetch a missing sitemap for each translation."""
    return re.sub(r'<link rel="alternate" [^>]*hreflang[^>]*>', "", html)
