#pragma once

#include <sparkbone/io/detail/cooked_reader.hpp>
#include <sparkbone/io/detail/cooked_writer.hpp>

// Cooked files (.sbm), which a game ships. They need only GLM, and no exceptions.
namespace sparkbone {

/// Everything in a model, with compressed clips as they are. The same model gives the same bytes with any compiler and
/// processor. Fails if `validate` does.
inline Result<std::vector<std::uint8_t>> save_model(const Model& model) { return detail::CookedWriter{}.model(model); }

/// The model that was saved, to the bit. The allocator supplies the rig's poses and the clips' blocks; the lists of a
/// `Model` are on the standard heap. The bytes may have any alignment, and are not needed afterwards.
inline Result<Model> load_model(std::span<const std::uint8_t> file, const Allocator& allocator = {},
                                const LoadLimits& limits = {}) {
    return detail::within(detail::CookedReader{nullptr, allocator, limits}.load(detail::CookedSource{file}),
                          "cooked model");
}

/// The same from a file, which is read a section at a time.
inline Result<Model> load_model(const std::filesystem::path& path, const Allocator& allocator = {},
                                const LoadLimits& limits = {}) {
    return detail::CookedReader{nullptr, allocator, limits}.load(path);
}

/// Clips alone, for a rig that the game will have loaded already. Fails if one is for another hierarchy.
inline Result<std::vector<std::uint8_t>> save_clips(std::span<const Clip> clips, const Rig& rig) {
    return detail::CookedWriter{}.clips(clips, rig);
}

/// The clips of any cooked file. Fails unless `rig` has the very names, hierarchy and rest pose that they were saved
/// for.
inline Result<std::vector<Clip>> load_clips(std::span<const std::uint8_t> file, const Rig& rig,
                                            const Allocator& allocator = {}, const LoadLimits& limits = {}) {
    return detail::within(
        detail::clips_of(detail::CookedReader{&rig, allocator, limits}.load(detail::CookedSource{file})),
        "cooked clips");
}

/// The same from a file.
inline Result<std::vector<Clip>> load_clips(const std::filesystem::path& path, const Rig& rig,
                                            const Allocator& allocator = {}, const LoadLimits& limits = {}) {
    return detail::clips_of(detail::CookedReader{&rig, allocator, limits}.load(path));
}

} // namespace sparkbone
