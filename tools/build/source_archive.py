"""`waf dist`: the source archive."""
from __future__ import annotations

from waflib.Node import Node
from waflib.Scripting import Dist, DistCheck


class SourceArchive(Dist):
    """makes the source archive"""
    cmd = "dist"
    algo = "tar.gz"

    def get_files(self) -> list[Node]:
        top = self.base_path
        if top.make_node(".git").exists():
            names = self.cmd_and_log(["git", "ls-files", "-z"], cwd=top, quiet=0).split("\0")
            return [node for name in names if name and (node := top.find_node(name))]
        return top.ant_glob("**", excl=["build", ".waf-cache", ".lock-waf*", "dezip-*",
                                        ".mypy_cache", "**/__pycache__"])


class SourceArchiveCheck(SourceArchive, DistCheck):
    """makes the source archive, and checks that it builds, installs and uninstalls"""
    cmd = "distcheck"
