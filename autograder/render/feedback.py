"""The feedback that goes back to one student: a self-contained page, or plain text."""

from html import escape

from autograder.model import Key
from autograder.render import text
from autograder.render.graded import Graded
from autograder.render.html import MARK_CSS, mark_html, prose_html

CSS = """
:root{color-scheme:light dark}
body{max-width:46rem;margin:0 auto;padding:1.5rem 1rem 3rem;overflow-wrap:anywhere;
font:16px/1.5 system-ui,-apple-system,"Segoe UI",sans-serif;color:#1d2330;background:#fff}
@media(prefers-color-scheme:dark){body{color:#e3e6ec;background:#14171d}}
header{display:flex;gap:1rem;align-items:end;justify-content:space-between}
header p{margin:0;opacity:.75}
h1{margin:0;font-size:1.6rem;line-height:1.25}
h2{margin:2rem 0 .5rem;font-size:1.05rem}
#score{flex:none;font-size:1.1rem}
#score b{font-size:2.2rem;line-height:1}
nav{display:flex;gap:2px;margin:1rem 0 .4rem}
nav a{flex:1;height:.7rem;border-radius:3px;background:var(--wb,#8885)}
aside{margin:1.2rem 0;padding:.2rem 1rem;border-radius:6px;background:#3b82d61f}
aside p{margin:.6rem 0}
""".strip()


def feedback_page(graded: Graded, title: str, key: Key) -> str:
    result = graded.result
    who, heading = escape(graded.name or result.student), escape(title)
    student = f" · {escape(result.student)}" if graded.name else ""
    score = "Not marked yet"
    if graded.score is not None:
        score = f"<b>{graded.score:g}</b> / {result.max_score:g}"
    links, marks, chapter = [], [], None
    for mark in result.exercises:
        name, exercise = escape(mark.name), key.exercises[mark.name]
        links.append(f'<a class="wb-{mark.status}" href="#x-{name}" title="{name}"></a>')
        if chapter != exercise.chapter:
            chapter = exercise.chapter
            marks.append(f"<h2>{escape(key.chapters[chapter])}</h2>")
        marks.append(f'<div id="x-{name}">{mark_html(mark, exercise)}</div>\n')
    remarks = "".join(f"<p>{prose_html(remark)}</p>" for remark in graded.remarks())
    passed = sum(mark.status == "passed" for mark in result.exercises)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{heading}: feedback for {who}</title>
<style>{CSS}{MARK_CSS}</style></head><body>
<header><div><p>{heading}{student}</p><h1>{who}</h1></div><div id="score">{score}</div></header>
<nav aria-label="Exercises">{"".join(links)}</nav>
<small>{passed} of {len(result.exercises)} passed</small>
{f"<aside>{remarks}</aside>" if remarks else ""}
<main>{"".join(marks)}</main></body></html>
"""


def feedback_text(graded: Graded, title: str) -> str:
    blocks = [f"{title}: {graded.score}/{graded.result.max_score}"]
    blocks += map(text.wrap, graded.remarks())
    for mark in graded.result.exercises:
        blocks.append(f"{text.headline(mark)}\n{text.feedback(mark, '  ')}".rstrip())
    return "\n\n".join(blocks)
