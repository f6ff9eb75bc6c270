#pragma once

#include <sparkbone/particles/render_data.hpp>

#include <array>
#include <optional>
#include <span>
#include <string>

/// Particle systems as compute shaders. Nothing here knows a graphics API.
namespace sparkbone::gpu {

/// A system's buffers. Each one's value is its binding, in descriptor set 0.
enum class Buffer : std::uint8_t {
    constants, ///< A uniform buffer, filled from `Commands::constants`. All the others are storage buffers.
    tables,    ///< Filled from `Commands::tables`.
    particles, ///< The living come first; see `word_of`.
    state,     ///< It starts with the arguments of an indirect draw of the sprites: 4 vertices, the instances, 0 and 0.
    scratch,   ///< For removing the dead, and for sorting.
    sprites,   ///< A `SpriteInstance` for each particle, after `write_sprites`.
    report,    ///< What goes back to the CPU.
};

/// How many there are.
inline constexpr std::size_t buffer_count = 7;

/// Where a value is in `Buffer::particles`, in 32-bit words. Particles lie in blocks of 256, with a column for each of
/// their values in the order of their fields: 21, and then your own.
[[nodiscard]] constexpr std::size_t word_of(std::size_t particle, std::size_t column, std::size_t columns) {
    return (particle / 256 * columns + column) * 256 + particle % 256;
}

/// A compute shader.
struct Shader {
    std::uint64_t id = 0; ///< A hash of the text, by which to keep your pipelines.
    std::string glsl;     ///< Version 4.30, under OpenGL's rules and under Vulkan's.
};

/// One run of a shader. It must see all that those before it have written, indirect arguments too.
struct Dispatch {
    const Shader* shader = nullptr;        ///< Valid for as long as its system.
    std::uint32_t constants_offset = 0;    ///< The bytes of `Buffer::constants` to bind: a multiple of 256.
    std::uint32_t constants_size = 0;      ///< At most 16,384.
    std::optional<std::uint32_t> indirect; ///< The byte in `Buffer::state` of its three counts of groups.
    std::array<std::uint32_t, 3> groups{}; ///< Those counts, if it is not indirect.
};

/// What a system has recorded. It is valid until that records again.
struct Commands {
    /// The least size of each buffer. They only grow, and a buffer that grows must keep what it held.
    std::array<std::size_t, buffer_count> bytes{};
    std::span<const std::uint32_t> constants; ///< To upload first.
    std::span<const std::uint32_t> tables;    ///< Likewise.
    std::span<const Dispatch> dispatches;     ///< To run in order.

    /// The least size of one buffer.
    [[nodiscard]] std::size_t bytes_of(Buffer buffer) const { return bytes[static_cast<std::size_t>(buffer)]; }
};

/// How sprites are written.
struct SpriteOptions {
    /// Sorts them farthest along this first, as `DepthSorter` does. Give it the way that the camera looks.
    std::optional<glm::vec3> sort_along{};
    ColorOptions color{}; ///< Whether colours are premultiplied.
};

} // namespace sparkbone::gpu
