#include "../support.hpp"

#include <sparkbone/core/strided.hpp>

#include <sparkbone/core/aabb.hpp>
#include <sparkbone/core/memory.hpp>

using namespace test;

TEST_CASE("lane maths agrees with the standard library in every lane") {
    sb::Random random{1};
    for (int round = 0; round < 500; ++round) {
        float a[sb::lane_count];
        float b[sb::lane_count];
        for (std::size_t i = 0; i < sb::lane_count; ++i) {
            a[i] = random.uniform(-50, 50);
            b[i] = i == 1 ? a[i] : random.uniform(0.1f, 50);
        }
        const sb::Floats x = sb::Floats::load(a);
        const sb::Floats y = sb::Floats::load(b);
        for (std::size_t i = 0; i < sb::lane_count; ++i) {
            REQUIRE((x + y)[i] == a[i] + b[i]);
            REQUIRE((x - y)[i] == a[i] - b[i]);
            REQUIRE((x * y)[i] == a[i] * b[i]);
            REQUIRE((x / y)[i] == a[i] / b[i]);
            REQUIRE((-x)[i] == -a[i]);
            REQUIRE(sb::sqrt(sb::abs(x))[i] == std::sqrt(std::abs(a[i])));
            REQUIRE(sb::floor(x)[i] == std::floor(a[i]));
            REQUIRE(sb::clamp(x, -3.0f, 7.0f)[i] == std::clamp(a[i], -3.0f, 7.0f));
            REQUIRE(sb::select(x < y && !(x > 10.0f), x, y)[i] == (a[i] < b[i] && a[i] <= 10 ? a[i] : b[i]));
            REQUIRE((x >= y || x != x)[i] == (a[i] >= b[i]));
            REQUIRE(gap(sb::sin(x)[i], std::sin(a[i])) < 1e-6f + 1e-7f * std::abs(a[i]));
            REQUIRE(gap(sb::cos(x)[i], std::cos(a[i])) < 1e-6f + 1e-7f * std::abs(a[i]));
            REQUIRE(gap(sb::exp(x)[i] / std::exp(a[i]), 1) < 1e-5f);
        }
    }
    CHECK(sb::floor(sb::Floats{1e20f})[0] == 1e20f);
    CHECK(sb::exp(sb::Floats{0.0f})[0] == 1);
    CHECK(sb::all(sb::Mask{true}));
    CHECK_FALSE(sb::any(sb::Mask{false}));
}

TEST_CASE("vectors of lanes mix with plain vectors and floats") {
    const glm::vec3 a{1, -2, 3};
    const glm::vec3 b{0.5f, 4, -1};
    const sb::Vec3<sb::Floats> lanes{a};
    const auto last = [](const sb::Vec3<sb::Floats>& v) {
        return glm::vec3{v.x[sb::lane_count - 1], v.y[sb::lane_count - 1], v.z[sb::lane_count - 1]};
    };
    CHECK(last(2.0f * lanes + b - b * sb::Floats{3.0f} + lanes / 2.0f) == 2.5f * a - 2.0f * b);
    CHECK(last(sb::cross(lanes, b)) == glm::cross(a, b));
    CHECK(last(sb::mix(lanes, b, sb::Floats{0.25f})) == glm::mix(a, b, 0.25f));
    CHECK(sb::dot(b, lanes)[0] == glm::dot(a, b));
    CHECK(sb::length(lanes)[0] == glm::length(a));
    CHECK(gap(last(sb::normalize(lanes)), glm::normalize(a)) < 1e-6f);
    CHECK(last(sb::normalize(lanes * 0.0f)) == glm::vec3{0});
    CHECK(last(sb::normalize_or(lanes * 0.0f, b)) == b);
}

TEST_CASE("random lanes equal the scalar generator") {
    std::uint32_t streams[sb::lane_count];
    for (std::uint32_t i = 0; i < sb::lane_count; ++i) streams[i] = 0xfffffffcU + i;
    sb::BasicRandom<sb::Floats> lanes{42, sb::Uints::load(streams)};
    const sb::Uints first = lanes.bits();
    const sb::Floats second = lanes.uniform();
    for (std::size_t i = 0; i < sb::lane_count; ++i) {
        sb::Random single{42, streams[i]};
        CHECK(first[i] == single.bits());
        CHECK(second[i] == single.uniform());
    }
}

