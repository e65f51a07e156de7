#include "instructions/table.hpp"

#include <cfenv>

#include "warp/undefined.hpp"

namespace clinic::simulator {
namespace {

void compute_rounded(step& now) {
  const instruction& does = now.does;
  std::array<row, 2> values;
  if (!now.in.undefined.empty()) follow_undefined(now.in, does, now.lanes);
  std::fesetround(static_cast<int>(does.target));
  does.function(values.data(), now.input<row>(0), now.input<row>(1), now.input<row>(2), nullptr);
  std::fesetround(FE_TONEAREST);
  now.set(does.out[0], does.result, values.data());
}

}  // namespace

const opcode* find_opcode(std::string_view name) {
  for (const auto part :
       {memory_opcodes, arithmetic_opcodes, conversion_opcodes, control_opcodes, comparison_opcodes,
        bit_opcodes, real_opcodes, collective_opcodes, tensor_opcodes})
    for (const opcode& each : part())
      if (each.name == name) return &each;
  return nullptr;
}

void compute(decoder& from, value_type type, u32 inputs, lane_function function, price cost,
             dependence depends) {
  if (from.operand_count() != inputs + 1) decoder::refuse();
  const auto input = [&](u32 number) {
    return number <= inputs ? from.read(number, type) : zero_slot;
  };
  from.write(type, from.apply(function, type, {input(1), input(2), input(3)}, cost, depends));
}

int take_rounding(decoder& from) {
  const std::string_view mode = from.take_any({"rn", "rz", "rm", "rp"});
  return mode == "rz"   ? FE_TOWARDZERO
         : mode == "rm" ? FE_DOWNWARD
         : mode == "rp" ? FE_UPWARD
                        : FE_TONEAREST;
}

void round_last(decoder& from, int mode) {
  if (mode == FE_TONEAREST) return;
  instruction& last = from.last();
  last.kind = instruction::effect;
  last.perform = compute_rounded;
  last.target = mode;
  last.sets_undefined = true;
}

}  // namespace clinic::simulator
