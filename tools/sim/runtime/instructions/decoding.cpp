#include "runtime/instructions/decoding.h"

#include <algorithm>

#include "runtime/instructions/lanewise.h"

namespace sim {
namespace {

using OperandKind = ptx::Operand::Kind;

const std::map<std::string_view, Type> types = {{"b8", {Type::untyped, 8}},
                                                {"b16", {Type::untyped, 16}},
                                                {"b32", b32},
                                                {"b64", b64},
                                                {"u8", {Type::unsigned_int, 8}},
                                                {"u16", {Type::unsigned_int, 16}},
                                                {"u32", {Type::unsigned_int, 32}},
                                                {"u64", {Type::unsigned_int, 64}},
                                                {"s8", {Type::signed_int, 8}},
                                                {"s16", {Type::signed_int, 16}},
                                                {"s32", {Type::signed_int, 32}},
                                                {"s64", {Type::signed_int, 64}},
                                                {"f32", f32},
                                                {"f64", {Type::real, 64}},
                                                {"f16", {Type::half, 16}},
                                                {"f16x2", {Type::half, 32}},
                                                {"bf16", {Type::bfloat16, 16}},
                                                {"bf16x2", {Type::bfloat16, 32}},
                                                {"tf32", {Type::tf32, 32}},
                                                {"pred", pred}};

const Decoders& all_decoders() {
  static const Decoders all = [] {
    Decoders joined;
    for (const auto family :
         {integer_decoders, bit_decoders, float_decoders, conversion_decoders, comparison_decoders,
          move_decoders, memory_decoders, atomic_decoders, async_copy_decoders, meeting_decoders,
          control_decoders, call_decoders, library_decoders, wmma_decoders, mma_decoders})
      joined.merge(family());
    return joined;
  }();
  return all;
}

const Instruction* run_each_lane(Warp& warp, const Instruction& instruction) {
  const Details& details = *instruction.details;
  const size_t count = details.operands.size();
  Bits operands[5][warp_lanes];
  for (size_t i = 1; i < count; ++i) {
    if (details.is_wide[i])
      std::copy_n(warp.lanes<uint64_t>(instruction.at[i]), warp_lanes, operands[i]);
    else
      std::copy_n(warp.lanes<uint32_t>(instruction.at[i]), warp_lanes, operands[i]);
  }
  for_each_bit(warp.active, [&](unsigned lane) {
    Bits inputs[4] = {};
    for (size_t i = 1; i < count; ++i) inputs[i - 1] = operands[i][lane];
    warp.write(instruction, 0, lane, details.of_one_lane(inputs));
  });
  return &instruction + 1;
}

Bits literal_bits(const ptx::Operand& operand, Type type) {
  if (type.kind == Type::predicate) return operand.bits != 0 ? all_lanes : 0;
  if (operand.kind == OperandKind::real && type.bits == 32)
    return bits_of(static_cast<float>(same_bits<double>(operand.bits)));
  if (operand.kind == OperandKind::single && type.bits == 64) return bits_of(double{as_float(operand.bits)});
  return type.is_signed() ? signed_value(operand.bits, type.bits) : low_bits(operand.bits, type.bits);
}

}  // namespace

#ifdef __x86_64__
bool has_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
}
#endif

Decoding::Decoding(Translation& translation, const ptx::Statement& statement)
    : translation(translation), statement(statement) {
  const std::string_view name = statement.name;
  opcode = name.substr(0, name.find('.'));
  for (size_t at = opcode.size() + 1; at < name.size(); at += unread_.back().size() + 1)
    unread_.push_back(name.substr(at, name.find('.', at) - at));
}

void Decoding::decode() {
  const auto emit_label = [&](const std::string& label) {
    emit(nullptr, {}, {}, Flow::label).target = label;
  };
  if (!statement.label.empty()) return emit_label(statement.label);
  const auto decoder = all_decoders().find(opcode);
  require(decoder != all_decoders().end());

  const bool is_skipped = statement.guard && opcode != "bra";
  const std::string behind = is_skipped ? text("#behind", translation.drafts.size()) : "";
  if (is_skipped) emit_branch(*this, *statement.guard, false, behind);
  decoder->second(*this);
  require(unread_.empty());
  for (const auto& [to, from, is_signed] : widenings_)
    emit(is_signed ? lanewise<cast<int64_t, int32_t>>() : lanewise<cast<uint64_t, uint32_t>>(), {to}, {from})
        .details.name.clear();
  if (is_skipped) emit_label(behind);
}

