"""Valid programs made from a seed. Each function runs on both sides, and the host's answer is the right one.

Nothing in them is undefined: sums wrap in unsigned types, and every divisor, shift and index is in range.
"""

import random

BITS = {
    "signed char": 8,
    "unsigned char": 8,
    "short": 16,
    "unsigned short": 16,
    "int": 32,
    "unsigned": 32,
    "long long": 64,
    "Word": 64,
}
TYPES = [*BITS, "bool"]
VARIABLES = 6

START = """#include <cstdio>
using Word = unsigned long long;
struct Mixed { signed char small; Word wide; short pair[2]; int field : 11; };
template <class T> __host__ __device__ T as(Word bits) { return static_cast<T>(bits); }
"""

END = """
using Function = Word (*)(const Word*);
template <Function function> __global__ void run(const Word* inputs, Word* results) {
  if (threadIdx.x % 7 != 3) results[threadIdx.x] = function(inputs + threadIdx.x);
}
template <Function function> bool agrees(const char* name) {
  Word *inputs, *results, seed = 1;
  cudaMallocManaged(&inputs, 64 * sizeof(Word));
  cudaMallocManaged(&results, 48 * sizeof(Word));
  for (int i = 0; i < 64; ++i) {
    seed = seed * 6364136223846793005ULL + 1442695040888963407ULL;
    inputs[i] = i % 3 == 0 ? static_cast<long long>(seed) >> (seed >> 40) % 64 : seed ^ seed >> 29;
  }
  run<function><<<1, 48>>>(inputs, results);
  bool same = cudaDeviceSynchronize() == cudaSuccess;
  for (int i = 0; i < 48 && same; ++i) same = i % 7 == 3 || results[i] == function(inputs + i);
  if (!same) std::printf("%s differs\\n", name);
  return same;
}
"""


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.functions = 0
        self.loops = 0
        self.may_call = False

    def pick(self, *choices):
        return self.chance.choice(choices)

    def place(self, depth):
        """Something that can be read and assigned."""
        if depth == 0 or self.chance.random() < 0.7:
            return f"v{self.chance.randrange(VARIABLES)}"
        index = f"unsigned({self.value(depth - 1)})"
        return self.pick(
            f"table[{index} % 5]",
            f"mixed[{index} % 2].{self.pick('small', 'wide', 'field')}",
            f"mixed[1].pair[{index} % 2]",
        )

    def constant(self):
        edge = (1 << self.pick(0, 3, 7, 8, 15, 16, 24, 31, 32, 63)) - self.pick(0, 1)
        number = self.pick(edge, self.chance.randrange(40), self.chance.getrandbits(self.pick(16, 32, 64)))
        return f"as<{self.pick(*BITS)}>({number}ULL)"

    def value(self, depth):
        if depth == 0:
            return self.constant() if self.chance.random() < 0.25 else self.place(0)
        kind = self.pick(*BITS)
        bits = BITS[kind]
        wraps = "Word" if bits == 64 else "unsigned"
        raw = {8: "unsigned char", 16: "unsigned short"}.get(bits, wraps)
        result = self.pick(
            f"{wraps}(a) {self.pick(*'+-*&|^')} {wraps}(b)",
            f"{wraps}(a) {self.pick(*'+-*')} {wraps}(b)",
            f"b == 0 || b == as<{kind}>(-1) ? a : a {self.pick(*'/%')} b",
            f"a {self.pick(*'/%')} {self.chance.randrange(2, 300)}",
            f"{wraps}(a) << (b & {bits - 1})",
            f"a >> {self.pick(f'(b & {bits - 1})', self.chance.randrange(bits))}",
            f"{wraps}(as<{raw}>(a)) << (b & {bits - 1}) | as<{raw}>(a) >> (0 - Word(b) & {bits - 1})",
            f"as<{raw}>(a) >> (b & {bits - 1}) | {wraps}(as<{raw}>(a)) << (0 - Word(b) & {bits - 1})",
            f"a {self.pick('<', '<=', '==', '!=', '>', '>=')} b",
            f"a {self.pick('<', '>')} b ? a : b",
            f"a < b ? {wraps}(b) - {wraps}(a) : {wraps}(a) - {wraps}(b)",
            f"a > 0 ? {wraps}(a) : 0 - {wraps}(a)",
            f"as<{raw}>(Word(a) + Word(b)) < as<{raw}>(a) ? ~Word(0) : Word(a) + Word(b)",
            f"Word(a) * Word(b) >> {min(bits, 32)}",
            f"a >> {self.chance.randrange(bits)} & {(1 << self.chance.randrange(1, bits)) - 1}",
            f"as<{kind}>(a & {self.constant()}) >> {self.chance.randrange(bits)}",
            f"as<{kind}>(Word(a) << {self.chance.randrange(bits)}) >> {self.chance.randrange(bits)}",
            f"(unsigned __int128)(Word(a)) * Word(b) {self.pick('>> 64', '% (Word(a) | 1)', '/ 1000003')}",
            f"(long long)({self.pick('float', 'double')}(a / 4))",
            f"{self.pick('float', 'double')}(a) < {self.pick('float', 'double')}(b)",
            f"{self.pick('~', '!')}Word(a) {self.pick('&', '&&', '||', '^')} Word(b)",
        )
        both = f"[]({kind} a, {kind} b) {{ return as<{kind}>({result}); }}"
        first, second = self.value(depth - 1), self.value(self.chance.randrange(depth))
        choice = f"({self.value(0)} & 4 ? Word({first}) : Word({second}))"
        return self.pick(*[f"{both}({first}, {second})"] * 6, choice, self.place(depth))

    def block(self, depth, in_loop):
        return "{\n" + "".join(self.statement(depth, in_loop) for _ in range(self.pick(1, 2, 3))) + "}\n"

    def loop(self, depth):
        self.loops += 1
        turn, turns = f"turn{self.loops}", self.pick("3", f"unsigned({self.value(1)}) % 6")
        body = f"{{ sum = sum * 31 + {turn}; {self.block(depth - 1, True)} }}\n"
        return f"for (unsigned {turn} = 0, end = {turns}; {turn} < end; ++{turn}) {body}"

    def switch(self, depth, in_loop):
        labels = self.chance.sample(range(9), self.pick(2, 5, 8))
        cases = "".join(
            f"case {label}: {self.block(depth - 1, in_loop)} {self.pick('break;', 'break;', '')}\n"
            for label in labels
        )
        return f"switch (unsigned({self.value(1)}) % 9) {{ {cases} default: ++sum; }}\n"

    def statement(self, depth, in_loop):
        form = self.chance.randrange(12 if depth > 0 else 8)
        if form < 4:
            return f"{self.place(1)} = {self.value(2)};\n"
        if form < 6:
            return f"sum = sum * 31 + {self.value(3)};\n"
        if form == 6:
            leave = self.pick("break", "continue") if in_loop else "return sum"
            return f"if (({self.value(1)} & 6) == 2) {leave};\n"
        if form == 7 and self.may_call:
            return f"sum += f{self.chance.randrange(min(self.functions, 2))}(inputs + sum % 8);\n"
        if form == 7:
            return "mixed[sum % 2] = mixed[sum / 2 % 2];\n"
        if form < 10:
            arms = self.block(depth - 1, in_loop), self.block(depth - 1, in_loop)
            return f"if ({self.value(2)} & 1) {arms[0]} else {arms[1]}"
        return self.loop(depth) if form == 10 else self.switch(depth, in_loop)

    def function(self):
        """The first two call no other, and one of them is never inlined."""
        self.may_call = self.functions >= 2
        lines = [f"{'__noinline__ ' * (self.functions == 0)}__host__ __device__ Word f{self.functions}"]
        lines.append("(const Word* inputs) {\nWord sum = 0;\n")
        lines += [f"{self.pick(*TYPES)} v{i} = inputs[{i}];\n" for i in range(VARIABLES)]
        lines.append(
            f"{self.pick(*TYPES)} table[5] = {{}};\nMixed mixed[2] = {{{{1, inputs[6], {{2, 3}}, 4}}}};\n"
        )
        lines += [self.statement(2, False) for _ in range(5)]
        lines += [f"sum = sum * 31 + v{i};\n" for i in range(VARIABLES)]
        lines.append("for (auto element : table) sum = sum * 31 + element;\n")
        lines.append(
            "for (Mixed one : mixed) sum = sum * 31 + one.small + one.wide + one.pair[1] + one.field;\n"
        )
        self.functions += 1
        return "".join(lines) + "return sum;\n}\n"


def random_program(seed, functions=8):
    writer = Writer(seed)
    bodies = "".join(writer.function() for _ in range(functions))
    all_agree = " & ".join(f'agrees<f{i}>("f{i}")' for i in range(functions))
    return f'{START}{bodies}{END}int main() {{ if ({all_agree}) std::puts("result ok"); }}\n'
