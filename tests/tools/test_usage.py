"""Help, bad command lines, and finding the bundle."""
import re
import shlex
import shutil
import subprocess

import wav
from command import DEZIP, ENVIRONMENT, CommandTest
from project import BUILD, VERSION, run

BAD_OPTIONS = {
    "": "Usage: dezip",
    "smoth": "unknown command 'smoth'; did you mean 'smooth'?",
    "smooth": "needs an automation file",
    "smooth a b": "'b' is one file too many",
    "smooth a --tim 5": "unknown option --tim; did you mean --time?",
    "smooth a -output b": "did you mean --output?",
    "smooth a -Z": "unknown option -Z",
    "smooth a --time": "--time needs a value",
    "smooth a --time fast": "--time: 'fast' is not a duration",
    "smooth a --time 5h": "--time: '5h' is not a duration",
    "smooth a --time nan": "--time: 'nan' is not a duration",
    "smooth a --time -1": "--time: -1 is outside 0 to 60000 ms",
    "smooth a --fall-time 61s": "--fall-time: 61s is outside",
    "smooth a --range -1": "--range: -1 is outside",
    "smooth a --rate 0": "--rate: 0 is outside",
    "smooth a --block 1.5": "--block: 1.5 is not a whole number",
    "smooth a --fps 30/0": "--fps: '30/0' is not a rate",
    "smooth a --mode wobbly": "--mode: 'wobbly' is not one of: smoothstep, exponential",
    "smooth a --scale big": "--scale: 'big' is not one of: linear",
    "smooth a --enabled maybe": "--enabled: 'maybe'",
    "smooth a --decimal dot": "--decimal: 'dot'",
    "smooth a --moving=no": "--moving takes no value",
    "smooth a --time x=soon": "--time: 'soon' is not a duration",
    "smooth a --no-lag --range 1": "--no-lag does not go with a range",
    "smooth a -m all -m x=bow": "a list for all lanes or a mode for one",
    "smooth a --minimum 2 --maximum 1": "--minimum (2) must be less than --maximum (1)",
    "smooth a -o b.png": "cannot write .png",
    "smooth a -o b.svg --moving": "--moving is for CSV",
    "apply a": "needs an audio file to read and one to write",
    "apply a b": "needs --automation",
    "apply a b c": "name automation with --automation",
    "apply a b -a c -a d": "--automation can be given only once",
    "apply - b -a -": "cannot both come from standard input",
    "apply a b -p c --midi - --side-chain -": "cannot both come from standard input",
    "apply a b -p c --bpm 0": "--bpm: 0 is outside",
    "apply a b -a c --align middle": "--align: 'middle' is not one of",
    "apply a b --set gain": "'gain' is not NAME=VALUE",
    "apply a b -a c --slice 0": "--slice: 0 is outside",
    "apply a b -a c --mode all": "--mode: 'all' is not one of",
}


class Usage(CommandTest):
    def help(self, *command):
        return self.dezip(*command, "--help").decode()

    def test_version(self):
        self.assertEqual(self.dezip("--version").decode(), f"dezip {VERSION}\n")

    def test_a_bad_command_line_is_named(self):
        for line, message in BAD_OPTIONS.items():
            with self.subTest(line):
                self.refuses(line.split(), message, status=2)

    def test_each_command_has_help_with_examples(self):
        commands = re.findall(r"^  ([a-z]+)  ", self.help(), re.MULTILINE)
        self.assertLessEqual({"smooth", "apply", "check", "wrap", "unwrap", "migrate", "list"},
                             set(commands))
        for command in commands:
            self.assertIn(f"dezip {command}", self.help(command).partition("Examples:")[2])
            self.assertEqual(self.dezip("help", command).decode(), self.help(command))

    def test_the_examples_run(self):
        for name in ("lane", "camera", "pitch", "fade"):
            self.write(f"{name}.csv", "0,1\n0.1,2\n")
        self.write("in.wav", wav.encode([[0.0] * 4800]))
        texts = (self.help(*command).partition("Examples:")[2].replace("\\\n", "")
                 for command in ([], ["smooth"], ["apply"]))
        lines = [line for text in texts for line in text.splitlines()
                 if line.startswith("  ") and "--plugin" not in line]
        self.assertGreater(len(lines), 6)
        for line in lines:
            with self.subTest(line):
                run("sh", "-c", line.replace("dezip", shlex.quote(str(DEZIP))), cwd=self.folder)

    def test_smooth_has_an_option_for_every_control(self):
        symbols = re.findall(r'lv2:InputPort[^"]*lv2:symbol "(\w+)"',
                             (BUILD / "lv2/dezip.lv2/control.ttl").read_text())
        self.assertIn("fall_time", symbols)
        for symbol in set(symbols) - {"in"}:
            self.assertRegex(self.help("smooth"), rf"--{symbol.replace('_', '-')}[ \[]")


class Bundle(CommandTest):
    def test_it_is_found_with_no_search_path(self):
        bare = {name: value for name, value in ENVIRONMENT.items() if name != "LV2_PATH"}
        self.assertEqual(self.smooth("0,7\n", env=bare)[1][1], [7])
        self.assert_close(self.apply([[1]], lanes="0,-20\n", env=bare)[0], [0.1])

    def test_it_is_found_through_a_link_on_the_path(self):
        (self.folder / "dezip").symlink_to(DEZIP)
        self.write("in.csv", "0,7\n")
        output = run("dezip", "smooth", "in.csv", cwd=self.folder, env={"PATH": self.folder})
        self.assertEqual(output, "time,value\n0.001333333,7\n")

    def test_a_relative_search_path_finds_effects(self):
        shutil.copytree(ENVIRONMENT["LV2_PATH"], self.folder / "mine")
        self.assertEqual(self.apply([[1]], "-p", "urn:fixture:probe", "--set", "level=0.5",
                                    env=ENVIRONMENT | {"LV2_PATH": "mine"}), [[0.5]])


class Demo(CommandTest):
    def test_smoothing_takes_the_zipper_noise_out(self):
        def helper(*arguments):
            return subprocess.check_output([BUILD / "docs/demo/zipper-demo", *arguments],
                                           cwd=self.folder)

        helper("tone", "tone.wav")
        self.write("sweep.csv", helper("sweep", "gain", "-24", "0"))
        self.dezip("apply", "tone.wav", "before.wav", "-a", "sweep.csv", "--raw")
        self.dezip("apply", "tone.wav", "after.wav", "-a", "sweep.csv")
        self.assertAlmostEqual(float(helper("measure", "before.wav")), -33.7, delta=0.2)
        self.assertLess(float(helper("measure", "after.wav")), -100)
