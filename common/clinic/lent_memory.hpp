#pragma once

#include <cstddef>
#include <stdexcept>

namespace clinic {

/// Device memory that the caller lends for one call, in the form of an allocator for Thrust:
/// `thrust::cuda::par(memory)` is a policy that takes its working space from it.
class lent_memory {
 public:
  using value_type = char;

  lent_memory(char* start, std::size_t bytes) : next_(start), left_(bytes) {}

  char* allocate(std::size_t bytes) {
    bytes = (bytes + 255) / 256 * 256;
    if (bytes > left_) throw std::length_error("the lent memory is used up");
    left_ -= bytes;
    next_ += bytes;
    return next_ - bytes;
  }
  void deallocate(char* /*memory*/, std::size_t /*bytes*/) {}

 private:
  char* next_;
  std::size_t left_;
};

}  // namespace clinic
