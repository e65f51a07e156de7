// What the slow programs share. It needs only the toolkit, so `nvcc NAME.cu` builds any of them.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>  // <chrono> would double the time to compile

#define CHECK(call) check((call), __FILE__, __LINE__)

inline void check(cudaError_t status, const char* file, int line) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s at %s:%d\n", cudaGetErrorString(status), file, line);
  std::exit(1);
}

inline bool wants_fixed(int argc, char** argv) {
  if (argc == 1) return false;
  if (argc == 2 && std::strcmp(argv[1], "fixed") == 0) return true;
  std::fprintf(stderr, "usage: %s [fixed]\n", argv[0]);
  std::exit(2);
}

inline int attribute(cudaDeviceAttr which) {
  int value = 0;
  CHECK(cudaDeviceGetAttribute(&value, which, 0));
  return value;
}

inline int sm_count() { return attribute(cudaDevAttrMultiProcessorCount); }

/// A large GPU gets more work for each SM, so that a small simulated one is done in seconds.
inline int growth() { return std::max(1, sm_count() / 16); }

/// Traffic that L2 cannot hold: 3 MB on four simulated SMs, and 400 MB on an H100.
inline int beyond_l2() { return attribute(cudaDevAttrL2CacheSize) * std::clamp(growth(), 2, 8); }

/// 6 on four SMs, and 272 on an H100. Programs with longer steps divide that.
inline int repeats(int divisor = 1) { return std::max(6, sm_count() * sm_count() / 64 / divisor); }

/// Lives until the program ends.
template <class T>
T* device_array(size_t count) {
  T* array = nullptr;
  CHECK(cudaMalloc(&array, count * sizeof(T)));
  return array;
}

__host__ __device__ inline unsigned scramble(unsigned bits) {
  bits *= 2654435761u;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  return bits ^ (bits >> 13);
}

template <class T>
struct alignas(16) packet {
  static constexpr int size = 16 / sizeof(T);
  T values[size];
};

template <class T>
__global__ void randomize(packet<T>* packets, unsigned count, float low, float step,
                          unsigned seed) {
  for (unsigned i = blockIdx.x * 256 + threadIdx.x; i < count; i += gridDim.x * 256) {
    packet<T> made;
    for (int k = 0; k < packet<T>::size; ++k)
      made.values[k] = static_cast<T>(low + step * (scramble(seed + 4 * i + k) >> 8));
    packets[i] = made;
  }
}

/// Uniform from `low` to below `high`, and the same in every run.
template <class T>
T* random_array(size_t count, float low, float high) {
  static unsigned arrays = 0;
  const unsigned packets = (count + packet<T>::size - 1) / packet<T>::size;
  auto* array = device_array<packet<T>>(packets);
  const float step = (high - low) / (1 << 24);
  randomize<<<8 * sm_count(), 256>>>(array, packets, low, step, scramble(++arrays));
  return reinterpret_cast<T*>(array);
}

template <class T>
__device__ T warp_sum(T value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync(0xffffffff, value, distance);
  return value;
}

/// The first warp gets the sum. A second call needs a barrier before it.
template <class T>
__device__ T block_sum(T value) {
  __shared__ T of_warp[32];
  value = warp_sum(value);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  if (threadIdx.x >= 32) return 0;
  return warp_sum(threadIdx.x < blockDim.x / 32 ? of_warp[threadIdx.x] : 0);
}

inline double when_idle() {
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

inline void print_seconds_since(double start) {
  std::printf("seconds %.4f\n", when_idle() - start);
}

/// Takes an even sample of `count` values that lie `stride` apart, so that it costs little.
template <class T>
void print_checksum(const T* values, size_t count, size_t stride = 1) {
  T sample[127];
  const size_t taken = std::min<size_t>(count, 127);
  CHECK(cudaMemcpy2D(sample, sizeof(T), values, count / taken * stride * sizeof(T), sizeof(T),
                     taken, cudaMemcpyDeviceToHost));
  double sum = 0;
  for (size_t i = 0; i < taken; ++i) sum += (1.0 + i) * sample[i] * sample[i];
  std::printf("checksum %.5g\n", sum);
}
