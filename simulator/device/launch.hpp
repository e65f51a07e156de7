#pragma once

#include "device/operation.hpp"
#include "warp/state.hpp"

namespace clinic::simulator {

/// What blocks take of an SM.
struct seating {
  u64 blocks = 0;
  u64 threads = 0;
  u64 registers = 0;
  u64 shared_bytes = 0;

  static seating of_block(const kernel& code, u32 threads, u64 dynamic_shared_bytes);

  /// How many more such blocks fit on an SM that holds `this`.
  u64 room_for(const seating& block) const;
  void add(const seating& other, s64 times);
};

/// For how many cycles each part of the GPU worked for a launch; for an SM's parts, on average.
enum part : u8 {
  issue_slots,
  integer_unit,
  fp64_unit,
  special_unit,
  tensor_unit,
  l1_cache,
  l2_cache,
  memory_bus,
  pcie_link,
  atomic_unit
};
using part_cycles = std::array<double, atomic_unit + 1>;

/// A block on its SM, in cycles from the launch's start.
struct block_stay {
  u32 sm = 0;
  double start = 0;
  double end = 0;
};

/// A launch from its first block's start to its last one's end.
struct running_launch {
  static constexpr u64 most_stays = 50'000;

  explicit running_launch(operation_ptr started);
  ~running_launch();
  running_launch(const running_launch&) = delete;
  running_launch& operator=(const running_launch&) = delete;

  /// Blocks that have ended lend their storage to later ones.
  block& take_storage();

  operation_ptr of;
  grid_state grid;
  seating each_block;
  u64 number;  ///< among all launches, from 1
  u64 started = 0;
  u64 ended = 0;
  u64 vacated = 0;
  u64 memory_bytes = 0;
  std::vector<u64> instructions_by_sm;
  std::vector<block_stay> stays;  ///< of its first blocks
  part_cycles busy{};
  std::array<double, model::atomic_units> atomic_cycles{};
  std::deque<block> storage;
  std::vector<block*> spare;
};

}  // namespace clinic::simulator
