#include "textures.hpp"

namespace example {

sb::gl::Texture paint(std::size_t size, bool tiles, const std::function<glm::vec4(glm::vec2)>& color,
                      sb::gl::Encoding encoding) {
    const std::vector<std::uint8_t> pixels = paint_pixels(size, color);
    return sb::gl::Texture{{size, size, pixels, tiles, size > 8, encoding}};
}

sb::gl::Texture rock_texture() {
    return paint(256, true, [](glm::vec2 uv) {
        // Stones are the cells round scattered points, and cracks lie where two points are equally near.
        constexpr float stones = 5;
        const glm::vec2 at = uv * stones + 0.3f * glm::vec2{clouds(uv, 8), clouds(uv + 0.5f, 8)};
        float nearest = 9;
        float second = 9;
        float shade = 0;
        for (int i = 0; i < 9; ++i) {
            const glm::vec2 cell = glm::floor(at) + glm::vec2{glm::ivec2{i % 3 - 1, i / 3 - 1}};
            sb::Random random = lattice(cell, stones);
            const float distance = glm::distance(at, cell + glm::vec2{random.uniform(), random.uniform()});
            second = std::min(second, std::max(distance, nearest));
            if (distance < nearest) shade = random.uniform(0.85f, 1.0f);
            nearest = std::min(nearest, distance);
        }
        const float crack = glm::mix(0.62f, 1.0f, glm::smoothstep(0.0f, 0.09f, second - nearest));
        return glm::vec4{glm::vec3{0.68f, 0.63f, 0.57f} * shade * crack * (0.75f + 0.45f * clouds(uv, 16)), 1};
    });
}

sb::gl::Texture dot_texture(std::size_t size) {
    return paint(size, false, [](glm::vec2 uv) {
        return glm::vec4{1, 1, 1, std::pow(1 - glm::smoothstep(0.0f, 1.0f, from_center(uv)), 1.5f)};
    });
}

sb::gl::Texture ring_texture() {
    return paint(64, false, [](glm::vec2 uv) {
        return glm::vec4{1, 1, 1, 1 - glm::smoothstep(0.0f, 0.14f, std::abs(from_center(uv) - 0.82f))};
    });
}

sb::gl::Texture puff_texture() {
    return paint(256, false, [](glm::vec2 sheet) {
        const glm::vec2 uv = glm::fract(sheet * 4.0f);
        const float age = (std::floor(sheet.x * 4) + 4 * std::floor(sheet.y * 4)) / 16;
        const float lumps = clouds(uv + glm::vec2{0, 0.25f * age}, 4);
        const float edge = 1 - glm::smoothstep(0.25f, 1.0f, from_center(uv));
        return glm::vec4{glm::vec3{0.7f + 0.45f * lumps},
                         glm::smoothstep(0.0f, 0.8f, edge * (lumps * 1.7f - 0.35f * age) - 0.1f)};
    });
}

sb::gl::Texture streak_texture() {
    return paint(32, false, [](glm::vec2 uv) {
        return glm::vec4{1, 1, 1, 1 - glm::smoothstep(0.0f, 0.5f, std::abs(uv.y - 0.5f))};
    });
}

} // namespace example
