#include "harness/frames_job.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "problem.hpp"
#include "program/host_cache.hpp"

namespace {

template <class Sample>
void fill(std::span<Sample> frame, std::uint64_t seed, std::size_t channel) {
  std::size_t i = 0;
  for (; i + 4 <= frame.size(); i += 4) {
    const auto four = std::bit_cast<std::array<std::int16_t, 4>>(four_samples(seed, channel, i));
    for (std::size_t k = 0; k < 4; ++k) frame[i + k] = four[k];
  }
  for (; i < frame.size(); ++i) frame[i] = source_sample(seed, channel, i);
}

// As a 16-bit sample, the poison is -1. No signal here has four of those in a row.
bool is_poison(const sample_span& frame, std::size_t index) {
  const auto* narrow = std::get_if<std::span<std::int16_t>>(&frame);
  return narrow != nullptr && narrow->size() >= 4 &&
         std::ranges::count(narrow->subspan(std::min(index, narrow->size() - 4), 4), -1) == 4;
}

double sample_at(const sample_span& frame, std::size_t index) {
  return std::visit([=](auto span) -> double { return span[index]; }, frame);
}

}  // namespace

frames_job::frames_job(const clinic::sizes& size, conditioner_maker make)
    : samples_(size.at("samples")), conditioner_(make(size.at("channels"), samples_)) {
  const auto checked = [&](const sample_span& buffer) {
    if (std::visit([](auto span) { return span.size(); }, buffer) != samples_)
      throw clinic::rule_broken("a host buffer does not have the length of a frame");
    return buffer;
  };
  for (std::size_t channel = 0; channel < size.at("channels"); ++channel) {
    inputs_.push_back(checked(conditioner_->input(channel)));
    outputs_.push_back(checked(conditioner_->output(channel)));
  }
}

void frames_job::prepare(std::uint64_t seed) {
  seed_ = seed;
  if (samples_ == 0) return;
  for (const sample_span& output : outputs_)
    std::visit([](auto span) { std::memset(span.data(), 0xff, span.size_bytes()); }, output);
  for (std::size_t channel = 0; channel < inputs_.size(); ++channel)
    std::visit([=](auto span) { fill(span, seed, channel); }, inputs_[channel]);
  for (const auto* frames : {&inputs_, &outputs_})
    for (const sample_span& frame : *frames)
      std::visit([](auto span) { clinic::flush_host_cache(std::as_bytes(span)); }, frame);
}

std::vector<double> frames_job::ends_of_outputs() const {
  std::vector<double> ends;
  ends.reserve(2 * outputs_.size());
  for (const sample_span& output : outputs_)
    if (samples_ > 0)
      ends.insert(ends.end(), {sample_at(output, 0), sample_at(output, samples_ - 1)});
  return ends;
}

// The harness waits for the GPU after this, which a real caller does not.
void frames_job::run() {
  conditioner_->process(settings_of(seed_));
  ends_on_return_ = ends_of_outputs();
}

std::vector<double> frames_job::read(std::span<const std::size_t> indices) {
  std::vector<double> values;
  for (const std::size_t index : indices) {
    const sample_span& frame = outputs_[index / samples_];
    values.push_back(is_poison(frame, index % samples_) ? NAN : sample_at(frame, index % samples_));
  }
  return values;
}

clinic::facts frames_job::inspect() {
  const auto ends = ends_of_outputs();
  if (!std::ranges::equal(std::as_bytes(std::span(ends)),
                          std::as_bytes(std::span(ends_on_return_))))
    throw clinic::rule_broken("it returns before its outputs are finished");
  const std::size_t step = 1 + samples_ / 5000;  // short frames in full, long ones by sample
  for (std::size_t channel = 0; channel < inputs_.size(); ++channel)
    for (std::size_t i = 0; i < samples_; i += step)
      if (sample_at(inputs_[channel], i) != source_sample(seed_, channel, i))
        throw clinic::rule_broken("it changes a buffer which is its input");
  return {};
}
