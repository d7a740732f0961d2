// The maths library. The headers write a call of it as an instruction of the simulator's own, lib.exp.f32,
// which the machine's C library answers.
#include "runtime/instructions/library.h"

#include <cmath>

#include "runtime/instructions/lanewise.h"

namespace sim {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SIM_AS(name, result)                                                    \
  {                                                                             \
#name, [](double x, [[maybe_unused]] double y) -> double { return result; } \
  }
#define SIM_OF_ONE(name) SIM_AS(name, ::name(x))
#define SIM_OF_TWO(name) SIM_AS(name, ::name(x, y))
// NOLINTEND(bugprone-macro-parentheses)

double bessel_i(int order, double x) {
  long double term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; std::isfinite(sum) && std::fabs(term) > std::fabs(sum) * 1e-20L; ++k)
    sum += term *= x * x / (4.0L * k * (k + order));
  return static_cast<double>(sum);
}

double log_gamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);  // lgamma itself sets a global variable.
}

// Worked out in doubles, which gives a float's answer too.
const std::map<std::string_view, double (*)(double, double)> functions = {
    SIM_OF_ONE(exp),
    SIM_OF_ONE(exp2),
    SIM_OF_ONE(exp10),
    SIM_OF_ONE(expm1),
    SIM_OF_ONE(log),
    SIM_OF_ONE(log2),
    SIM_OF_ONE(log10),
    SIM_OF_ONE(log1p),
    SIM_OF_ONE(logb),
    SIM_OF_ONE(sin),
    SIM_OF_ONE(cos),
    SIM_OF_ONE(tan),
    SIM_OF_ONE(asin),
    SIM_OF_ONE(acos),
    SIM_OF_ONE(atan),
    SIM_OF_ONE(sinh),
    SIM_OF_ONE(cosh),
    SIM_OF_ONE(tanh),
    SIM_OF_ONE(asinh),
    SIM_OF_ONE(acosh),
    SIM_OF_ONE(atanh),
    SIM_OF_ONE(cbrt),
    SIM_OF_ONE(erf),
    SIM_OF_ONE(erfc),
    SIM_OF_ONE(tgamma),
    SIM_OF_ONE(j0),
    SIM_OF_ONE(j1),
    SIM_OF_ONE(y0),
    SIM_OF_ONE(y1),
    SIM_OF_ONE(sqrt),
    SIM_OF_ONE(fabs),
    SIM_OF_ONE(floor),
    SIM_OF_ONE(ceil),
    SIM_OF_TWO(fmin),
    SIM_OF_TWO(fmax),
    SIM_OF_TWO(pow),
    SIM_OF_TWO(atan2),
    SIM_OF_TWO(hypot),
    SIM_OF_TWO(fmod),
    SIM_OF_TWO(remainder),
    SIM_OF_TWO(fdim),
    SIM_OF_TWO(nextafter),
    SIM_AS(lgamma, log_gamma(x)),
    SIM_AS(rcbrt, 1 / std::cbrt(x)),
    SIM_AS(rsqrt, 1 / std::sqrt(x)),
    SIM_AS(erfinv, inverse_erf(x)),
    SIM_AS(erfcinv, inverse_erfc(x)),
    SIM_AS(erfcx, scaled_erfc(x)),
    SIM_AS(normcdf, static_cast<double>(std::erfc(-x* M_SQRT1_2l) / 2)),
    SIM_AS(normcdfinv, 0 - M_SQRT2 * inverse_erfc(2 * x)),
    SIM_AS(sinpi, sin_pi(x)),
    SIM_AS(cospi, cos_pi(x)),
    SIM_AS(cyl_bessel_i0, bessel_i(0, x)),
    SIM_AS(cyl_bessel_i1, bessel_i(1, x)),
    SIM_AS(ldexp, std::ldexp(x, static_cast<int>(y))),
    SIM_AS(scalbn, std::ldexp(x, static_cast<int>(y))),
    SIM_AS(jn, jn(static_cast<int>(x), y)),
    SIM_AS(yn, yn(static_cast<int>(x), y)),
    SIM_AS(ilogb, x == 0 || std::isnan(x) ? INT32_MIN : std::ilogb(x))};
#undef SIM_OF_TWO
#undef SIM_OF_ONE
#undef SIM_AS

// Called so often that the float's own function is worth having.
float exponential(float x) { return std::exp(x); }
float logarithm(float x) { return std::log(x); }
float sine(float x) { return std::sin(x); }
float cosine(float x) { return std::cos(x); }
float next_after(float x, float y) { return std::nextafter(x, y); }  // This one depends on the type.

Handler handler_for_floats(std::string_view name) {
  return name == "rsqrt"       ? lanewise<operation::reciprocal_root<float>>()
         : name == "exp"       ? Lanewise<exponential>::run
         : name == "log"       ? Lanewise<logarithm>::run
         : name == "sin"       ? Lanewise<sine>::run
         : name == "cos"       ? Lanewise<cosine>::run
         : name == "nextafter" ? Lanewise<next_after>::run
                               : nullptr;
}

void decode_library_call(Decoding& decoding) {
  const Type real = decoding.type(), integer{Type::signed_int, 32};
  const std::string_view whole = decoding.statement.name, name = whole.substr(4, whole.rfind('.') - 4);
  const auto known = functions.find(name);
  decoding.require(known != functions.end() && decoding.has(name));
  const Type first = name == "jn" || name == "yn" ? integer : real,
             second = name == "ldexp" || name == "scalbn" ? integer : real;
  const Type result = name == "ilogb" ? integer : real;
  std::vector<Value> in{decoding.input(1, first)};
  if (decoding.operand_count() > 2) in.push_back(decoding.input(2, second));
  if (const Handler run = real.bits == 32 ? handler_for_floats(name) : nullptr)
    return void(decoding.emit(run, {decoding.output(0, result)}, in));

  decoding.emit_for_each_lane(
      decoding.output(0, result), in, [=, function = known->second](const Bits* x) -> Bits {
        const auto value = [](Bits bits, Type type) {
          return type.is_integer() ? static_cast<int32_t>(bits) : real_value(bits, type);
        };
        const double y = function(value(x[0], first), value(x[1], second));
        return result.is_integer() ? static_cast<uint32_t>(static_cast<int32_t>(y))
               : result.bits == 32 ? bits_of(static_cast<float>(y))
                                   : bits_of(y);
      });
}

}  // namespace

bool is_library_function(std::string_view name) { return functions.count(name) != 0; }

Decoders library_decoders() { return {{"lib", decode_library_call}}; }

}  // namespace sim
