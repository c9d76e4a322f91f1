"""`waf dist`: the source archive, which has the same bytes whoever makes it, and when."""
from __future__ import annotations

import gzip
import io
import os
import tarfile
from pathlib import Path

from single_file import single_files
from waflib import Context, Logs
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
        return top.ant_glob("**", excl=["build", "single", ".waf-cache", ".lock-waf*", "dezip-*",
                                        ".mypy_cache", "**/__pycache__"])

    def date(self) -> int:
        """An unpacked archive's files have its date, so it can make itself again."""
        top = self.base_path
        if "SOURCE_DATE_EPOCH" in os.environ:
            return int(os.environ["SOURCE_DATE_EPOCH"])
        if top.make_node(".git").exists():
            return int(self.cmd_and_log(["git", "log", "-1", "--format=%ct"], cwd=top, quiet=0))
        return int(os.stat(top.make_node("wscript").abspath()).st_mtime)

    def archive(self) -> None:
        self.base_path = self.path
        date = self.date()
        top = Path(self.path.abspath())
        paths = [node.path_from(self.path) for node in self.get_files()]
        files = {path: (top / path).read_bytes() for path in paths}
        programs = {path for path in paths if (top / path).stat().st_mode & 0o100}
        for name, text in single_files(top, Context.g_module.VERSION).items():
            files[f"single/{name}"] = text.encode()

        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w", format=tarfile.GNU_FORMAT) as tar:
            for path, content in sorted(files.items()):
                entry = tarfile.TarInfo(f"{self.get_base_name()}/{path}")
                entry.size, entry.mtime = len(content), date
                entry.mode = 0o755 if path in programs else 0o644
                tar.addfile(entry, io.BytesIO(content))
        self.path.make_node(self.get_arch_name()).write(
            gzip.compress(packed.getvalue(), mtime=0), "wb")
        Logs.info(f"Made {self.get_arch_name()}")


class SourceArchiveCheck(SourceArchive, DistCheck):
    """makes the source archive, and checks that it builds, installs and uninstalls"""
    cmd = "distcheck"
