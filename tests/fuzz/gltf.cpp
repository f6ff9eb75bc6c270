#include "exercise.hpp"

#include <sparkbone/io/gltf.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    exercise(sb::load_gltf_from_memory({data, size}, "fuzz.gltf", fuzzing_options()));
    return 0;
}
