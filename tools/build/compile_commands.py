"""`waf compile-commands`: the compilation database, for clang-tidy and editors."""
from __future__ import annotations

import json

from layout import PRODUCT, SET_APART
from waflib.Build import BuildContext
from waflib.Task import Task


def entry(task: Task) -> dict[str, object]:
    env = task.env
    source = task.inputs[0].abspath()
    flags = [f"-I{node.abspath()}" for node in task.generator.includes_nodes]
    flags += [f"-D{define}" for define in env.DEFINES]
    return {"directory": task.get_cwd().abspath(), "file": source,
            "arguments": env.CC + env.CFLAGS + env.CPPFLAGS + flags + ["-c", source]}


class CompileCommandsContext(BuildContext):
    """writes compile_commands.json in the build folder"""
    cmd = "compile-commands"

    def execute_build(self) -> None:
        self.build_folders(PRODUCT + ["docs", "tests"] + SET_APART)
        entries: dict[str, dict[str, object]] = {}
        for generator in self.get_all_task_gen():
            if "c" in generator.to_list(generator.features):
                generator.posted = False  # Tests that no command selected count too
                if not generator.tasks:
                    generator.post()
                for task in getattr(generator, "compiled_tasks", []):
                    entries.setdefault(task.inputs[0].abspath(), entry(task))
        self.bldnode.make_node("compile_commands.json").write(
            json.dumps(list(entries.values()), indent=1))
