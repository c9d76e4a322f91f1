"""The bash completion, by pressing Tab in a real shell."""
import os
import pty
import re
import shlex
import subprocess

from command import DEZIP, ENVIRONMENT, CommandTest
from project import SOURCE

SCRIPT = SOURCE / "tools/commands/completion.bash"
PROBE = "urn:fixture:probe"


class Completion(CommandTest):
    def typed(self, *lines):
        """Types each line, and returns the arguments that dezip would then have got."""
        self.write("rc", f"source {shlex.quote(str(SCRIPT))}; bind 'set bell-style none'\n"
                         "show() { printf '%s|' \"${@:2}\"; echo; } >>lines\n")
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        environment = ENVIRONMENT | {"PATH": f"{DEZIP.parent}:{os.environ['PATH']}", "TERM": "dumb",
                                     "HOME": str(self.folder), "INPUTRC": os.devnull}

        # Ctrl-A goes to the start of the line.
        os.write(keyboard, "".join(f"dezip {line}\1show \n" for line in lines).encode() + b"exit\n")
        subprocess.run(["bash", "--rcfile", "rc", "-i"], stdin=terminal, cwd=self.folder,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment,
                       start_new_session=True, check=False, timeout=120)
        return (self.folder / "lines").read_text().splitlines()

    def test_what_tab_completes(self):
        self.write("my lanes.csv", "")
        cases = {
            "app\t": "apply|",
            "--v\t": "--version|",
            "help smo\t": "help|smooth|",
            "smooth my\t": "smooth|my lanes.csv|",
            "smooth --moving my\t": "smooth|--moving|my lanes.csv|",
            "smooth --mode bou\t--scale=ci\t": "smooth|--mode|bounce|--scale=circular|",
            "smooth --enabled of\t--time my\t": "smooth|--enabled|off|--time|my|",
            "apply --sam\tdo\t-a my\t": "apply|--sample-format|double|-a|my lanes.csv|",
            "apply --automation=my\t": "apply|--automation=my lanes.csv|",
            "apply -p urn:fixture:pr\t-s cut\t2": f"apply|-p|{PROBE}|-s|cutoff=2|",
            "apply --plugin=urn:fixture:pr\t--preset V\t":
                f"apply|--plugin={PROBE}|--preset|Very Quiet|",
            "wrap 'urn:fixture:pr\t--only level,cut\t": f"wrap|{PROBE}|--only|level,cutoff|",
            "check ur\t": "check|urn:fixture:|",
        }
        self.assertEqual(self.typed(*cases), list(cases.values()))

    def test_every_option_of_every_command_is_offered(self):
        for command in re.findall(r"^  ([a-z]+)  ", self.dezip("--help").decode(), re.M):
            options = self.dezip(command, "--help").decode().split("Options:")[1].split("\n\n")[0]
            line = f"dezip {command} --"
            offered = subprocess.check_output(
                ["bash", "-c", 'source "$0"; _dezip "$1" --; echo "${COMPREPLY[@]}"',
                 SCRIPT, DEZIP],
                env=ENVIRONMENT | {"COMP_LINE": line, "COMP_POINT": str(len(line))}, text=True)
            self.assertEqual(offered.split(), re.findall(r"^ +(?:-., )?(--[\w-]+)", options, re.M))