TEST_CASE("neighbouring seeds, streams and draws are unrelated and uniform") {
    constexpr std::uint32_t count = 20000;
    double products[4] = {};
    int buckets[10] = {};
    for (std::uint32_t i = 0; i < count; ++i) {
        sb::Random random{5, i};
        const double value = random.uniform() - 0.5;
        const float others[] = {sb::Random{6, i}.uniform(), sb::Random{5, i + 1}.uniform(),
                                sb::Random{6, i ^ 3U}.uniform(), random.uniform()};
        for (std::size_t k = 0; k < 4; ++k) products[k] += value * (others[k] - 0.5);
        ++buckets[static_cast<int>((value + 0.5) * 10)];
    }
    for (const double product : products) CHECK(std::abs(product * 12 / count) < 4 / std::sqrt(count));
    for (const int bucket : buckets) CHECK(std::abs(bucket - 2000) < 170);
}

TEST_CASE("a transform survives the trip through a matrix, mirrored or flattened") {
    sb::Random random{2};
    for (const glm::vec3 scale : {glm::vec3{1, 2, 3},
                                  {-1, 2, 3},
                                  {1, -2, 3},
                                  {-1, -1, -1},
                                  {0, 1, 2},
                                  {1, 0, 2},
                                  {1, 2, 0},
                                  {0, 0, 2},
                                  {0, 0, 0}}) {
        const glm::mat4 matrix = sb::Transform{random.direction(), random_turn(random), scale}.matrix();
        CHECK(gap(sb::Transform::from_matrix(matrix).matrix(), matrix) < 1e-5f);
    }
    const sb::Transform a{random.direction(), random_turn(random), glm::vec3{2}};
    const sb::Transform b{random.direction(), random_turn(random), {1, 2, 3}};
    CHECK(gap((a * b).matrix(), a.matrix() * b.matrix()) < 1e-5f);
    CHECK(gap(inverse(a).matrix(), glm::inverse(a.matrix())) < 1e-5f);
}

TEST_CASE("rotation_between copes with opposite, nearly opposite and zero directions") {
    for (const glm::vec3 to : {y_axis, x_axis, -x_axis, glm::normalize(glm::vec3{-1, 1e-4f, 1e-5f})})
        CHECK(gap(sb::rotation_between(x_axis, to * 3.0f) * x_axis, to) < 1e-6f);
    CHECK(sb::rotation_between(glm::vec3{0}, y_axis) * x_axis == x_axis);
}

TEST_CASE("a transformed box is the box round its corners") {
    const sb::Aabb box =
        sb::Aabb{{-1, -2, -3}, {1, 2, 3}}.transformed(sb::Transform{x_axis, glm::angleAxis(pi / 2, z_axis)}.matrix());
    CHECK(gap(box.low, {-1, -1, -3}) < 1e-5f);
    CHECK(gap(box.high, {3, 1, 3}) < 1e-5f);
    CHECK(sb::Aabb{}.transformed(glm::mat4{1}).empty());
}

TEST_CASE("a point on the circle is within 1e-6 of the true one") {
    for (int i = 0; i <= 1000; ++i) {
        const double angle = (i / 1000.0 - 0.5) * 2 * glm::pi<double>();
        const glm::vec2 found = sb::detail::round_circle(static_cast<float>(i) / 1000);
        REQUIRE(std::abs(std::hypot(found.x, found.y) - 1) < 5e-7);
        REQUIRE(std::hypot(found.x - std::cos(angle), found.y - std::sin(angle)) < 1e-6);
    }
}

TEST_CASE("a strided view deduces its type from a member, and refuses to write to a temporary") {
    struct Vertex {
        float u;
        glm::vec3 normal;
    };
    std::vector<Vertex> vertices(3);
    const sb::Strided normals{vertices, &Vertex::normal};
    const sb::Strided<const glm::vec3> readable = normals;
    CHECK(readable.size() == 3);
    CHECK(readable.address(2) == &vertices[2].normal);
    static_assert(std::constructible_from<sb::Strided<glm::vec3>, std::span<glm::vec3, 4>>);
    static_assert(!std::constructible_from<sb::Strided<glm::vec3>, std::vector<glm::vec3>>);
    static_assert(!std::constructible_from<sb::Strided<glm::vec3>, const std::vector<glm::vec3>&>);
}

TEST_CASE("masks mix with plain truth values on either side") {
    const sb::Mask first = sb::detail::mask_from_bits(1);
    CHECK((first && true).bits() == 1);
    CHECK((false && first).bits() == 0);
    CHECK((first || false).bits() == 1);
    CHECK(sb::all(true || first));
}
