// Expands a run-length code: each item's number is written as many times as its count says, which
// is from 33 to 95. `starts` holds the running sum of the counts.
#include "support.cuh"

constexpr int mean_count = 64;

__global__ void make_starts(int* starts) {
  const int item = blockIdx.x * blockDim.x + threadIdx.x;
  starts[item] = item == 0 ? 0 : item * mean_count - scramble(item) % 32;
}

__global__ void expand_by_thread(long long* __restrict__ numbers, const int* __restrict__ starts) {
  const int item = blockIdx.x * blockDim.x + threadIdx.x;
  const int end = starts[item + 1];
  for (int i = starts[item]; i < end; ++i) numbers[i] = item;
}

__global__ void expand_by_warp(long long* __restrict__ numbers, const int* __restrict__ starts) {
  const int item = blockIdx.x * blockDim.x + threadIdx.x, lane = threadIdx.x % 32;
  const int own_end = starts[item + 1];
  int begin = starts[item - lane];
  for (int turn = 0; turn < 32; ++turn) {
    const int end = __shfl_sync(0xffffffff, own_end, turn);
#pragma unroll 1
    for (int i = begin + lane; i < end; i += 32) numbers[i] = item - lane + turn;
    begin = end;
  }
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int blocks = beyond_l2() / 8 / mean_count / 128, items = blocks * 128;
  const int rounds = repeats(2);
  auto* starts = device_array<int>(items + 128);
  auto* numbers = device_array<long long>(items * mean_count);
  make_starts<<<blocks + 1, 128>>>(starts);
  const auto kernel = fixed ? expand_by_warp : expand_by_thread;

  const auto start = when_idle();
  for (int round = 0; round < rounds; ++round) kernel<<<blocks, 128>>>(numbers, starts);
  print_seconds_since(start);
  print_checksum(numbers, (items - 1) * mean_count);
}
