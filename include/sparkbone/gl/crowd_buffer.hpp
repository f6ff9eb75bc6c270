#pragma once

#include <sparkbone/animation/paced_palette.hpp>
#include <sparkbone/gl/detail/data_texture.hpp>
#include <sparkbone/particles/render_data.hpp>

#include <vector>

namespace sparkbone::gl {

/// One character of a `CrowdBuffer`, as it is drawn in this frame.
struct CrowdInstance {
    std::size_t character = 0; ///< Whose palettes it shows.
    float share = 1;           ///< From its `PacedPalette`.
    glm::mat4 world{1};        ///< Applied after the palette.
    glm::vec4 color{1};        ///< Multiplies the mesh's.
};

/// The paced palettes of many characters. They stay on the GPU, whose vertex shader mixes and places them, so a frame
/// uploads only the few that have changed.
class CrowdBuffer {
public:
    /// For `count` characters with `palette_size` matrices each.
    static Result<CrowdBuffer> create(std::size_t count, std::size_t palette_size) {
        const std::size_t most_texels = detail::DataTexture::most_texels();
        const std::size_t most =
            palette_size < most_texels ? minimum<std::size_t>(most_texels / texels_each(palette_size), 1U << 24U) : 0;
        if (count > most)
            return detail::error("crowd buffer: this GPU holds at most ", most, " characters of ", palette_size,
                                 " matrices in one, not ", count);
        return CrowdBuffer{count, palette_size};
    }

    /// Call it whenever the palette's `update` has returned true.
    void set_palettes(std::size_t character, const PacedPalette& palette) {
        const bool fits = character < count_ && palette.size() == palette_size_;
        SPARKBONE_ASSERT(fits, "CrowdBuffer: no such character, or its palette is of another size");
        if (!fits) return;
        const std::size_t first = count_ * sizeof(Header) + 2 * character * palette.to().size_bytes();
        if (palette.share() < 1) write(first, palette.from());
        write(first + palette.to().size_bytes(), palette.to());
    }

    /// Says which characters to draw, and where: at most as many as it was made for.
    void set_instances(std::span<const CrowdInstance> instances) {
        headers_.clear();
        for (const CrowdInstance& it : instances) {
            const bool fits = it.character < count_ && headers_.size() < count_;
            SPARKBONE_ASSERT(fits, "CrowdBuffer: no such character, or more instances than characters");
            if (fits)
                headers_.push_back(
                    {MeshInstance::from(it.world, it.color), {static_cast<float>(it.character), it.share, 0.0f, 0.0f}});
        }
        write(0, std::span<const Header>{headers_});
    }

private:
    friend class MeshRenderer;

    /// The buffer starts with one of these for each instance. The two palettes of each character follow.
    struct Header {
        MeshInstance place;
        PackedVec<4> character_and_share;
    };
    static constexpr std::size_t header_texels = sizeof(Header) / sizeof(PackedVec<4>);

    static std::size_t texels_each(std::size_t palette_size) { return header_texels + 8 * palette_size; }

    CrowdBuffer(std::size_t count, std::size_t palette_size) : count_(count), palette_size_(palette_size) {
        const detail::StateGuard guard;
        headers_.reserve(count);
        buffer_.assign<float>(1, std::vector<float>(4 * count * texels_each(palette_size)), GL_DYNAMIC_DRAW);
    }

    template <detail::PlainData T> void write(std::size_t first_byte, std::span<const T> items) const {
        SPARKBONE_ASSERT(buffer_.exists(), "CrowdBuffer: it has been moved from");
        buffer_.write(first_byte, items);
    }

    std::size_t count_;
    std::size_t palette_size_;
    std::vector<Header> headers_;
    detail::DataTexture buffer_;
};

} // namespace sparkbone::gl
