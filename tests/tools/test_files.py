"""Automation files as people save them, and files that are bad or ambiguous."""
import os

from command import CommandTest

ROWS = [["time", "Höhe", "b"], ["0", "-1.5", "1000"], ["0.25", "2", "1000"],
        ["0.5", "2", "0.125"], ["61.25", "-3", "0"]]

# Unsmoothed, four rows to the second, up to the block after the last step
LANES = [[-1.5] + [2] * 244 + [-3], [1000] * 2 + [0.125] * 243 + [0]]
AS_READ = ["--time", 0, "--block", 12000]


def table(separator=",", newline="\n", cell=str, rows=ROWS):
    return "".join(separator.join(map(cell, row)) + newline for row in rows)


def decimal_comma(cell):
    return cell.replace(".", ",")


def with_times(heading, *times):
    return table(rows=[[time, *row[1:]] for time, row in zip((heading, *times), ROWS)])


CLEAN = table()
BODY = table(rows=ROWS[1:])

FORMS = {
    "clean": CLEAN,
    "semicolons": table(";"),
    "semicolons and decimal commas": table(";", cell=decimal_comma),
    "tabs": table("\t"),
    "tabs and decimal commas": table("\t", cell=decimal_comma),
    "spaces": table(" "),
    "spaces and decimal commas": table(" ", cell=decimal_comma),
    "aligned with spaces": table("", cell="{:>9}".format),
    "spaces and tabs": table(" \t "),
    "a space after each comma": table(", "),
    "spaces around each comma": table(" , "),
    "quotes": table(cell='"{}"'.format),
    "decimal commas in quotes": table(cell=lambda cell: f'"{decimal_comma(cell)}"'),
    "CRLF": table(newline="\r\n"),
    "CR": table(newline="\r"),
    "no last newline": CLEAN.rstrip(),
    "UTF-8 with a BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": ("\ufeff" + table("\t", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "UTF-16 with no BOM": CLEAN.encode("utf-16-le"),
    "UTF-16 BE with no BOM": CLEAN.encode("utf-16-be"),
    "UTF-32": CLEAN.encode("utf-32"),
    "a stray byte after a BOM": CLEAN.encode("utf-8-sig") + b"# \xe9\n",
    "half a surrogate pair": (CLEAN + "# \ud83c\n").encode("utf-16", "surrogatepass"),
    "a title": "Mix automation\n" + CLEAN,
    "a padded title": "Take 2,,\n,,\n" + CLEAN,
    "a title with commas and numbers": "Verse, take 2, 120 BPM\nRate,48000\n\n" + CLEAN,
    "Excel's separator line": "sep=;\n" + table(";"),
    "blank rows": "\n" + table(newline="\n\n  \n,,\n"),
    "comments": "# Made by hand; 1,2\n" + table(newline="\n  # 9,9,9\n"),
    "comments after rows": table(newline=" # why, and how\n"),
    "a header in a comment": "# " + table(" "),
    "separators after rows": table(newline=",,\n"),
    "empty cells": "time,Höhe,b\n0,-1.5,1000\n0.25,2,\n0.5,,0.125\n61.25,-3,0\n",
    "a short row": CLEAN.replace("0.25,2,1000", "0.25,2"),
    "row numbers": table(rows=[[str(i or ""), *row] for i, row in enumerate(ROWS)]),
    "time in the last column": table(rows=[row[1:] + row[:1] for row in ROWS]),
    "remarks": table(rows=[row + [note] for row, note in
                           zip(ROWS, ["Notes", "", '"in, at last"', "2", "out"])]),
    "a title that starts with a date": "2026-01-05 mix\n" + CLEAN,
    "Time (ms)": with_times("Time (ms)", "0", "250", "500", "61250"),
    "time_ms": with_times("time_ms", "0", "250", "500", "61250"),
    "TIME [s]": with_times("TIME [s]", "0", "0.25", "0.5", "61.25"),
    "a row of units": "time,Höhe,b\nms,,\n0,-1.5,1000\n250,2,\n500,,0.125\n61250,-3,0\n",
    "units after times": with_times("time", "0", "250ms", "0.5 s", "61250 ms"),
    "m:ss.sss": with_times("time", "0:00.000", "0:00.250", "0:00.500", "1:01.250"),
    "h:mm:ss": with_times("time", "0:00:00", "00:00:00.25", "0:00:00.5", "0:01:01.25"),
    "exponents": CLEAN.replace("1000", "1E+3").replace("0.125", "1.25e-1"),
    "plus signs": CLEAN.replace(",2,", ",+2,").replace("0.25", "+.25"),
    "a typographic minus": CLEAN.replace("-1", "\u22121").replace("-3", "\u20133"),
    "units after values": CLEAN.replace("-1.5", "-1.5 dB").replace("-3", "-3dB"),
    "units among spaces": table(" ").replace("-1.5", "-1.5 dB"),
    "a no-break space": CLEAN.replace("-1.5", "-1.5\u00a0dB"),
    "Hz and kHz": "time,Höhe,b\n0,-1.5,1000 Hz\n0.25,2,1 kHz\n0.5,,0.125Hz\n61.25,-3,0\n",
    "thousands": table(";", cell=decimal_comma).replace("1000", "1.000,0"),
}

# The text, the line of the fault, and words of its cause
FAULTS = [
    ("time,a\n0,1\n1,loud\n", 3, "'loud' in column 'a' is not a number"),
    ("time,a\n0,loud\n", 2, "'loud' in column 'a' is not a number"),
    ("time,a\n0,NaN\n", 2, "'NaN' in column 'a' is not a number"),
    ("0,1\n1,inf\n", 2, "'inf'"),
    ("0,1\n1,-inf\n", 2, "for silence write -inf dB"),
    ("0,1\n1,1e39\n", 2, "too large"),
    ("0,1\n1,-1e999\n", 2, "too large"),
    ("0,1\n1,0x10\n", 2, "'0x10'"),
    ("0,1\n1,1.2.3\n", 2, "'1.2.3'"),
    ("0,1\n1,5 apples\n", 2, "'5 apples'"),
    ("0,1\n1,#DIV/0!\n", 2, "'#DIV/0!'"),
    ("0,1\n#N/A,2\n", 2, "'#N/A' is not a time"),
    ("0,oops\n1,2\n", 1, "'oops'"),
    ("nan,1\n1,2\n", 1, "'nan' is not a time"),
    ("time,notes\n0,1\n1,high\n", 3, "'high'"),
    ("0,1\n0:75,2\n", 2, "'0:75' is not a time"),
    ("0,1\n2,2\n1.5,3\n", 3, "time runs backwards, from 2 s to 1.5 s"),
    ("# one\r\n\r\ntime,a\r\n1,1\r\n0,1\r\n", 5, "backwards"),
    ('time,"two\nlines"\n1,1\n0,1\n', 4, "backwards"),
    ("time,a\n1,1\n0,1\n".encode("utf-16"), 3, "backwards"),
    ("0:0.0 9\n0:0.5 8\n1 1\n2 0\n", 1, "'0:0.0' is not a time"),
    ("00:00:00:00\t9\n1\t1\n", 1, "'00:00:00:00' needs its frame rate; give that with --fps"),
    ("file,time,a\nx.wav,0,1\n", 2, "--skip-columns"),
    ("-1,1\n", 1, "negative"),
    ("time,a\n0,1\n,2\n", 3, "no time"),
    ("0,1\n2\n", 2, "needs a time and a value"),
    ('time,a\n0,"1\n1,2\n', 2, "quote is never closed"),
    ("0,1 dB\n1,2 Hz\n", 2, "is in Hz, but column 'value1' is in dB"),
    ("", 1, "no rows"),
    ("time,a\n", 1, "no rows"),
    (b"RIFF\x24\x08\0\0WAVEfmt ", 1, "not text"),
]

AMBIGUITIES = [
    ("time,a\n0,0,5\n", 2, "decimal commas need ';'"),
    ("time\ta\n0\t1,250\n", 2, "could be 1.25 or 1250; say which with --decimal"),
    ("time;a\n0;1.250\n", 2, "could be 1.25 or 1250"),
    ("time;a\n0,5;1\n1;1,000.5\n", 3, "',' separates thousands"),
    ("time a b\n0 1 2\n1 3\n", 3, "2 cells for 3 columns"),
    ("Time (beats),a\n0,1\n", 2, "the time is in beats"),
    ("Time (jiffies),a\n0,1\n", 1, "'jiffies' is no unit of time"),
    ("frame,a\n0,1\n", 2, "--fps"),
    ("Position (s),Time\n0,1\n", 1, "the times could be in column 1 or 2"),
    ("time,a\n0,500\n1,2 kHz\n", 2, "has no unit, but others are in kHz"),
    ("time,a\n0,50%\n1,0.7\n", 3, "has no unit, but others are in %"),
]


class Forms(CommandTest):
    def lanes(self, text, *options, **expected):
        return self.smooth(text, *AS_READ, *options, **expected)[1][1:]

    def test_each_form_reads_as_the_clean_file(self):
        for name, text in FORMS.items():
            with self.subTest(name):
                header, (_, *lanes) = self.smooth(text, *AS_READ)
                self.assertEqual((header, lanes), (ROWS[0], LANES))

    def test_no_header(self):
        for text in (BODY, "A title\n" + BODY, "Three words here\n" + BODY,
                     table(";", cell=decimal_comma, rows=ROWS[1:]), BODY.encode("utf-16")):
            with self.subTest(text):
                header, (_, *lanes) = self.smooth(text, *AS_READ)
                self.assertEqual((header, lanes), (["time", "value1", "value2"], LANES))

    def test_apply_reads_the_same_forms(self):
        text = "Fade\r\nTime (ms);Gain (dB)\r\n0;\u22126,0 dB\r\n10;-inf\r\n".encode("utf-16")
        out, = self.apply([[1] * 960], "--raw", lanes=text)
        self.assert_close(out, [10**(-6 / 20)] * 480 + [0] * 480)

    def test_minus_infinity_is_silence(self):
        for text in ("0,0\n0.25,-inf dB\n", "time,gain (dB)\n0,0\n0.25,\u2212\u221e\n"):
            self.assertEqual(self.lanes(text), [[0, -90]])
            self.assertEqual(self.lanes(text, "--minimum", -60), [[0, -60]])
        self.assertEqual(self.lanes("0,-120\n0.25,-Infinity dB\n0.5,0\n"), [[-120, -120, 0]])

    def test_a_mark_is_settled_by_a_later_row_or_by_the_option(self):
        self.assertEqual(self.lanes("0\t1,250\n0,25\t2\n"), [[1.25, 2]])
        self.assertEqual(self.lanes("0\t1,250\n0.25\t1,000.5\n"), [[1250, 1000.5]])
        self.assertEqual(self.lanes("0\t1,250\n", "--decimal", "comma"), [[1.25]])
        self.assertEqual(self.lanes("0\t1,250\n", "--decimal", "point"), [[1250]])

    def test_a_heading_gives_plain_numbers_their_unit(self):
        self.assertEqual(self.lanes("time,a (Hz)\n0,500\n0.25,2 kHz\n"), [[500, 2000]])

    def test_an_empty_column_is_left_out_with_a_warning(self):
        self.assertEqual(self.lanes("time,a,b\n0,,1\n", warning="column 'a' has no values"), [[1]])


class Options(CommandTest):
    def test_columns_are_picked_by_heading_or_number(self):
        rows = [["my take.wav", "0", "0.25", "1"], ["2 b.wav", "0.25", "0.5", "2"],
                ["time", "0.5", "0.75", "3"]]
        header = [["File", "Start (s)", "End", "gain"]]
        by_name = ["--time-column=start", "--skip-columns=file, END"]
        for separator in ",;\t":
            for top, name, options in ((header, "gain", by_name), (header, "gain", by_name[1:]),
                                       ([["Take 1"]] + header, "gain", by_name),
                                       (header, "gain", ["--skip-columns=1,3"]),
                                       ([], "value", ["--skip-columns=1,3"]),
                                       ([], "value", ["--time-column=2", "--skip-columns=3,1"])):
                with self.subTest(separator=separator, top=top, options=options):
                    result = self.smooth(table(separator, rows=top + rows), *AS_READ, *options)
                    self.assertEqual(result, (["time", name], [[0.25, 0.5, 0.75], [1, 2, 3]]))

    def test_a_picked_time_column_settles_the_doubts(self):
        text = ",onset,gain\n0,0.0,0\n1,0.1,-6\n2,0.2,-12\n"
        result = self.smooth(text, "--time-column=onset", "--time=0", "--block=4800")
        self.assertEqual(result, (["time", "gain"], [[0.1, 0.2, 0.3], [0, -6, -12]]))
        self.assertEqual(self.smooth(text, "--time-column=1")[0], ["time", "onset", "gain"])
        self.assertEqual(self.smooth("At (s),Time\n0,7\n", "--time-column=1")[1][1], [7])

    def test_a_pick_that_fits_no_column(self):
        name = self.write("in.csv", "at,gain\n0,1\n")
        for option, message in (("--time-column=when", "no column 'when', only 1 at, 2 gain"),
                                ("--time-column=3", "no column '3'"),
                                ("--skip-columns=gain,x", "no column 'x'"),
                                ("--skip-columns=1,2", "leaves no column of times")):
            self.refuses(["smooth", name, option], "in.csv:1: ", message)

    def test_an_encoding(self):
        for name, encoding in (("Громкость", "windows-1251"), ("音量", "shift_jis"),
                               ("Höhe", "utf-32"), ("עוצמה", "cp1255")):
            text = f"time,{name}\n0,1\n1,2".encode(encoding)
            header, (_, values) = self.smooth(text, "--encoding", encoding)
            self.assertEqual((header, values[-1]), (["time", name], 2))

        self.write("in.csv", b"0,1\n# H\xf6he\n")
        self.refuses(["smooth", "in.csv", "--encoding=utf-8"],
                     "in.csv:2: this is not text in utf-8")
        self.refuses(["smooth", "in.csv", "--encoding=runes"], "'runes' is unknown", status=2)


class Doubts(CommandTest):
    def test_no_heading_is_garbled_in_silence(self):
        for name, encoding, shown in (("При", "windows-1251", "Ïðè"), ("Höhe", "latin-1", "Höhe"),
                                      ("音量", "shift_jis", "‰¹—Ê")):
            header, (_, values) = self.smooth(f"time,{name}\n0,1\n1,2".encode(encoding),
                                              warning="name the file's encoding with --encoding")
            self.assertEqual((header, values[-1]), (["time", shown], 2))
        self.smooth("time,a".encode("utf-8-sig") + b"\xe9\n0,1\n", warning="bytes that are no text")

    def test_the_encoding_may_show_late(self):
        for encoding in ("cp1252", "utf-8"):
            text = ("0,0\n" * 100000 + "0,\u20133\n").encode(encoding)
            self.assertEqual(self.smooth(text, *AS_READ)[1][1], [-3])

    def test_signs_and_units_in_windows_1252_are_no_doubt(self):
        for text in ("0;\u20133\n0,25;1\xa0000\n", "Time (µs),a (°)\n0,-3\n250000,1000\n"):
            for encoding in ("cp1252", "utf-8", "utf-16-le"):
                self.assertEqual(self.smooth(text.encode(encoding), *AS_READ)[1][1], [-3, 1000])

    def test_row_numbers_are_not_taken_for_seconds_without_a_word(self):
        rows = "0,0.0,0\n1,0.1,-6\n2,0.2,-12\n"
        for text in (",onset,gain\n" + rows, "index,onset,gain\n" + rows, "Zeile,a,b\n" + rows,
                     rows, ",onset,gain\n3,0,0\n7,0.1,-6\n", ",gain\n1,0\n2,-6\n"):
            with self.subTest(text):
                self.smooth(text, warning="column 1 looks like row numbers")

    def test_whole_seconds_are_no_doubt(self):
        for text in ("0,0\n1,1\n2,2\n", "at,a,b\n0,5,0\n1,4,1\n2,6,2\n", ",a\n0,0\n0.5,1\n",
                     "time,a,b\n0,0,0\n1,1,1\n2,2,2\n"):
            self.smooth(text)

    def test_a_row_is_not_taken_for_a_title_without_a_word(self):
        for text, line, taken in (("start 9\n1 1\n", 1, "title"), ("5\n1,1\n", 1, "title"),
                                  ("A title\n0s. 9\n1 1\n", 2, "title"),
                                  ("0x,on\n1,1\n", 1, "header"),
                                  ("note,time,a\nx,0,1\nms,t,b\n1,2,3\n", 2, "title")):
            with self.subTest(text):
                self.smooth(text, warning=f"but is taken for a {taken}")
                self.assertIn(f"lanes.csv:{line}: ", self.errors)


class Faults(CommandTest):
    def refuses_file(self, text, line, cause, *options):
        self.write("out.csv", "older work")
        self.refuses(["smooth", self.write("in.csv", text), "-o", "out.csv", *options], cause)
        self.assertRegex(self.errors, rf"\Ain\.csv:{line}: [^\n]+\n\Z")

    def test_a_fault_has_its_file_line_and_cause(self):
        for fault in FAULTS + AMBIGUITIES:
            with self.subTest(fault):
                self.refuses_file(*fault)

    def test_no_row_is_printed_before_a_late_fault(self):
        self.refuses(["smooth", "-"], "<stdin>:5001: ", stdin=b"0,1\n" * 5000 + b"1,x\n")

    def test_what_cannot_be_read(self):
        self.refuses(["smooth", "none.csv"], "none.csv: No such file")
        self.refuses(["smooth", "."], ".: Is a directory")

    def test_limit_on_lanes(self):
        self.assertEqual(len(self.smooth("0" + ",1" * 1000)[0]), 1001)
        self.refuses_file("0" + ",1" * 1001, 1, "1001 lanes are over the limit of 1000")
        self.refuses_file("time" + ",a" * 1001 + "\n0,1", 1, "over the limit of 1000")

    def test_limit_on_a_line(self):
        self.assertEqual(self.smooth("0," + " " * (2**20 - 3) + "7\n")[1][1], [7])
        self.refuses_file("0,1\n0," + " " * (2**20 - 2) + "7\n", 2, "over the limit of 1 MiB")

    def test_an_endless_line_is_refused_before_its_end(self):
        process = self.start("smooth", "-", bufsize=0)
        with self.assertRaises(BrokenPipeError):
            for _ in range(1024):
                process.stdin.write(b"1" * 65536)
        self.assertIn(b"<stdin>:1: the line is over the limit", process.communicate()[1])

    def test_limit_on_a_file(self):
        os.truncate(self.folder / self.write("in.csv", "0,1\n"), 2**30 + 1)
        self.dezip("smooth", "in.csv", status=1, warning="in.csv: the file is over the limit")

    def test_limit_on_time(self):
        _, (times, _) = self.smooth("0,1\n100:00:00,1\n", "--rate", 1, "--block", 3600)
        self.assertEqual(times[-1], 360000)
        self.refuses_file("0,1\n100:00:01,1\n", 2, "past the limit of 100 hours")
        self.refuses_file("0,1\n1e308,1\n", 2, "past the limit of 100 hours")
        self.refuses_file("0,0\n1,1e9\n", 2, "over the limit of 100 hours", "--mode", "slew")

    def test_limit_on_panels(self):
        self.refuses(["smooth", self.write("in.csv", "0" + ",1" * 101), "-o", "out.svg"],
                     "101 panels are over the limit of 100")
