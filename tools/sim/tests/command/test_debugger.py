"""gdb on a program built with -g -G, first as docs/debugging.md shows it."""

import os
import re
import shutil
import unittest

from support import HERE, SimccTest

PAGE = HERE.parents[3] / "docs/debugging.md"


class Debugger(SimccTest):
    def gdb(self, *commands):
        """Returns what each command prints."""
        words = [word for command in commands for word in ("-ex", "echo @@@", "-ex", command)]
        script = 'exec "$0" "$@" 2>&1'
        done = self.execute(
            "sh", "-c", script, os.environ["GDB"], "-nx", "-batch", *words, "./a.out", status=None
        )
        return done.stdout.split("@@@")[1:]

    def test_the_session_on_the_page(self):
        shutil.copy(HERE / "reverse.cu", self.folder)
        self.assertEqual(self.simcc("-g", "-G", "reverse.cu"), [])
        steps = re.findall(r"(?m)^\(gdb\) (.*)\n((?:(?!\(gdb\)|```).*\n)*)", PAGE.read_text(encoding="utf-8"))
        self.assertGreater(len(steps), 5)
        for (command, shown), printed in zip(steps, self.gdb(*(command for command, _ in steps))):
            for piece in re.split(r"\.\.\.|\n", shown):
                self.assertIn(" ".join(piece.split()), " ".join(printed.split()), command)

    def test_each_thread_is_met_once_and_shows_only_its_own_names(self):
        self.write(
            "a.cu",
            """template <class T> __global__ void twice(T* x) {
              __shared__ T parts[2][2];
              for (int k = 0; k < 2; ++k)
                parts[threadIdx.y][k] = 2 * x[blockIdx.x * 2 + threadIdx.y];
              x[blockIdx.x * 2 + threadIdx.y] = parts[threadIdx.y][1];
            }
            int main() { float* x; cudaMallocManaged(&x, 64); for (int i = 0; i < 16; ++i) x[i] = i;
                         twice<<<8, dim3(1, 2)>>>(x); cudaFree(x); }""",
        )
        self.simcc("-G", "a.cu")
        *_, names, _, _, end, counts = self.gdb(
            "break twice",
            "ignore 1 100",
            "break 4 if blockIdx.x == 3 && threadIdx.y == 1 && k == 1",
            "run",
            "info locals",
            "delete 2",
            "set confirm off",
            "continue",
            "info breakpoints",
        )
        self.assertEqual(re.findall(r"(?m)^(\w*) = ", names), ["k", "parts"])
        self.assertIn("{{12, 12}, {14, ", names)
        self.assertIn("exited normally", end)
        self.assertIn("already hit 16 times", counts)

    def test_it_stops_in_the_thread_that_makes_the_error(self):
        self.write(
            "a.cu",
            """__global__ void fill(int* x) {
              const int i = blockIdx.x * blockDim.x + threadIdx.x;
              x[i] = i;
            }
            int main() { int* x; cudaMalloc(&x, 400); fill<<<4, 32>>>(x); }""",
        )
        self.simcc("-g", "-G", "a.cu")
        stop, where, _, index = self.gdb(
            "run", "print blockIdx.x * 1000 + threadIdx.x", "frame function fill", "print i"
        )
        self.assertRegex(stop, "(?s)a.cu:3: error: kernel fill writes past the end.*SIGTRAP")
        self.assertEqual((where, index), ("$1 = 3004\n", "$2 = 100\n"))

    def stop_in(self, source, place, *commands):
        """Returns what the commands print at the breakpoint, and then all that the program prints."""
        self.write("a.cu", source)
        self.assertEqual(self.simcc("-G", "a.cu"), [])
        _, stop, *answers, _, end = self.gdb(f"break {place}", "run", *commands, "delete", "continue")
        self.assertIn("Breakpoint 1", stop)
        self.assertIn("exited normally", end)
        return [answer.partition(" = ")[2].strip() for answer in answers] + [end]

    def test_a_shuffle_and_an_atomic(self):
        *values, end = self.stop_in(
            """__global__ void total(int* all) {
              int sum = threadIdx.x;
              const unsigned lanes = __activemask();
              for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(lanes, sum, step);
              if (threadIdx.x % 32 != 0) return;
              const int before = atomicAdd(all, sum);
              all[1] = before < 0;
            }
            int main() { int* all; cudaMallocManaged(&all, 8); *all = 0; total<<<1, 32>>>(all);
                         total<<<1, 32>>>(all); cudaDeviceSynchronize(); printf("is %d\\n", *all); }""",
            "7 if before > 0",
            "print sum",
            "print *all",
        )
        self.assertEqual(values, ["496", "992"])
        self.assertIn("is 992", end)

    def test_a_device_function_and_printf(self):
        _, point, _, caller, end = self.stop_in(
            """struct Point { float x, y; };
            __device__ float area(Point p) {
              const float product = p.x * p.y;
              return product;
            }
            static __global__ void show(Point corner, char letter) {
              const char word[] = {letter, 'b', 0};
              corner.x += threadIdx.x;
              printf("%s %s %d %.1f\\n", "area", word, threadIdx.x, area(corner));
            }
            int main() { show<<<1, 2>>>({2, 5}, 'a'); cudaDeviceSynchronize(); }""",
            "area if threadIdx.x == 1",
            "next",
            "print p",
            "up",
            "print letter",
        )
        self.assertEqual((point, caller), ("{x = 3, y = 5}", "97 'a'"))
        self.assertIn("area ab 0 10.0\narea ab 1 15.0\n", end)

    def test_variables_of_each_space(self):
        *values, _, end = self.stop_in(
            """__device__ int count = 5;
            __constant__ float weights[2];
            __global__ void weigh() {
              extern __shared__ float parts[];
              float* own = &parts[threadIdx.x];
              *own = weights[threadIdx.x] * ++count;
              __syncthreads();
              if (threadIdx.x == 0) count += parts[0];
            }
            int main() { float w[] = {0.5f, 2}; cudaMemcpyToSymbol(weights, w, 8); weigh<<<1, 1, 8>>>();
                         int n; cudaMemcpyFromSymbol(&n, count, 4); printf("is %d\\n", n); }""",
            "8",
            "print count",
            "print weights",
            "print *own",
            "print parts[0]",
            "set var count = 100",
        )
        self.assertEqual(values, ["6", "{0.5, 2}", "3", "3"])
        self.assertIn("is 103", end)

    def test_half(self):
        bits, plain_call, value, _ = self.stop_in(
            """#include <cuda_fp16.h>
            __global__ void halve(half* x) {
              const half h = __float2half(3.0f) * __float2half(0.5f);
              *x = h;
            }
            int main() { half* x; cudaMalloc(&x, 2); halve<<<1, 1>>>(x); cudaFree(x); }""",
            "4",
            "print/x h",
            "print (int)abs(-3)",
            "print __half2float(h)",
        )
        self.assertEqual(bits, "{__x = 0x3e00}")
        if plain_call != "3":
            self.skipTest("this gdb can call no function here, as an older one cannot on a recent Xeon")
        self.assertEqual(value, "1.5")

    def test_a_kernel_that_only_prints(self):
        words = "call contract = external addrspace(3) global @x"  # Each means something in LLVM's text.
        self.write(
            "a.cu",
            f"""__global__ void hello() {{
              printf("we {words}\\n");
            }}
            int main() {{ hello<<<1, 1>>>(); cudaDeviceSynchronize(); }}""",
        )
        self.assertEqual(self.simcc("-G", "a.cu"), [])
        _, stop, end = self.gdb("break 2", "run", "continue")
        self.assertRegex(stop, r"hello \(\) at a.cu:2")
        self.assertIn(f"we {words}\n", end)

    def test_a_kernel_that_cannot_be_stepped_says_so_and_runs(self):
        self.write(
            "a.cu",
            """__device__ int one() { return 1; }
            __device__ int (*choice)() = one;
            __global__ void pick() { printf("is %d\\n", choice()); }
            int main() { pick<<<1, 1>>>(); cudaDeviceSynchronize(); }""",
        )
        self.assertEqual(self.output_of("-G", "a.cu"), "is 1\n")
        self.simcc("-G", "a.cu")
        self.assertRegex(
            self.gdb("run")[0], "(?s)cannot stop inside kernel pick.*pointer to a function.*is 1"
        )


if __name__ == "__main__":
    unittest.main()
