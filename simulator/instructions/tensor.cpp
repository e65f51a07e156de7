// WMMA on halves. A fragment is held in blocks of 8 by 8, and a lane has two neighbours in a row of
// each. Its loads and stores are plain ones of such pairs, so they are checked and counted as
// those.
#include <cuda_fp16.h>

#include <array>
#include <cfenv>

#include "instructions/table.hpp"
#include "report/faults.hpp"
#include "warp/access.hpp"

namespace clinic::simulator {
namespace {

constexpr u32 block_side = 8;
constexpr u32 blocks_deep = 2;  // k is always 16
constexpr value_type half_type{value_type::real, 2};

// In blocks, which are numbered down the columns.
struct tile {
  u32 rows, columns;

  u32 count() const { return rows * columns; }
};

tile take_result_shape(decoder& from) {
  const std::string_view shape = from.take_any({"m16n16k16", "m32n8k16", "m8n32k16"});
  if (shape.empty() || !from.take("sync") || !from.take("aligned")) decoder::refuse();
  return shape == "m16n16k16" ? tile{2, 2} : shape == "m32n8k16" ? tile{4, 1} : tile{1, 4};
}

bool take_column_major(decoder& from) { return from.take_any({"row", "col"}) == "col"; }

value_type take_element_type(decoder& from) {
  const value_type type = from.take_type();
  if (type != half_type && type != single_type) decoder::refuse();
  return type;
}

std::span<const operand> fragment_at(decoder& from, std::size_t number, std::size_t registers) {
  if (from.operand_at(number).items.size() != registers) decoder::refuse();
  return from.operand_at(number).items;
}

void meet_whole_warp(decoder& from) {
  const slot members = from.constant(all_lanes, word_type);
  instruction& added = from.emit(instruction::collective);
  added.perform = [](step& now) {
    if (now.by.alive != all_lanes)
      stop_at_fault(fault_kind::barrier, now.lines(),
                    now.thread(first_lane(now.lanes)) +
                        " is at a WMMA call, which needs all 32 lanes of its warp, and some of "
                        "those have ended or never began.");
  };
  added.in[1] = members;
}

// The results are written only once all inputs have been read, since they may be the same
// registers.
void write_fragment(decoder& from, std::span<const operand> to, const std::vector<slot>& values) {
  meet_whole_warp(from);
  for (std::size_t i = 0; i < to.size(); ++i)
    from.write(to[i], word_type, values[i % values.size()]);
}

void require_aligned_matrix(step& now) {
  const u32 lane = first_lane(now.lanes);
  const u64 start = now.does.offset +
                    (now.does.has_wide_address ? now.input<u64>(0)[lane] : now.input<u32>(0)[lane]);
  if (start % 16 != 0 || now.input<u32>(1)[lane] * now.does.element_bytes % 16 != 0)
    stop_at_fault(fault_kind::misaligned, now.lines(),
                  now.thread(lane) +
                      " gives WMMA a matrix whose start or stride is no multiple of 16 bytes.");
}

// A matrix in memory. Its lines are its rows or, if it is column-major, its columns.
class matrix {
 public:
  matrix(decoder& from, std::size_t address, value_type type, u32 blocks_in_a_line)
      : from_(from), type_(type) {
    stride_ = from.operand_count() > 2
                  ? from.read(2, word_type)
                  : from.constant(u64{block_side} * blocks_in_a_line, word_type);
    meet_whole_warp(from);
    instruction& check = from.emit_access(from.operand_at(address), from.take_space(), {});
    check.perform = require_aligned_matrix;
    check.in[1] = stride_;
    check.element_bytes = type.bytes;
    start_ = check;
    lane_ = read_special_register(from, "%laneid", word_type).value_or(zero_slot);
  }

  /// Each lane's pair in a block, side by side in a line.
  instruction& along(u32 line, u32 position, u8 element_bytes, bool stores) const {
    const lane_function place = lanewise([](u32 lane, u32 stride, u32 line, u32 position) {
      return (line + lane / 4) * stride + position + lane % 4 * 2;
    });
    instruction& added = access(place, block_side * line, block_side * position, stores);
    added.element_bytes = element_bytes;
    added.elements = 2 * type_.bytes / element_bytes;
    added.perform = (stores ? store_of : load_of)({value_type::bits, element_bytes});
    return added;
  }

