#include "program/host_cache.hpp"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace clinic {

void flush_host_cache([[maybe_unused]] std::span<const std::byte> bytes) {
#ifdef __x86_64__
  static const bool has_instruction = [] {
    unsigned features = 0;
    unsigned ignored = 0;
    __get_cpuid_count(7, 0, &ignored, &features, &ignored, &ignored);
    return (features & bit_CLFLUSHOPT) != 0;
  }();
  if (!has_instruction || bytes.empty()) return;

  // In assembly, since <immintrin.h> is slow to compile.
  const auto flush = [](const std::byte& byte) { asm volatile("clflushopt %0" : : "m"(byte)); };
  constexpr std::size_t line_bytes = 64;
  for (std::size_t at = 0; at < bytes.size(); at += line_bytes) flush(bytes[at]);
  flush(bytes.back());  // the bytes need not start with a line
  asm volatile("mfence" : : : "memory");
#endif
}

}  // namespace clinic
