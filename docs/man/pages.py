"""Fills in a man page's template from what the built command prints for --help.

dezip-COMMAND.1.in is the page of a subcommand. A template is roff with these words on lines of
their own: @HEAD@ for the title, name, synopsis and description, then @OPTIONS@ and @EXAMPLES@. In
dezip.1.in, @COMMANDS@ lists the subcommands, and describes in full those that have no page.
"""
from __future__ import annotations

import re
from itertools import groupby
from typing import Callable, Collection, NamedTuple

SUMMARY = "smooth automation, and play it through LV2 plugins"

HELP = re.compile(r"Usage: (?P<usage>.*?)\n\n(?P<description>.*?)\n"
                  r"(?:Commands:\n(?P<commands>.*?)\n)?"
                  r"Options:\n(?P<options>.*?)\nExamples:\n(?P<examples>(?: [^\n]*\n)*)", re.S)

# Two spaces or a new line part an option from its description.
OPTION = re.compile(r"^ +(?:(-\w), )?(--[\w-]+)( ?\S*)\s\s+(.*(?:\n {10,}.*)*)", re.M)


class Help(NamedTuple):
    usage: str
    description: str
    commands: str | None
    options: str
    examples: str


def parse(text: str) -> Help:
    parts = HELP.match(text)
    if not parts:
        raise ValueError(f"This help lacks its usage, options or examples:\n{text}")
    return Help(**parts.groupdict())


def escape(text: str) -> str:
    """Makes roff print the text as it is, so that it can be pasted into a shell."""
    for plain, escaped in (("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("~", r"\(ti")):
        text = text.replace(plain, escaped)
    return re.sub(r"^\.", r"\\&.", text, flags=re.M)


def verbatim(text: str) -> str:
    return f".PP\n.EX\n{escape(text.rstrip())}\n.EE"


def prose(text: str) -> str:
    """Indented lines keep their layout, and the others are filled."""
    blocks = ("\n".join(lines) for paragraph in text.split("\n\n")
              for _, lines in groupby(paragraph.splitlines(), lambda line: line.startswith(" ")))
    roff = "\n".join(verbatim(block) if block.startswith(" ") else f".PP\n{escape(block)}"
                     for block in blocks)
    return roff.removeprefix(".PP\n")


def synopsis(usage: str) -> str:
    lines = (re.sub(r"^(dezip(?: [a-z]+)?)", r"\\fB\1\\fR", escape(line.strip()))
             for line in usage.splitlines())
    return re.sub(r"\b[A-Z]{2,}\b", r"\\fI\g<0>\\fR", "\n.br\n".join(lines))


def option_list(options: str) -> str:
    items = []
    for letter, name, value, text in OPTION.findall(options):
        names = ", ".join(rf"\fB{escape(each)}\fR" for each in (letter, name) if each)
        tag = rf"{names}\fI{escape(value.rstrip())}\fR"
        items.append(f".TP\n{tag}\n{escape(' '.join(text.split()))}")
    return "\n".join(items)


def title(page: str, version: str, summary: str) -> str:
    return (f'.TH {page.upper()} 1 "" "{version}" "User Commands"\n'
            f".SH NAME\n{page} \\- {escape(summary)}\n")


def substitute(template: str, parts: dict[str, str]) -> str:
    return re.sub(r"^@([A-Z]+)@$", lambda word: parts[word[1]], template, flags=re.M)


def fill_without_command(template: str, page: str, version: str) -> str:
    head = title(page, f"dezip {version}", SUMMARY)
    pointer = escape(f"'{page.replace('-', ' ')} --help' gives the usage, options and examples.")
    return substitute(template, {"HEAD": f"{head}.SH DESCRIPTION\n{pointer}", "COMMANDS": ".",
                                 "OPTIONS": ".", "EXAMPLES": "."})


def fill(template: str, page: str, pages: Collection[str], ask: Callable[..., str]) -> str:
    """`page` is one of `pages`, such as dezip-wrap. `ask` runs dezip and returns its output."""
    top = parse(ask("--help"))
    summaries = dict(re.findall(r"^ +(\S+) +(.*)", top.commands or "", re.M))

    def describe(name: str) -> str:
        if f"dezip-{name}" in pages:
            return f".TP\n.BR dezip\\-{name} (1)\n{escape(summaries[name])}"
        whole = parse(ask(name, "--help"))
        return (f".TP\n{synopsis(whole.usage)}\n{escape(summaries[name])}\n.RS\n.PP\n"
                f"{prose(whole.description)}\n{option_list(whole.options)}\n"
                f"{verbatim(whole.examples)}\n.RE")

    command = page.partition("-")[2]
    own = parse(ask(command, "--help")) if command else top
    summary = summaries[command] if command else SUMMARY
    return substitute(template, {
        "HEAD": title(page, ask("--version").strip(), summary)
        + f".SH SYNOPSIS\n{synopsis(own.usage)}\n.SH DESCRIPTION\n{prose(own.description)}",
        "COMMANDS": "\n".join([".SH COMMANDS", *map(describe, [] if command else summaries)]),
        "OPTIONS": f".SH OPTIONS\n{option_list(own.options)}",
        "EXAMPLES": ".SH EXAMPLES\n" + verbatim(own.examples).removeprefix(".PP\n"),
    })
