#include "../stored/scene.hpp"
#include "exercise.hpp"
#include "steer.hpp"

#include <sparkbone/io/motion.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::uint8_t> file{data, data + size};
    if (size >= 32) stored::reseal_file(file);
    exercise(sb::load_model(file, {}, fuzzing_options().limits));
    if (const sb::Result<std::vector<sb::Clip>> clips =
            sb::load_clips(file, stored::figure().rig, {}, fuzzing_options().limits))
        exercise(sb::Model{.rig = stored::figure().rig, .clips = *clips});
    const sb::Result<sb::MotionDatabase> database = sb::load_motion_database(file, {}, fuzzing_options().limits);
    if (database && !steers_soundly(*database)) std::abort();
    return 0;
}