  /// One of each lane's pair, where the two are in neighbouring lines.
  instruction& across(u32 line, u32 position, u32 which, bool stores) const {
    const lane_function place = lanewise([](u32 lane, u32 stride, u32 line, u32 position) {
      return (line + lane % 4 * 2) * stride + position + lane / 4;
    });
    instruction& added = access(place, block_side * line + which, block_side * position, stores);
    added.element_bytes = type_.bytes;
    added.perform = (stores ? store_of : load_of)(type_);
    return added;
  }

 private:
  instruction& access(lane_function place, u32 line, u32 position, bool stores) const {
    const slot index = from_.apply(
        place, word_type,
        {lane_, stride_, from_.constant(line, word_type), from_.constant(position, word_type)});
    const value_type width = start_.has_wide_address ? wide_type : word_type;
    const slot address = from_.apply(
        for_width(width, []<class T>(T start, u32 i, u32 bytes) { return start + T{i} * bytes; }),
        width, {start_.in[0], index, from_.constant(type_.bytes, word_type)});
    instruction& added = from_.emit(instruction::effect, {pipe::general, 1, 0});
    added.in[0] = address;
    added.offset = start_.offset;
    added.window = start_.window;
    added.has_wide_address = start_.has_wide_address;
    added.stores = stores;
    added.sets_undefined = !stores;
    return added;
  }

