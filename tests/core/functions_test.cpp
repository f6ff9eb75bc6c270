#include "../support.hpp"

#include <sparkbone/core/gather.hpp>
#include <sparkbone/core/noise.hpp>

#include <array>

using namespace test;

namespace {

// The largest gap, over its allowance, between a function on lanes and the same one in doubles.
template <class Lanes, class Exact, class Allowed>
double share_of_allowance(float low, float high, Lanes on_lanes, Exact exact, Allowed allowed) {
    sb::BasicRandom<sb::Floats> random{3, sb::Uints::load(std::array<std::uint32_t, 8>{0, 1, 2, 3, 4, 5, 6, 7}.data())};
    double worst = 0;
    for (int i = 0; i < 2000; ++i) {
        const sb::Floats a = random.uniform(low, high);
        const sb::Floats b = random.uniform(-4.0f, 4.0f);
        const sb::Floats found = on_lanes(a, b);
        for (std::size_t lane = 0; lane < sb::lane_count; ++lane) {
            const double wanted = exact(double{a[lane]}, double{b[lane]});
            worst =
                worse(static_cast<float>(worst), static_cast<float>(std::abs(found[lane] - wanted) / allowed(wanted)));
        }
    }
    return worst;
}

glm::vec3 first_lane(const sb::Vec3<sb::Floats>& v) { return {v.x[0], v.y[0], v.z[0]}; }

} // namespace

TEST_CASE("functions on lanes are as accurate as they say") {
    using sb::Floats;
    const auto absolute = [](double) { return 1e-6; };
    const auto relative = [](double share) { return [=](double wanted) { return share * std::abs(wanted) + 1e-30; }; };
    CHECK(share_of_allowance(
              -1, 1, [](Floats a, Floats) { return sb::acos(a); }, [](double a, double) { return std::acos(a); },
              absolute) <= 1);
    CHECK(share_of_allowance(
              -4, 4, [](Floats a, Floats b) { return sb::atan2(a, b); },
              [](double a, double b) { return std::atan2(a, b); }, absolute) <= 1);
    CHECK(share_of_allowance(
              -1.2f, 1.2f, [](Floats a, Floats) { return sb::tan(a); }, [](double a, double) { return std::tan(a); },
              [](double) { return 1e-5; }) <= 1);
    for (const float most : {1e-8f, 2.0f, 1e9f}) {
        CHECK(share_of_allowance(
                  most / 1000, most, [](Floats a, Floats) { return sb::log(a); },
                  [](double a, double) { return std::log(a); }, relative(1e-6)) <= 1);
        CHECK(share_of_allowance(
                  most / 4, most, [](Floats a, Floats b) { return sb::pow(a, b); },
                  [](double a, double b) { return std::pow(a, b); }, relative(2e-5)) <= 1);
    }
}

TEST_CASE("floats and lanes agree at the edges of each function") {
    const auto same = [](float lanes, float plain) {
        return std::isfinite(plain) ? gap(lanes, plain) <= 2e-5f * std::max(std::abs(plain), 0.1f)
                                    : lanes == plain || (std::isnan(lanes) && std::isnan(plain));
    };
    for (const float a : {-3.0f, -2.5f, -1.0f, -0.5f, -0.0f, 0.0f, 0.49999997f, 0.5f, 1.0f, 1.5f, 2.0f}) {
        CAPTURE(a);
        const sb::Floats lanes = a;
        // MinGW's own round takes 0.49999997 to 1.
        CHECK(sb::round(lanes)[0] == std::copysign(std::floor(std::abs(double{a}) + 0.5), a));
        CHECK(sb::sign(lanes)[0] == sb::sign(a));
        CHECK(sb::step(0.5f, lanes)[0] == sb::step(0.5f, a));
        CHECK(same(sb::smoothstep(-1.0f, 1.2f, lanes)[0], sb::smoothstep(-1.0f, 1.2f, a)));
        CHECK(same(sb::log(lanes)[0], sb::log(a)));
        CHECK(same(sb::acos(lanes)[0], sb::acos(a)));
        for (const float b : {-2.0f, -0.0f, 0.0f, 0.5f, 1.0f, 3.0f}) {
            CAPTURE(b);
            CHECK(same(sb::atan2(lanes, b)[0], sb::atan2(a, b)));
            CHECK(same(sb::pow(lanes, b)[0], sb::pow(a, b)));
        }
    }
    CHECK(sb::round(sb::Floats{3e9f})[0] == 3e9f);
    CHECK(std::isnan(sb::pow(sb::Floats{not_a_number}, 2.0f)[0]));
}

