// A query engine sums the prices above a limit. The column arrives in batches, and two streams with
// a buffer each take turns at uploading a batch and summing it.
#include <vector>

#include "support.cuh"

__global__ void sum_above(unsigned long long* total, const packet<int>* __restrict__ prices,
                          int packets, int limit) {
  unsigned long long sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < packets; i += gridDim.x * blockDim.x) {
    const packet<int> loaded = prices[i];
    for (const int price : loaded.values) sum += price > limit ? price : 0;
  }
  sum = block_sum(sum);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int packets = beyond_l2() / 8 / 16, rows = 4 * packets, batches = repeats(8);
  const int blocks = 8 * sm_count();
  std::vector<int> storage(fixed ? 0 : 2 * rows);
  int* received = storage.data();
  if (fixed) CHECK(cudaMallocHost(&received, 2 * rows * sizeof(int)));
  for (int row = 0; row < 2 * rows; ++row) received[row] = scramble(row) % 1000;
  auto* uploaded = device_array<packet<int>>(2 * packets);
  auto* totals = device_array<unsigned long long>(batches);
  CHECK(cudaMemset(totals, 0, batches * sizeof(*totals)));
  cudaStream_t streams[2];
  for (auto& stream : streams) CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

  const auto start = when_idle();
  for (int batch = 0; batch < batches; ++batch) {
    const int turn = batch % 2;
    int* prices = received + turn * rows;
    auto* on_device = uploaded + turn * packets;
    CHECK(cudaStreamSynchronize(streams[turn]));
    prices[batch] = 1000 + batch;  // stands for the arrival of the next batch
    CHECK(cudaMemcpyAsync(on_device, prices, rows * sizeof(int), cudaMemcpyHostToDevice,
                          streams[turn]));
    sum_above<<<blocks, 256, 0, streams[turn]>>>(totals + batch, on_device, packets, 500);
  }
  print_seconds_since(start);
  print_checksum(totals, batches);
}
