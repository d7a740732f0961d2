"""simcc's flags, its outputs, and how it stops."""

import contextlib
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import EMULATOR, HERE, SIMCC, SimccTest

PARTS = HERE / "parts"


class Flags(SimccTest):
    def test_files_share_device_code_and_variables_through_objects_and_an_archive(self):
        self.simcc("-dc", PARTS / "main.cu")
        self.simcc("-lib", "-rdc=true", PARTS / "shapes.cu", "-o", "libshapes.a")
        self.simcc("-dlink", "main.o", "libshapes.a", "-o", "link.o")
        self.assertEqual(self.output_of("main.o", "link.o", "-L.", "-lshapes,m"), "1318 20\n")

    def test_lists_of_macros_and_arguments_for_the_program(self):
        self.write(
            "a.cu",
            "int main(int, char** v) { int x[] = {LIST};"
            'printf("%d %d %s %d %d %s\\n", A, B, TEXT, x[1], ADD(3, 4), v[2]); }',
        )
        macros = ["-DA=1,B=2", '-DTEXT="a,b"', "-DLIST=5,6", "-D", "ADD(x,y)=x+y"]
        done = self.execute(
            *SIMCC,
            "a.cu",
            *macros,
            "--default-stream",
            "per-thread",
            *([] if EMULATOR else ["-run"]),
            "--run-args",
            "p,q",
        )
        self.assertEqual(done.stdout, "" if EMULATOR else "1 2 a,b 6 7 q\n")

    def test_a_flag_of_nvccs_that_begins_like_o_is_refused_by_name(self):
        self.write("a.cu", "int main() {}")
        for flags in (["-odir", "."], ["-odir=."], ["-objtemp"]):
            (finding,) = self.simcc(*flags, "a.cu", status=1)
            self.assertIn(f"does not support the flag {flags[0]}.", finding["title"])
        self.simcc("-odirect", "a.cu")
        self.assertTrue((self.folder / "direct").exists())

    def test_dependencies(self):
        self.write("a.cu", '#include "b.h"\n')
        self.write("b.h", "int marker;")
        self.simcc("-c", "-MMD", "-MP", "a.cu", "-o", "x.o")
        self.assertRegex((self.folder / "x.d").read_text(), r"(?s)^x\.o: a\.cu.* b\.h\n.*b\.h:")
        self.assertRegex(self.execute(*SIMCC, "-M", "-MT", "goal", "a.cu").stdout, r"(?s)^goal: a\.cu.* b\.h")
        self.assertIn("int marker;", self.execute(*SIMCC, "-E", "a.cu").stdout)

    def test_a_host_function_may_forget_to_return(self):
        self.write("a.cu", 'int greet() { puts("hello"); }\nint main() { greet(); puts("again"); }\n')
        self.assertEqual([f["check"] for f in self.simcc("a.cu")], ["compile-warning"])
        self.assertEqual(self.execute(*EMULATOR, "./a.out").stdout, "hello\nagain\n")


class Safety(SimccTest):
    def test_no_output_harms_a_source(self):
        sources = {
            "a.cu": '#include "table.txt"\nint main() {}\n',
            "helper.cpp": "int x;\n",
            "b.cuh": "\n",
            "table.txt": "// 1\n",
        }
        for name, text in sources.items():
            self.write(name, text)
        (self.folder / "link").symlink_to("helper.cpp")
        (self.folder / "a.o").symlink_to("b.cuh")
        os.link(self.folder / "a.cu", self.folder / "twin")
        for flags in (
            "-o helper.cpp",
            "-c -o b.cuh",
            "-o link",
            "-o twin",
            "-c",
            "-o table.txt",
            "-MF helper.cpp",
            "-E -o a.cu",
            "-MF table.txt",
            "-E -o table.txt",
            "-lib -o helper.cpp",
        ):
            [finding] = self.simcc("a.cu", *flags.split(), status=1)
            self.assertRegex(finding["title"], "source code|overwrite", flags)
            self.assertEqual({name: (self.folder / name).read_text() for name in sources}, sources, flags)

    @unittest.skipIf(EMULATOR, "qemu does not let a process adopt its orphaned descendants")
    def test_a_signal_leaves_no_compiler_and_no_scratch_folder(self):
        # The preprocessor waits for ever at a pipe that nobody writes to.
        os.mkfifo(self.folder / "pipe.h")
        self.write("a.cu", '#include "pipe.h"\n')
        scratch = self.folder / "scratch"
        scratch.mkdir()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            simcc = subprocess.Popen(
                [*SIMCC, "a.cu"],
                cwd=self.folder,
                env={**os.environ, "TMPDIR": str(scratch)},
                preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL),
            )
            while not processes_that_mention(scratch):
                self.assertIsNone(simcc.poll())
                time.sleep(0.05)
            time.sleep(0.2)  # For the compiler's driver to start its child.
            simcc.send_signal(number)
            self.assertEqual(simcc.wait(), -number)
            self.assertEqual((processes_that_mention(scratch), list(scratch.iterdir())), ([], []))


def processes_that_mention(path):
    found = []
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):  # It has ended.
            found += [command] if os.fsencode(path) in command.read_bytes() else []
    return found


if __name__ == "__main__":
    unittest.main()
