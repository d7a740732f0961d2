"""A kernel computes what the host does, in programs made from a seed."""

import unittest

from random_programs import random_program
from support import SimccTest


class RandomPrograms(SimccTest):
    def test_both_sides_agree(self):
        for seed in range(4):
            with self.subTest(seed=seed):
                self.write("a.cu", random_program(seed))
                self.assertEqual(self.output_of("-w", "a.cu"), "result ok\n")


if __name__ == "__main__":
    unittest.main()
