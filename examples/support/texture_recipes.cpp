#include "texture_recipes.hpp"

#include <glm/gtc/color_space.hpp>

namespace example {
namespace {

using glm::smoothstep;
using glm::vec2;
using glm::vec3;
using glm::vec4;

constexpr float turn = 6.2831853f;

vec4 white(float alpha) { return {1, 1, 1, alpha}; }
float bell(float x, float width) { return std::exp(-x * x / (width * width)); }
/// 1 well under `edge`, and 0 from there on.
float within(float distance, float edge, float blur) { return 1 - smoothstep(edge - blur, edge, distance); }
/// The angle as a share of a turn, and the distance from the middle.
vec2 polar(vec2 p) { return {std::atan2(p.x, p.y) / turn, glm::length(p)}; }
/// The same point of the first of `count` wedges round the Y axis, mirrored to positive X.
vec2 folded(vec2 p, float count) {
    const float angle = std::abs(glm::fract(polar(p).x * count + 0.5f) - 0.5f) * turn / count;
    return vec2{std::sin(angle), std::cos(angle)} * glm::length(p);
}
float from_segment(vec2 p, vec2 a, vec2 b) {
    return glm::distance(p, glm::mix(a, b, glm::clamp(glm::dot(p - a, b - a) / glm::dot(b - a, b - a), 0.0f, 1.0f)));
}
/// From dull red at 0 to yellow at 1, about as soot glows.
vec3 ember_color(float heat) {
    heat = glm::clamp(heat, 0.0f, 1.0f);
    return vec3{1, 0.07f + 0.43f * heat * heat, 0.008f + 0.12f * std::pow(heat, 4.0f)} * (heat * heat);
}

// Light.

vec4 glow(vec2 p, float) {
    const float r = glm::length(p);
    return white(within(r, 1, 1) / (1 + 14 * r * r));
}
vec4 dot(vec2 p, float) { return white(within(glm::length(p), 0.95f, 0.6f)); }
vec4 spark(vec2 p, float) {
    const float body = smoothstep(-1.0f, 0.5f, p.y) * within(p.y, 1, 0.6f);
    return white(bell(p.x, 0.12f + 0.28f * body) * body * body);
}
vec4 star(vec2 p, float) {
    const vec2 ray = folded(p, 4);
    const float left = std::max(1 - glm::length(p), 0.0f);
    return white(bell(ray.x, 0.01f + 0.06f * left * left) * left * left + 0.7f * std::pow(left, 9.0f));
}
vec4 rays(vec2 p, float) {
    const vec2 at = polar(p);
    const float reach = 0.45f + 0.55f * smoothstep(0.35f, 0.75f, clouds({at.x, 0.3f}, 23));
    return white(std::pow(std::max(1 - at.y / reach, 0.0f), 2.0f));
}
vec4 ring(vec2 p, float) { return white(bell(glm::length(p) - 0.88f, 0.035f)); }
vec4 shockwave(vec2 p, float) {
    const vec2 at = polar(p);
    const float r = at.y + 0.08f * clouds(p * 0.5f, 7);
    const float streaks = smoothstep(0.2f, 0.8f, clouds({at.x, 0.07f * r}, 26));
    return white(within(r, 1, 0.07f) * std::exp((r - 0.95f) * (16 - 11 * streaks)) * (0.4f + 0.6f * streaks));
}

// Strips, which run along X.

vec4 streak(vec2 p, float) { return white(within(std::abs(p.y), 1, 1)); }
vec4 bolt(vec2 p, float) { return white(bell(p.y, 0.16f) + 0.1f * std::pow(1 - std::abs(p.y), 2.5f)); }

// Smoke and fire.

/// Round lumps, about one to a unit: their slope, and their height from about 0 in a crease to 1. The flipbooks ask for
/// so many that they are worked out once, on a tile.
vec3 lumps(vec2 p) {
    constexpr int side = 256;
    constexpr float period = 8;
    static const std::vector<vec3> tile = [] {
        std::vector<vec3> samples;
        for (int sample = 0; sample < side * side; ++sample) {
            const vec2 at = vec2{glm::ivec2{sample % side, sample / side}} * (period / side);
            vec3 sum{0};
            for (int i = 0; i < 9; ++i) {
                const vec2 cell = glm::floor(at) + vec2{glm::ivec2{i % 3 - 1, i / 3 - 1}};
                sparkbone::Random random = lattice(cell, period);
                const vec2 away = at - cell - vec2{random.uniform(0.15f, 0.85f), random.uniform(0.15f, 0.85f)};
                sum += vec3{away, 1} * bell(glm::length(away), 0.3f);
            }
            samples.emplace_back(vec2{sum} / sum.z, 1 + 0.16f * std::log(sum.z));
        }
        return samples;
    }();
    const vec2 at = p * (side / period);
    const glm::uvec2 corner{glm::ivec2{glm::floor(at)}};
    const vec2 share = glm::fract(at);
    const auto row = [&](unsigned y) {
        const vec3* start = &tile[y % side * side];
        return glm::mix(start[corner.x % side], start[(corner.x + 1) % side], share.x);
    };
    return glm::mix(row(corner.y), row(corner.y + 1), share.y);
}

/// A ball of cauliflower that rolls outward and frays.
struct Billow {
    float height; ///< About 0 in its creases.
    float light;  ///< From above.
    float cover;
    float depth; ///< 1 in its middle.