TEST_CASE("vectors of lanes are limited and transformed like plain ones") {
    sb::Random random{6};
    for (int i = 0; i < 50; ++i) {
        const glm::vec3 v = random.direction() * 3.0f;
        const glm::vec3 limit = random.direction();
        const sb::Vec3<sb::Floats> lanes{v};
        CHECK(first_lane(sb::minimum(lanes, limit)) == glm::min(v, limit));
        CHECK(first_lane(sb::maximum(lanes, 0.5f)) == glm::max(v, 0.5f));
        CHECK(sb::minimum(v, limit) == glm::min(v, limit));
        CHECK(first_lane(sb::clamp(lanes, -1.0f, 1.0f)) == glm::clamp(v, -1.0f, 1.0f));
        CHECK(first_lane(sb::clamp(lanes, limit, limit + 1.0f)) == glm::clamp(v, limit, limit + 1.0f));
        CHECK(first_lane(sb::floor(lanes)) == glm::floor(v));

        const sb::Transform place{random.direction(), random_turn(random), {2, -1, 0.5f}};
        const glm::mat4 matrix = place.matrix();
        const glm::vec3 placed{matrix * glm::vec4{v, 1}};
        CHECK(gap(first_lane(place.point(lanes)), placed) < 1e-5f);
        CHECK(gap(first_lane(sb::Vec3<sb::Floats>{matrix * sb::Vec4<sb::Floats>{lanes, 1.0f}}), placed) < 1e-5f);
        CHECK(gap(first_lane(glm::mat3{matrix} * lanes), glm::mat3{matrix} * v) < 1e-5f);
        CHECK(gap(first_lane(place.rotation * lanes), glm::mat3_cast(place.rotation) * v) < 1e-5f);
        CHECK(gap(sb::rotate(sb::to_xyzw(place.rotation), v), glm::mat3_cast(place.rotation) * v) < 1e-5f);
    }
}

TEST_CASE("noise is smooth, centred, seeded, and the same on floats and lanes") {
    sb::Random random{2};
    double sum = 0;
    double squares = 0;
    double with_other_seed = 0;
    constexpr int count = 20'000;
    for (int i = 0; i < count; ++i) {
        const glm::vec3 at = random.direction() * random.uniform(0, 60);
        const float value = sb::noise(at, 7);
        REQUIRE(std::abs(value) <= 1);
        REQUIRE(gap(sb::noise(sb::Vec3<sb::Floats>{at}, 7)[0], value) < 1e-5f);
        // Across the face of a cell too.
        const glm::vec3 face{std::round(at.x), at.y, at.z};
        REQUIRE(gap(sb::noise(face - x_axis * 1e-3f, 7), sb::noise(face + x_axis * 1e-3f, 7)) < 5e-3f);
        sum += value;
        squares += value * value;
        with_other_seed += value * sb::noise(at, 8);
    }
    CHECK(std::abs(sum / count) < 0.01);
    CHECK(std::sqrt(squares / count) > 0.15);
    CHECK(std::abs(with_other_seed / squares) < 0.05);
    CHECK(std::abs(sb::noise(glm::vec3{1e30f, -infinite, not_a_number})) <= 1);
}

TEST_CASE("gather gives each lane its entry, and stays inside its table") {
    const std::vector<float> heights{10, 11, 12};
    const glm::vec3 field[] = {x_axis, y_axis, z_axis};
    const std::uint32_t indices[8] = {2, 0, ~0U, 1, 1, 3, 0, 2};
    for (std::size_t lane = 0; lane < sb::lane_count; ++lane) {
        const std::size_t entry = std::min(indices[lane], 2U);
        CHECK(sb::gather(heights, sb::Uints::load(indices))[lane] == heights[entry]);
        CHECK(sb::gather(field, sb::Uints::load(indices)).y[lane] == field[entry].y);
        CHECK(sb::gather(field, indices[lane]) == field[entry]);
    }
    CHECK(sb::gather(std::span<const float>{}, sb::Uints{5U})[0] == 0);
}

TEST_CASE("rotation_between turns one direction onto another, however near or opposite they are") {
    sb::Random random{9};
    for (int i = 0; i < 2000; ++i) {
        const glm::vec3 from = random.direction();
        const glm::vec3 to =
            from * (i % 2 == 0 ? -3.0f : 0.01f) + random.direction() * std::pow(10.0f, random.uniform(-9, 0));
        const glm::quat turn = sb::rotation_between(from, to);
        REQUIRE(gap(glm::length(turn), 1) < 1e-6f);
        REQUIRE(gap(turn * from, glm::normalize(to)) < 3e-6f);
    }
}