bool Decoding::has(std::string_view modifier) { return one_of({modifier}) == 0; }

int Decoding::one_of(std::initializer_list<std::string_view> modifiers) {
  const auto found = std::find_first_of(unread_.begin(), unread_.end(), modifiers.begin(), modifiers.end());
  if (found == unread_.end()) return -1;
  const auto which = std::find(modifiers.begin(), modifiers.end(), *found) - modifiers.begin();
  unread_.erase(found);
  return static_cast<int>(which);
}

void Decoding::ignore(std::initializer_list<std::string_view> starts) {
  const auto is_ignored = [&](std::string_view modifier) {
    return std::any_of(starts.begin(), starts.end(), [&](std::string_view start) {
      return start == modifier.substr(0, modifier.find("::"));
    });
  };
  unread_.erase(std::remove_if(unread_.begin(), unread_.end(), is_ignored), unread_.end());
}

Type Decoding::type() {
  for (const std::string_view modifier : unread_) {
    const auto known = types.find(modifier);
    if (known == types.end()) continue;
    has(modifier);
    return known->second;
  }
  refuse();
}

void Decoding::refuse() const {
  throw ptx::Unsupported{text("the simulator does not support the PTX instruction ", statement.name),
                         statement.line};
}

const ptx::Operand& Decoding::operand(size_t index) const {
  if (index < operand_count()) return statement.operands[index];
  throw ptx::Unsupported{text("the PTX instruction ", statement.name, " needs more operands"),
                         statement.line};
}

std::vector<ptx::Operand> Decoding::parts(size_t index) const {
  return operand(index).kind == OperandKind::list ? operand(index).parts : std::vector{operand(index)};
}

std::optional<Value> Decoding::register_named(const std::string& name) {
  if (const auto known = translation.registers.find(name); known != translation.registers.end())
    return known->second;
  const auto declared = translation.body.register_bits.find(name);
  if (declared == translation.body.register_bits.end()) return {};
  require(declared->second != 0 && declared->second <= 64);
  return translation.registers[name] = translation.values.add(declared->second);
}

Address Decoding::place_of(const std::string& name) {
  if (const auto found = translation.realigned.find(name); found != translation.realigned.end()) {
    const Value beyond = step(lanewise<operation::sum<uint64_t>>(), b64,
                              {special(Preset::frame, b64), constant(found->second - 1, b64)});
    return {step(lanewise<operation::in_both<uint64_t>>(), b64, {beyond, constant(-found->second, b64)}),
            static_cast<int64_t>(translation.in_frame.at(name))};
  }
  if (const auto found = translation.in_frame.find(name); found != translation.in_frame.end()) {
    return {translation.function.is_kernel ? constant(first_local_address, b64) : special(Preset::frame, b64),
            static_cast<int64_t>(found->second)};
  }
  if (const auto found = translation.in_parameters.find(name); found != translation.in_parameters.end())
    return {constant(parameter_window.begin + found->second, b64), 0};
  for (const ptx::Variable& variable : translation.body.variables) {
    if (variable.name == name)
      return {constant(translation.symbols.place_in_shared_memory(variable), b64), 0};
  }
  if (starts_with(name, "%"))
    throw ptx::Unsupported{text("the simulator does not support the PTX register ", name), statement.line};
  return {constant(name.empty() ? 0 : translation.symbols.address_of(name), b64), 0};
}

Value Decoding::value_of(const ptx::Operand& operand, Type type) {
  require(operand.kind != OperandKind::list && operand.kind != OperandKind::address);
  if (operand.kind != OperandKind::name) return constant(literal_bits(operand, type), type);
  if (const std::optional<Value> known = register_named(operand.name)) return *known;
  if (const std::optional<Value> known = special_register(*this, operand.name, type)) return *known;
  const Address place = place_of(operand.name);
  const std::optional<Preset> base = translation.values[place.base].preset;
  if (base && base->source == Preset::Source::constant)
    return constant(base->value + place.offset + operand.bits, type);
  return step(lanewise<operation::sum<uint64_t>>(), b64,
              {place.base, constant(place.offset + operand.bits, b64)});
}