    Billow(vec2 p, float time) {
        const vec2 drift = vec2{lumps(p * 1.3f + 0.6f * time)} + 0.4f * vec2{lumps(p * 3.7f - time)};
        const float r = glm::length(p);
        const vec2 at = p * (1 - 0.3f * time + 0.3f * r * r) + vec2{drift.y, -drift.x} * (0.05f + 0.14f * time);
        const vec3 bumps = 0.55f * lumps(at * 2.1f + 9.0f) + 0.3f * lumps(at * 4.7f + 20.0f + time) +
                           0.15f * lumps(at * 10.5f + 40.0f - 2 * time);
        height = smoothstep(0.3f, 1.1f, bumps.z);
        light = glm::clamp(0.5f + 0.8f * bumps.y + 0.55f * p.y, 0.0f, 1.0f);
        depth = std::max(1 - r, 0.0f);
        const float body = depth + (height - 0.85f) * (0.35f + 0.3f * time);
        cover = smoothstep(0.05f, 0.35f + 0.75f * time, body) * within(r, 0.98f, 0.2f);
    }
};

vec4 smoke(vec2 p, float time) {
    const Billow billow{p, time};
    return {vec3{(0.2f + 0.8f * billow.light) * (0.7f + 0.3f * billow.height)}, billow.cover};
}
/// It cools to soot from its edge and its lumps inward.
vec4 fireball(vec2 p, float time) {
    const Billow billow{p, 0.6f * time};
    const float heat = 0.78f + 0.55f * billow.depth - (0.3f + 0.45f * time) * billow.height - 0.75f * time;
    return {ember_color(heat) + 0.004f * billow.light, billow.cover};
}
/// It loops.
vec4 flame(vec2 p, float time) {
    const float up = 0.5f + 0.5f * p.y;
    const vec2 rising{p.x * 0.3f, up * 0.55f - time};
    const float x = p.x + (clouds(rising + 0.37f, 3) - 0.5f) * (0.25f + 1.3f * up);
    const float width = 0.72f * std::sqrt(smoothstep(-0.02f, 0.3f, up)) * (1.02f - 0.75f * up);
    const float fuel = 1 - x * x / (width * width) - up * (2.1f * clouds(rising, 5) + 0.1f);
    const float edge = within(std::abs(p.x), 1, 0.2f) * within(up, 1, 0.15f) * smoothstep(0.0f, 0.2f, up);
    // A flame is a thin skin of burning gas, so it is brightest where that is seen edge on.
    const float folds = 0.45f + 0.55f * bell(fuel - 0.15f, 0.12f) + 0.5f * bell(fuel - 0.55f, 0.1f);
    return {ember_color(0.6f + 0.45f * fuel), smoothstep(0.0f, 0.14f, fuel) * folds * edge};
}
/// A jet of burning gas from the bottom edge, in four shapes.
vec4 muzzle(vec2 p, float time) {
    const float up = 0.5f + 0.5f * p.y;
    const float rough = clouds({0.13f * p.x / (up + 0.25f) + time, 0.22f * up + time}, 9);
    const float width = 0.08f + 2.1f * up * std::pow(1 - up, 0.9f);
    const float fuel = 1 - std::abs(p.x) / width - 1.5f * (rough - 0.35f) - 0.45f * up;
    return {ember_color(0.45f + 0.6f * fuel),
            smoothstep(0.0f, 0.55f, fuel) * within(up, 1, 0.2f) * within(std::abs(p.x), 1, 0.2f)};
}
vec4 scorch(vec2 p, float) {
    const vec2 at = polar(p);
    const float ragged = 0.45f * clouds({at.x, 0.05f * at.y}, 18) + 0.3f * clouds(p * 0.5f, 6);
    return white(within(at.y + ragged, 1.2f, 0.6f) * within(at.y, 1, 0.1f));
}

/// Opaque, for meshes.
vec4 stone(vec2 p, float) {
    return {vec3{0.25f + 0.6f * clouds(p * 0.5f, 3) + 0.4f * clouds(p * 0.5f, 24)} * 0.85f, 1};
}

// Water.

vec4 mist(vec2 p, float) {
    return white(within(glm::length(p), 1, 0.95f) * smoothstep(0.1f, 0.9f, clouds(p * 0.5f, 3)));
}
/// Strands that run up and down.
vec4 water(vec2 p, float time) {
    const float strands = clouds({0.3f * p.x + 0.02f * clouds(p * 0.5f, 4) + time, 0.045f * p.y + time}, 12);
    return white(smoothstep(0.35f, 0.8f, strands) * within(glm::length(p), 1, 0.75f));
}
vec4 foam(vec2 p, float) {
    const vec2 at = p + 0.35f * vec2{clouds(p * 0.5f, 4), clouds(p * 0.5f + 0.5f, 4)};
    const float lace = 1 - 0.6f * lumps(at * 4.0f + 9.0f).z - 0.4f * lumps(at * 9.0f + 30.0f).z;
    return white(smoothstep(0.15f, 0.55f, lace) * within(glm::length(p), 1, 0.7f));
}
vec4 snowflake(vec2 p, float) {
    const vec2 arm = folded(p, 6);
    const float distance = std::min({from_segment(arm, {0, 0}, {0, 0.88f}), from_segment(arm, {0, 0.3f}, {0.2f, 0.46f}),
                                     from_segment(arm, {0, 0.56f}, {0.17f, 0.72f})});
    return white(within(distance, 0.075f, 0.05f));
}

// Magic and pickups.

vec4 swirl(vec2 p, float) {
    const vec2 at = polar(p);
    const float arms = clouds({at.x + 0.33f * std::log(at.y + 0.03f), 0.16f * at.y}, 7);
    return white(std::pow(smoothstep(0.3f, 0.9f, arms), 2.0f) * smoothstep(0.05f, 0.9f, at.y) * within(at.y, 1, 0.15f));
}
/// A band of letters between circles, each of four strokes on a grid of three by three points.
vec4 runes(vec2 p, float) {
    constexpr float letters = 28;
    const vec2 at = polar(p);
    const vec2 in_letter{(glm::fract(at.x * letters) - 0.5f) * turn * at.y / letters, at.y - 0.83f};
    sparkbone::Random random = lattice({std::floor(at.x * letters), 5}, letters);
    const auto corner = [&] {
        return (glm::floor(vec2{random.uniform(0, 3), random.uniform(0, 3)}) - 1.0f) * vec2{0.04f, 0.06f};
    };
    float distance = std::min({std::abs(at.y - 0.96f), std::abs(at.y - 0.93f) + 0.005f, std::abs(at.y - 0.72f)});
    vec2 pen{0, -0.061f};
    for (int stroke = 0; stroke < 4; ++stroke) {
        const vec2 next = corner() + 1e-4f * static_cast<float>(stroke);
        distance = std::min(distance, from_segment(in_letter, std::exchange(pen, next), next));
    }
    return white((within(distance, 0.011f, 0.007f) + 0.08f * bell(distance, 0.03f)) * within(at.y, 1, 0.02f));
}
vec4 plus(vec2 p, float) {
    const float distance = from_segment(folded(p, 4), {0, 0}, {0, 0.5f});
    return white(within(distance, 0.19f, 0.06f) + 0.15f * within(distance, 0.48f, 0.4f));
}
/// Negative inside a star of five points that reach to 1.
float from_five_points(vec2 p) { return glm::dot(folded(p, 5) - vec2{0, 1}, vec2{0.89f, 0.456f}); }
vec4 badge(vec2 p, float) { return white(within(from_five_points(p * 1.08f), 0.02f, 0.05f)); }
/// Gold, and turning half way round.
vec4 coin(vec2 p, float time) {
    const float facing = std::cos(0.5f * turn * time);
    const float narrow = std::max(std::abs(facing), 0.02f);
    const float thick = 0.11f * std::sin(0.5f * turn * time);
    const vec2 face = vec2{(p.x - std::copysign(thick, facing)) / narrow, p.y} / 0.9f;
    const float r = glm::length(face);
    const float outline = glm::length(vec2{std::max(std::abs(p.x) - thick, 0.0f) / narrow, p.y}) / 0.9f;
    const float raised = std::max(within(from_five_points(face / 0.58f), 0.03f, 0.05f), smoothstep(0.76f, 0.79f, r));
    const float shine = bell(face.x + face.y + 0.5f - 3 * std::sin(turn * time), 0.3f);
    const vec3 gold = glm::mix(vec3{0.62f, 0.22f, 0.01f}, vec3{1, 0.6f, 0.06f}, raised) * (0.8f + 0.2f * p.y) +
                      vec3{0.3f, 0.28f, 0.15f} * shine;
    return {glm::mix(vec3{0.36f, 0.11f, 0.005f}, gold, within(r, 0.98f, 0.03f)), within(outline, 1.02f, 0.03f)};
}

constexpr TextureRecipe recipes[] = {
    {"glow", 128, 1, glow},     {"dot", 32, 1, dot},        {"spark", 64, 1, spark},          {"star", 128, 1, star},
    {"rays", 256, 1, rays},     {"ring", 256, 1, ring},     {"shockwave", 384, 1, shockwave}, {"streak", 32, 1, streak},
    {"bolt", 64, 1, bolt},      {"smoke", 128, 4, smoke},   {"fireball", 160, 4, fireball},   {"flame", 112, 6, flame},
    {"muzzle", 128, 2, muzzle}, {"scorch", 128, 1, scorch}, {"stone", 192, 1, stone},         {"mist", 128, 1, mist},
    {"water", 128, 2, water},   {"foam", 192, 1, foam},     {"snowflake", 64, 1, snowflake},  {"swirl", 384, 1, swirl},
    {"runes", 512, 1, runes},   {"plus", 64, 1, plus},      {"badge", 96, 1, badge},          {"coin", 160, 4, coin}};

} // namespace

std::vector<std::uint8_t> TextureRecipe::pixels() const {
    const auto cells = static_cast<float>(grid);
    const auto texel = [&](vec2 sheet) {
        const vec2 cell = glm::floor(sheet * cells);
        const vec4 linear =
            color((sheet * cells - cell - 0.5f) * vec2{2, -2}, (cell.x + cell.y * cells) / (cells * cells));
        // A bright material would show the steps of a faint alpha as rings, so the colour takes the remainder.
        const float alpha = linear.a > 1e-4f ? std::ceil(linear.a * 255) / 255 : 0;
        const vec3 rgb = vec3{linear} * (alpha > 0 ? linear.a / alpha : 1);
        return vec4{glm::convertLinearToSRGB(rgb), alpha};
    };
    return paint_pixels(side(), texel);
}

std::span<const TextureRecipe> texture_recipes() { return recipes; }

const TextureRecipe* find_texture_recipe(std::string_view name) {
    for (const TextureRecipe& recipe : recipes)
        if (name == recipe.name) return &recipe;
    return nullptr;
}

} // namespace example
