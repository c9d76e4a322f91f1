"""A bar chart in SVG."""
from __future__ import annotations

from xml.sax.saxutils import escape

WIDTH, LABELS, BARS, TOP, ROW = 760, 330, 370, 48, 26


def draw(title: str, bars: list[tuple[str, float, bool]]) -> str:
    """Each bar is a label, a length, and whether it is one of ours."""
    height = TOP + ROW * len(bars) + 12
    longest = max(length for _, length, _ in bars)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" '
             f'width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#24292f">',
             f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>',
             f'<text x="{LABELS}" y="28" font-weight="bold">{escape(title)}</text>']
    for row, (label, length, is_ours) in enumerate(bars):
        y, width = TOP + ROW * row, BARS * length / longest
        parts += [f'<text x="{LABELS - 8}" y="{y + 14}" text-anchor="end">{escape(label)}</text>',
                  f'<rect x="{LABELS}" y="{y}" width="{width:.1f}" height="19" '
                  f'fill="{"#1f6feb" if is_ours else "#9aa4af"}"/>',
                  f'<text x="{LABELS + width + 6:.1f}" y="{y + 14}">{length:.0f}</text>']
    return "\n".join(parts + ["</svg>\n"])
