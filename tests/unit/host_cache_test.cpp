#include "program/host_cache.hpp"

#include <doctest/doctest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

TEST_CASE("flushing the host's cache keeps the bytes, and touches no page beside them") {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* mapped = mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE(mapped != MAP_FAILED);
  const std::span bytes(static_cast<std::byte*>(mapped) + page, page);
  REQUIRE(mprotect(bytes.data(), page, PROT_READ | PROT_WRITE) == 0);

  for (const std::size_t size : {0UL, 1UL, 63UL, 64UL, 65UL, page}) {
    const auto value = static_cast<std::byte>(size + 1);
    std::ranges::fill(bytes, value);
    clinic::flush_host_cache(bytes.first(size));
    clinic::flush_host_cache(bytes.last(size));
    CHECK(std::ranges::count(bytes, value) == page);
  }
  munmap(mapped, 3 * page);
}