  decoder& from_;
  value_type type_;
  slot stride_ = zero_slot;
  slot lane_ = zero_slot;
  instruction start_;
};

// An operand stays as it lay in memory, since the product is told its layout again.
void load_operand(decoder& from, tile shape) {
  const bool is_column_major = take_column_major(from);
  if (from.take_type() != half_type) decoder::refuse();
  const matrix source(from, 1, half_type, is_column_major ? shape.rows : shape.columns);
  std::vector<slot> values;
  for (u32 block = 0; block < shape.count(); ++block) {
    const u32 row = block % shape.rows;
    const u32 column = block / shape.rows;
    instruction& added =
        is_column_major ? source.along(column, row, 4, false) : source.along(row, column, 4, false);
    values.push_back(added.out[0] = from.temporary(word_type));
  }
  write_fragment(from, fragment_at(from, 0, 8), values);
}

void load_sums(decoder& from, tile shape) {
  const bool is_column_major = take_column_major(from);
  const value_type type = take_element_type(from);
  const matrix source(from, 1, type, is_column_major ? shape.rows : shape.columns);
  std::vector<slot> values;
  for (u32 block = 0; block < shape.count(); ++block) {
    const u32 row = block % shape.rows;
    const u32 column = block / shape.rows;
    const std::array pair{from.temporary(word_type), from.temporary(word_type)};
    if (is_column_major)
      for (const u32 which : {0, 1})
        source.across(column, row, which, false).out[0] = pair.at(which);
    else
      source.along(row, column, type.bytes, false).out = {pair[0], pair[1]};
    if (type == half_type)
      values.push_back(paired(from, pair[0], pair[1]));
    else
      values.insert(values.end(), pair.begin(), pair.end());
  }
  write_fragment(from, fragment_at(from, 0, values.size()), values);
}

void store_sums(decoder& from, tile shape) {
  const bool is_column_major = take_column_major(from);
  const value_type type = take_element_type(from);
  const auto values = fragment_at(from, 1, shape.count() * type.bytes / 2);
  const matrix target(from, 0, type, is_column_major ? shape.rows : shape.columns);
  for (std::size_t block = 0; block < shape.count(); ++block) {
    const u32 row = block % shape.rows;
    const u32 column = block / shape.rows;
    const slot first = from.read(values[block * type.bytes / 2], word_type);
    const std::array pair{first, type == half_type
                                     ? from.apply(lanewise([](u32 both) { return both >> 16; }),
                                                  word_type, {first}, {}, dependence::copies)
                                     : from.read(values[2 * block + 1], word_type)};
    if (is_column_major)
      for (const u32 which : {0, 1}) target.across(column, row, which, true).in[1] = pair.at(which);
    else
      std::ranges::copy(pair, target.along(row, column, type.bytes, true).in.begin() + 1);
  }
  meet_whole_warp(from);
}

// A block of an operand, by its rows if it is the left one, and else by its columns.
auto lines_of_block(const u32* pairs, bool is_turned) {
  std::array<std::array<float, block_side>, block_side> lines{};
  for (u32 i = 0; i < block_side * block_side; ++i) {
    const u32 line = i / block_side;
    const u32 position = i % block_side;
    (is_turned ? lines[position][line] : lines[line][position]) =
        __half2float(__half_raw{static_cast<u16>(pairs[i / 2] >> (i % 2 * 16))});
  }
  return lines;
}

enum turned : u8 { left_is_turned = 1, right_is_turned = 2 };

// The inputs are a lane's first sum, the two operands, and its second sum. A tile's edge may be
// unwritten on purpose, so that is not followed; its poison makes NaN of the sums that use it.
void multiply_blocks(step& now) {
  const auto rows = lines_of_block(now.input<u32>(1), (now.does.target & left_is_turned) != 0);
  const auto columns = lines_of_block(now.input<u32>(2), (now.does.target & right_is_turned) != 0);
  std::array<per_lane<float>, 2> sums;
  for (const u32 which : {0, 1})
    for (u32 lane = 0; lane < warp_size; ++lane) {
      double sum = now.input<float>(3 * which)[lane];
      for (u32 k = 0; k < block_side; ++k)
        sum += rows[lane / 4][k] * columns[lane % 4 * 2 + which][k];
      sums.at(which)[lane] = static_cast<float>(sum);
    }
  for (const u32 which : {0, 1})
    now.set(now.does.out.at(which), width::word, sums.at(which).data());
}

std::vector<slot> read_sums(decoder& from, value_type type, tile shape) {
  std::vector<slot> sums;
  for (const operand& each : fragment_at(from, 3, shape.count() * type.bytes / 2)) {
    const slot value = from.read(each, word_type);
    if (type == single_type) sums.push_back(value);
    for (u32 which = 0; which < 2 && type == half_type; ++which)
      sums.push_back(from.apply(lanewise([](double a) { return static_cast<float>(a); }),
                                single_type, {widened(from, value, half_type, which)}));
  }
  return sums;
}

std::vector<slot> as_halves(decoder& from, const std::vector<slot>& sums) {
  const auto rounded = [&](slot sum) {
    return narrowed(from,
                    from.apply(lanewise([](float a) { return double{a}; }), double_type, {sum}),
                    half_type, FE_TONEAREST);
  };
  std::vector<slot> pairs;
  for (std::size_t i = 0; i < sums.size(); i += 2)
    pairs.push_back(paired(from, rounded(sums[i]), rounded(sums[i + 1])));
  return pairs;
}

void multiply(decoder& from, tile shape) {
  u32 turned = take_column_major(from) ? left_is_turned : 0;
  turned |= take_column_major(from) ? 0 : right_is_turned;
  const value_type result = take_element_type(from);
  std::vector<slot> sums = read_sums(from, take_element_type(from), shape);
  meet_whole_warp(from);
  for (u32 i = 0; i < blocks_deep * shape.count(); ++i) {
    const std::size_t block = i % shape.count();
    const std::size_t k = i / shape.count();
    const slot left =
        from.read(fragment_at(from, 1, 8)[k * shape.rows + block % shape.rows], word_type);
    const slot right =
        from.read(fragment_at(from, 2, 8)[block / shape.rows * blocks_deep + k], word_type);
    // One machine instruction does four of these.
    instruction& added =
        from.emit(instruction::effect,
                  {pipe::tensor, static_cast<u8>(i % 4 == 0 ? 1 : 0), model::tensor_latency});
    added.perform = multiply_blocks;
    added.target = turned;
    added.flops = 2 * block_side * block_side * block_side / warp_size;
    added.in = {sums[2 * block], left, right, sums[2 * block + 1]};
    for (const u32 which : {0, 1})
      sums[2 * block + which] = added.out.at(which) = from.temporary(single_type);
  }
  if (result == half_type) sums = as_halves(from, sums);
  write_fragment(from, fragment_at(from, 0, sums.size()), sums);
}

void decode_wmma(decoder& from) {
  const tile result = take_result_shape(from);
  if (from.take("mma")) return multiply(from, result);
  if (from.take("store") && from.take("d")) return store_sums(from, result);
  if (!from.take("load")) decoder::refuse();
  if (from.take("c")) return load_sums(from, result);
  const bool is_left = from.take_any({"a", "b"}) == "a";
  load_operand(from, is_left ? tile{result.rows, blocks_deep} : tile{blocks_deep, result.columns});
}

constexpr auto tensor_rows = std::to_array<opcode>({{"wmma", decode_wmma}});

}  // namespace

std::span<const opcode> tensor_opcodes() { return tensor_rows; }

}  // namespace clinic::simulator
