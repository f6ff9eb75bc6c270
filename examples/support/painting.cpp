#include "painting.hpp"

namespace example {

sparkbone::Random lattice(glm::vec2 point, float period) {
    const glm::uvec2 cell{glm::mod(point, period) + 0.5f};
    return sparkbone::Random{cell.x, cell.y};
}

float clouds(glm::vec2 uv, float period) {
    float sum = 0;
    for (float octave : {1.0f, 2.0f, 4.0f, 8.0f}) {
        const glm::vec2 cell = glm::floor(uv * period * octave);
        const glm::vec2 t = glm::smoothstep(0.0f, 1.0f, uv * period * octave - cell);
        const auto corner = [&](float x, float y) {
            return lattice(cell + glm::vec2{x, y}, period * octave).uniform();
        };
        sum += glm::mix(glm::mix(corner(0, 0), corner(1, 0), t.x), glm::mix(corner(0, 1), corner(1, 1), t.x), t.y) /
               octave;
    }
    return sum / 1.875f;
}

std::vector<std::uint8_t> paint_pixels(std::size_t size, const std::function<glm::vec4(glm::vec2)>& color) {
    std::vector<std::uint8_t> pixels;
    for (std::size_t y = 0; y < size; ++y) {
        for (std::size_t x = 0; x < size; ++x) {
            const glm::vec4 value =
                glm::round(glm::clamp(color((glm::vec2{x, y} + 0.5f) / static_cast<float>(size)), 0.0f, 1.0f) * 255.0f);
            for (int channel = 0; channel < 4; ++channel) pixels.push_back(static_cast<std::uint8_t>(value[channel]));
        }
    }
    return pixels;
}

float from_center(glm::vec2 uv) { return glm::length(uv * 2.0f - 1.0f); }

} // namespace example
