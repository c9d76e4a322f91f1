"""Usage: promises.py BUILD_FOLDER > VERSION/promises.tsv

Lists what projects and scripts may rely on in a build, a promise to a line.
"""
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

PORT_TYPES = {"InputPort", "OutputPort", "ControlPort", "AudioPort", "CVPort", "AtomPort"}


def read_bundle(bundle):
    """Returns the objects of each subject, by the last word of their predicate."""
    graph = defaultdict(lambda: defaultdict(list))
    for file in sorted(bundle.glob("*.ttl")):
        triples = subprocess.check_output(["sordi", file], text=True)
        triples = triples.replace("_:", f"_:{file.stem}")
        for subject, key, value in re.findall(r"^(\S+) <\S*?(\w+)> (.*) \.$", triples, re.M):
            graph[subject.strip("<>")][key].append(re.sub(r'^[<"]|(>|"(\^\^\S+)?)$', "", value))
    return graph


def numbers(node, *keys):
    return [f"{key}={float(value):g}" for key in keys for value in node[key]]


def bundle_promises(graph):
    for uri in [subject for subject in graph if not subject.startswith("_:")]:
        for port in (graph[node] for node in graph[uri]["port"]):
            if not port["index"]:
                yield ["preset", uri, *port["symbol"], *numbers(port, "value")]
                continue
            types = PORT_TYPES & {name.rpartition("#")[2] for name in port["type"]
                                  if name.startswith("http://lv2plug.in/")}
            yield ["port", uri, f"{int(port['index'][0]):02}", *port["symbol"], *sorted(types),
                   *numbers(port, "default", "minimum", "maximum")]
            if port["symbol"] == ["mode"]:
                points = sorted((float(graph[node]["value"][0]), graph[node]["label"][0])
                                for node in port["scalePoint"])
                yield ["modes", uri, *(f"{value:g}={label}" for value, label in points)]


def command_promises(dezip):
    def help_of(*command):
        return subprocess.check_output([dezip, *command, "--help"], text=True)

    for command in re.findall(r"^  ([a-z]+)  +\S", help_of().partition("Options:")[0], re.M):
        for letter, name in re.findall(r"^ +(?:(-\w), )?(--[\w-]+)", help_of(command), re.M):
            yield ["option", command, name]
            if letter:
                yield ["option", command, name, letter]


def promises(build):
    rows = [*bundle_promises(read_bundle(build / "lv2/dezip.lv2")),
            *command_promises(build / "dezip")]
    return sorted("\t".join(row) for row in rows)


if __name__ == "__main__":
    print(*promises(Path(sys.argv[1]).resolve()), sep="\n")
