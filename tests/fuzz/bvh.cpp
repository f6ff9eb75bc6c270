#include "exercise.hpp"

#include <sparkbone/io/bvh.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    exercise(sb::load_bvh_from_memory({data, size}, "fuzz.bvh", fuzzing_options()));
    return 0;
}