Value Decoding::input(const ptx::Operand& operand, Type type) {
  Value value = value_of(operand, type);
  if (operand.is_negated) return step(lanewise<operation::flipped<uint32_t>>(), pred, {value});
  if (translation.values[value].is_wide && type.bits != 64)
    value = step(lanewise<cast<uint32_t, uint64_t>>(), b32, {value});
  if (!translation.values[value].is_wide && type.bits == 64)
    value = step(lanewise<cast<uint64_t, uint32_t>>(), b64, {value});
  if (operand.kind != OperandKind::name || type.bits >= 32 || !type.is_integer() ||
      type.kind == Type::untyped)
    return value;
  return step(
      type.bits == 8
          ? (type.is_signed() ? lanewise<cast<int32_t, int8_t>>() : lanewise<cast<uint32_t, uint8_t>>())
          : (type.is_signed() ? lanewise<cast<int32_t, int16_t>>() : lanewise<cast<uint32_t, uint16_t>>()),
      b32, {value});
}

// A load or a conversion may be given a register that is wider than its type.
Value Decoding::output(const ptx::Operand& operand, Type type) {
  if (operand.name == "_") return temporary(type);
  const std::optional<Value> value = register_named(operand.name);
  require(value && (translation.values[*value].is_wide || type.bits != 64));
  if (type.bits == 64 || !translation.values[*value].is_wide) return *value;
  widenings_.push_back({*value, temporary(b32), type.is_signed()});
  return widenings_.back().from;
}

std::vector<Value> Decoding::inputs(Type type, size_t count) {
  std::vector<Value> values;
  for (size_t index = 1; index <= count; ++index) values.push_back(input(index, type));
  return values;
}

std::vector<Value> Decoding::input_list(size_t index, Type type) {
  std::vector<Value> values;
  for (const ptx::Operand& part : parts(index)) values.push_back(input(part, type));
  return values;
}

std::vector<Value> Decoding::output_list(size_t index, Type type) {
  std::vector<Value> values;
  for (const ptx::Operand& part : parts(index)) values.push_back(output(part, type));
  return values;
}

Address Decoding::address(size_t index) {
  const ptx::Operand& inside = operand(index);
  require(inside.kind == OperandKind::address && inside.parts.empty());
  if (const std::optional<Value> base = register_named(inside.name)) {
    const bool is_wide = translation.values[*base].is_wide;  // A shared address may be held in 32 bits.
    return {is_wide ? *base : step(lanewise<cast<uint64_t, uint32_t>>(), b64, {*base}), inside.bits};
  }
  const Address place = place_of(inside.name);
  return {place.base, place.offset + inside.bits};
}

Value Decoding::whole_address(size_t index) {
  const auto [base, offset] = address(index);
  return offset == 0 ? base : step(lanewise<operation::sum<uint64_t>>(), b64, {base, constant(offset, b64)});
}

Value Decoding::constant(Bits bits, Type type) {
  return translation.values.add(
      {Preset::Source::constant, type.bits == 64 ? bits : low_bits(bits, 32), 0, false, type.bits == 64});
}

Value Decoding::special(Preset::Special which, Type type) {
  return translation.values.add(
      {Preset::Source::special, static_cast<Bits>(which), 0, false, type.bits == 64});
}

Value Decoding::carry_flag() {
  return translation.registers.try_emplace("#carry", temporary(b32)).first->second;
}

Draft& Decoding::emit(Handler run, const std::vector<Value>& results, const std::vector<Value>& inputs,
                      Flow flow) {
  Draft& draft = translation.drafts.emplace_back();
  draft.run = run;
  draft.flow = flow;
  draft.details.name = statement.name;
  draft.details.line = statement.line;
  draft.details.column = statement.column;
  draft.details.text = statement.text;
  draft.details.stays_rolled = statement.stays_rolled;
  draft.details.results = results.size();
  draft.details.operands = results;
  draft.details.operands.insert(draft.details.operands.end(), inputs.begin(), inputs.end());
  return draft;
}

void Decoding::emit_move(Value to, Value from) {
  emit(translation.values[to].is_wide ? lanewise<cast<uint64_t, uint64_t>>()
                                      : lanewise<cast<uint32_t, uint32_t>>(),
       {to}, {from}, Flow::move);
}

void Decoding::emit_for_each_lane(Value result, const std::vector<Value>& inputs,
                                  std::function<Bits(const Bits*)> work) {
  emit(run_each_lane, {result}, inputs).details.of_one_lane = std::move(work);
}

Value Decoding::step(Handler run, Type type, const std::vector<Value>& inputs) {
  const Value result = temporary(type);
  emit(run, {result}, inputs).details.name.clear();
  return result;
}

}  // namespace sim
