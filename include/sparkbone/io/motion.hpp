#pragma once

#include <sparkbone/io/detail/motion_file.hpp>

// Motion databases in cooked files (.sbm). They need only GLM, and no exceptions.
namespace sparkbone {

/// A cooked file with a database's rig, its compressed clips and its features. `load_model` finds the first two in it.
inline Result<std::vector<std::uint8_t>> save_motion_database(const MotionDatabase& database) {
    return detail::within(detail::write_motion_file(detail::Access::internals(database)), "motion database");
}

/// The database that was saved, which plays exactly as that one did. The allocator supplies the rig's poses and the
/// clips' blocks. The bytes are not needed afterwards.
inline Result<MotionDatabase> load_motion_database(std::span<const std::uint8_t> file, const Allocator& allocator = {},
                                                   const LoadLimits& limits = {}) {
    detail::MotionReader motion;
    const Result<Model> model =
        detail::CookedReader{nullptr, allocator, limits, &motion}.load(detail::CookedSource{file});
    return detail::within(model ? motion.finish(*model) : model.error(), "motion database");
}

/// The same from a file.
inline Result<MotionDatabase> load_motion_database(const std::filesystem::path& path, const Allocator& allocator = {},
                                                   const LoadLimits& limits = {}) {
    detail::MotionReader motion;
    const Result<Model> model = detail::CookedReader{nullptr, allocator, limits, &motion}.load(path);
    return model ? detail::within(motion.finish(*model), detail::to_utf8(path)) : model.error();
}

} // namespace sparkbone
