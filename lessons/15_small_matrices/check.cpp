#include "judge/check/card_sizes.hpp"
#include "judge/check/stage.hpp"
#include "problem.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the same products, much sooner") {
  REQUIRE(right_results(problem));
  CHECK(fast_enough(problem));
}

TEST_CASE_FIXTURE(clinic::stage, "stage 2: as fast as a copy") {
  REQUIRE(right_results(problem));
  CHECK(fast_enough(problem));
}

// The starter is traced with fewer products.
TEST_CASE("what stage 2 times" * doctest::test_suite("sizes")) {
  clinic::print_card_sizes(clinic::timed_at(problem, problem.timed), 2);
}

TEST_SUITE("oracle") {
  TEST_CASE("a product is taken by rows, and in order") {
    const std::vector<float> a{1, 2, 3, 4};
    const std::vector<float> b{5, 6, 7, 8};
    CHECK(product_element(a, b, 1, 2) == 1 * 6 + 2 * 8);
    CHECK(product_element(a, b, 2, 2) == 3 * 5 + 4 * 7);
  }
}
