#pragma once

#include "decoder/lanewise.hpp"

/// The table of instructions, in parts. An instruction is one row of one of them.
namespace clinic::simulator {

std::span<const opcode> arithmetic_opcodes();
std::span<const opcode> bit_opcodes();
std::span<const opcode> real_opcodes();
std::span<const opcode> comparison_opcodes();
std::span<const opcode> conversion_opcodes();
std::span<const opcode> memory_opcodes();
std::span<const opcode> control_opcodes();
std::span<const opcode> collective_opcodes();
std::span<const opcode> tensor_opcodes();

inline constexpr price on_any_unit{pipe::general, 1, model::arithmetic_latency};
inline constexpr price on_integer_unit{pipe::integer, 1, model::arithmetic_latency};
inline constexpr price on_fp64_unit{pipe::fp64, 1, model::fp64_latency};
inline constexpr price on_special_unit{pipe::special, 1, model::special_latency};

/// A sequence of this many instructions, half of which wait for the one before.
constexpr price sequence(price each, u8 count) {
  return {each.unit, count, each.latency * static_cast<float>(count + 1) / 2};
}

/// The usual form: a result from `inputs` operands of its own type.
void compute(decoder& from, value_type type, u32 inputs, lane_function function, price cost,
             dependence depends = dependence::computes);

/// Takes .rn and its kin, and gives the mode as <cfenv> names it.
int take_rounding(decoder& from);

/// Has the last computation round this way.
void round_last(decoder& from, int mode);

/// A half, or one of a pair, as a double; and the way back.
slot widened(decoder& from, slot halves, value_type type, u32 which);
slot narrowed(decoder& from, slot value, value_type type, int rounding, price cost = {});
slot paired(decoder& from, slot low, slot high);

/// For .ftz and .sat.
slot flushed(decoder& from, slot single);
slot saturated(decoder& from, slot value, value_type type);

/// For an atomic.
u16 add_halves(u16 a, u16 b, value_type::kinds kind);

/// The halves of the opcodes that integers and reals share.
void add_reals(decoder& from, value_type type);
void subtract_reals(decoder& from, value_type type);
void multiply_reals(decoder& from, value_type type);
void multiply_add_reals(decoder& from, value_type type);
void divide_reals(decoder& from, value_type type);
void absolute_real(decoder& from, value_type type);
void negate_real(decoder& from, value_type type);
void least_real(decoder& from, value_type type);
void greatest_real(decoder& from, value_type type);

}  // namespace clinic::simulator
