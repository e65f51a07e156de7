#include <fmt/format.h>

#include <map>
#include <mutex>
#include <typeindex>

#include "judge/task.hpp"
#include "program/problem.hpp"

namespace clinic {
namespace {

// All programs in one check get the same inputs, and the CPU can take longer than their calls do.
oracle remembering(const oracle& compute, const workload& work, std::type_index formula) {
  using question =
      std::tuple<std::type_index, std::string, std::uint64_t, std::vector<std::size_t>>;
  static std::map<question, std::vector<double>> answers;
  static std::mutex guard;
  return [=, what = describe(work)](std::uint64_t seed, indices wanted) {
    const question asked{formula, what, seed, {wanted.begin(), wanted.end()}};
    std::unique_lock lock(guard);
    if (const auto known = answers.find(asked); known != answers.end()) return known->second;
    lock.unlock();
    std::vector<double> values = compute(seed, wanted);
    lock.lock();
    return answers[asked] = std::move(values);
  };
}

}  // namespace

task task_of(const problem& declared, const shape& size) {
  task wanted{.work = {declared.name, declared.named(size)},
              .tolerance = declared.tolerance,
              .sampled = declared.sampled};
  if (!declared.expected) return wanted;
  const array_list arrays = declared.arrays(size);
  const auto is_output = [](const array_info& each) { return each.output_value != nullptr; };
  if (std::ranges::count_if(arrays, is_output) > 1)
    throw std::logic_error("the problem's `arrays` may have only one output");
  const auto output = std::ranges::find_if(arrays, is_output);
  wanted.outputs = output != arrays.end() ? output->size : 1;
  const std::array<std::uint64_t, 2> all_bits{UINT64_MAX, UINT64_MAX};
  if (output != arrays.end()) wanted.poison = output->output_value(all_bits.data());
  const oracle compute = [=, expected = declared.expected](std::uint64_t seed, indices asked) {
    return expected({arrays, seed}, size, asked);
  };
  wanted.expected = remembering(compute, wanted.work, declared.expected.target_type());
  return wanted;
}

std::vector<double> expected_outputs(const problem& declared, const shape& size,
                                     std::uint64_t seed) {
  const task wanted = task_of(declared, size);
  return wanted.expected(seed, all_indices(wanted.outputs));
}

std::string misfit_on(const device_info& card, const problem& declared) {
  for (const problem* other : declared.others)
    if (std::string fault = misfit_on(card, *other); !fault.empty()) return fault;
  if (!declared.timed) return "";
  const shape size = declared.timed(card);
  std::size_t bytes = 0;
  for (const array_info& each : declared.arrays(size)) bytes += each.size * each.element_bytes;
  const std::string where =
      fmt::format("on a {}, {}", card.name, describe({declared.name, declared.named(size)}));
  if (bytes > memory_budget(card))
    return fmt::format("{} takes {} bytes, and {} is the most", where, bytes, memory_budget(card));
  if (declared.memory_bound && declared.bytes_moved(size) < 2 * static_cast<double>(card.l2_bytes))
    return where + " is meant to be bound by memory, but moves under twice the size of L2";
  return "";
}

}  // namespace clinic
