#include "fixtures.hpp"

#include <sparkbone/gl/effect_glsl.hpp>
#include <sparkbone/gl/glsl.hpp>

#include <fountain.hpp>

#include <filesystem>
#include <fstream>
#include <map>

using namespace test;

namespace {

template <class System>
std::vector<sb::SpriteInstance> sprites_on(System& system, const sb::gpu::SpriteOptions& options) {
    REQUIRE(system.write_sprites(options));
    std::vector<sb::SpriteInstance> sprites(system.read_back().size());
    glBindBuffer(GL_ARRAY_BUFFER, system.buffer(sb::gpu::Buffer::sprites));
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(std::span{sprites}.size_bytes()), sprites.data());
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    return sprites;
}

std::vector<GLint64> compute_state() {
    std::vector<GLint64> state;
    for (const GLint value : gl_state()) state.push_back(value);
    for (const GLenum what : std::initializer_list<GLenum>{
             GL_SHADER_STORAGE_BUFFER_BINDING, GL_UNIFORM_BUFFER_BINDING, GL_COPY_READ_BUFFER_BINDING,
             GL_COPY_WRITE_BUFFER_BINDING, GL_DISPATCH_INDIRECT_BUFFER_BINDING, GL_DRAW_INDIRECT_BUFFER_BINDING})
        glGetInteger64v(what, &state.emplace_back());
    for (GLuint i = 0; i < 8; ++i)
        for (const GLenum what : std::initializer_list<GLenum>{
                 GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START, GL_SHADER_STORAGE_BUFFER_SIZE,
                 GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE})
            glGetInteger64i_v(what, i, &state.emplace_back());
    return state;
}

} // namespace

TEST_CASE("the GPU sorts sprites as DepthSorter does, with equal depths by birth") {
    for (const auto& [capacity, flat] : {std::pair{30000U, false}, std::pair{9000U, true}, std::pair{1U, false}}) {
        const auto init = sb::vectorized([flat = flat](auto& p, auto& birth) {
            // Whole numbers, so that many depths are equal, and exactly so on both sides.
            p.position = sb::floor(birth.random.direction() * 3000.0f) * glm::vec3{1, 1, flat ? 0 : 1};
            p.lifetime = birth.random.uniform(0.05f, 0.5f);
            p.color.w = 0.5f;
        });
        Twins twins{{.capacity = capacity, .life_span = 0.3f, .space = sb::Space::local}, init, sb::Spin{{1, 2}}};
        twins.both([](auto& system) { system.move_to({x_axis, sb::Transform{}.rotation, {2, 2, -2}}); });
        run(twins, 0.62f);
        sb::DepthSorter sorter;
        std::vector<sb::SpriteInstance> expected(twins.cpu.size());
        sb::write_sprites(twins.cpu, expected, {sorter.sort(twins.cpu, z_axis), {true, 0.25f}});
        const auto found = sprites_on(twins.gpu, {z_axis, {true, 0.25f}});
        REQUIRE(found.size() == expected.size());
        CHECK(found.size() * 2 >= capacity);
        std::size_t wrong = 0;
        for (std::size_t i = 0; i < found.size(); ++i)
            wrong += found[i].id != expected[i].id || found[i].color != expected[i].color ||
                             found[i].size != expected[i].size ||
                             gap(glm::vec3{found[i].position}, glm::vec3{expected[i].position}) > 2 ||
                             gap(found[i].rotation, expected[i].rotation) > 1e-4f
                         ? 1U
                         : 0U;
        CHECK(wrong == 0);
    }
}

TEST_CASE("the sprite renderer draws a GPU system as it draws the CPU's") {
    Twins twins{{.capacity = 300},
                sb::chain(spray, sb::StartValues{.color = {1, 0, 0, 0.5f}, .color_range = {-1, 1, 1, 0}}),
                falling};
    const auto renderer = made(sb::gl::SpriteRenderer::create());
    CHECK(differences(render([&] { renderer.draw(twins.gpu, camera()); })) == 0);
    run(twins, 1);
    const sb::SpriteStyle style{sb::Facing::velocity, 0.05f};
    const glm::vec3 forward = sb::Viewpoint::from_view(camera().view).forward;
    sb::DepthSorter sorter;
    std::vector<sb::SpriteInstance> sprites(twins.cpu.size());
    sb::write_sprites(twins.cpu, sprites, {sorter.sort(twins.cpu, forward)});
    const Picture expected = render([&] { renderer.draw(sprites, camera(), {}, style); });
    REQUIRE(twins.gpu.write_sprites({forward}));
    CHECK(differences(expected) > 10000);
    CHECK(differences(render([&] { renderer.draw(twins.gpu, camera(), {}, style); }), expected) < 30);

    static_cast<void>(twins.gpu.read_back());
    const sb::Aabb exact = sb::sprite_bounds(twins.cpu, style);
    const sb::Aabb box = twins.gpu.bounds(style);
    CHECK((box.contains(exact.low + 1e-4f) && box.contains(exact.high - 1e-4f)));
    CHECK(gap(box.size(), exact.size()) < 1);
}

TEST_CASE("the same steps give the same particles in the same order") {
    const auto play = [] {
        auto system = on_gpu({.capacity = 20000}, spray, falling);
        REQUIRE(system.prewarm(2));
        return system.read_back();
    };
    CHECK(system_gap(play(), play()) == 0);
}

TEST_CASE("a GPU system restores the GL state, and takes under 2.5 times the CPU's memory") {
    app();
    GLuint own = 0;
    glGenBuffers(1, &own);
    glBindBuffer(GL_COPY_READ_BUFFER, own);
    glBufferData(GL_COPY_READ_BUFFER, 4096, nullptr, GL_STATIC_DRAW);
    for (const GLenum target : std::initializer_list<GLenum>{GL_SHADER_STORAGE_BUFFER, GL_UNIFORM_BUFFER}) {
        glBindBufferRange(target, 0, own, 256, 512);
        glBindBufferRange(target, 2, own, 1024, 64);
        glBindBufferBase(target, 3, own);
    }
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, own);
    const std::vector<GLint64> before = compute_state();
    {
        auto system = on_gpu({.capacity = 50000}, spray, falling);
        REQUIRE(system.update(0.2f));
        REQUIRE(system.write_sprites({z_axis}));
        made(sb::gl::SpriteRenderer::create()).draw(system, {glm::mat4{1}, glm::mat4{0}});
        CHECK(system.read_back().size() == 10000);
        CHECK(compute_state() == before);
        CHECK(system.gpu_bytes() < 50000 * sizeof(sb::Particle) * 5 / 2);
    }
    glDeleteBuffers(1, &own);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("while the GPU is behind, no frame reads from it, and no event is lost") {
    auto system =
        on_gpu({.capacity = 100, .life_span = 0.3f, .rate = 0, .max_events = 100}, sb::FromPoint{}, sb::Move{});
    REQUIRE(system.burst(100));
    {
        const Replaced never{glad_glClientWaitSync, [](GLsync, GLbitfield, GLuint64 timeout) -> GLenum {
                                 CHECK(timeout == 0);
                                 return GL_TIMEOUT_EXPIRED;
                             }};
        const Replaced reading{glad_glMapBufferRange, nullptr};
        for (int step = 0; step < 30; ++step) {
            REQUIRE(system.update(frame));
            REQUIRE(system.write_sprites());
        }
        CHECK(system.stats().born == 0);
    }
    CHECK(system.read_back().empty());
    CHECK(system.events().size() == 100);
}

TEST_CASE("what the GPU cannot run is refused with the cause") {
    app();
    const auto make = [](std::size_t capacity) {
        return sb::gl::make_particle_system({.capacity = capacity}, spray, falling);
    };
    CHECK_REFUSED("but the device's limit is", make(200'000'000));
    CHECK_REFUSED("is over the limit of", make(~std::size_t{0}));
    CHECK_REFUSED("never ends there", sb::gl::make_particle_system({}, spray, sb::vectorized([](auto& p, auto&) {
                                                                       while (sb::any(p.size < 5.0f)) p.size += 1.0f;
                                                                   })));
    {
        const Replaced old{glad_glGetIntegerv, [](GLenum, GLint* value) { *value = 3; }};
        CHECK_REFUSED("but this context is 3.3", make(10));
    }
    {
        static const auto real = glad_glShaderSource;
        const Replaced broken{glad_glShaderSource, [](GLuint shader, GLsizei, const GLchar* const*, const GLint*) {
                                  const char* const text = "#version 430\nnonsense";
                                  real(shader, 1, &text, nullptr);
                              }};
        CHECK_REFUSED("the compute shader does not compile: 0:2", make(10));
    }
    auto system = made(make(100));
    system.desc().capacity = 200'000'000;
    CHECK_REFUSED("a capacity of 200000000", system.update(frame));
    system.desc().capacity = 600;
    REQUIRE(system.update(0.1f));
    CHECK(system.read_back().size() == 60);
    CHECK(glGetError() == GL_NO_ERROR);
}

TEST_CASE("a report that is cut short or comes twice is refused") {
    auto system = made(sb::gpu::make_particle_system({}, spray, falling, 1 << 27));
    std::vector<std::uint32_t> report(system.finish().bytes_of(sb::gpu::Buffer::report) / 4);
    report[8] = report[9] = 1;
    CHECK_REFUSED("not a report", system.receive(std::span{report}.first(12)));
    CHECK(system.receive(report));
    CHECK_REFUSED("not a report", system.receive(report));
}

TEST_CASE("every shader passes glslang under Vulkan's rules" * doctest::test_suite("needs_glslang")) {
    if (std::system("glslangValidator --version > /dev/null 2>&1") != 0) {
        std::puts("skipped: glslangValidator is not installed");
        return;
    }
    std::map<std::uint64_t, std::string> shaders;
    const auto collect = [&](auto init, auto update) {
        auto system = made(sb::gpu::make_particle_system({.when_full = sb::WhenFull::replace_oldest, .max_events = 8},
                                                         init, update, 1 << 27));
        REQUIRE(system.update(frame));
        system.shift_origin(x_axis);
        system.write_sprites({z_axis});
        for (const sb::gpu::Dispatch& dispatch : system.finish().dispatches)
            shaders[dispatch.shader->id] = dispatch.shader->glsl;
    };
    const std::vector<float> heights(4);
    collect([](sb::Particle&, sb::Birth&) {}, example::fountain_step);
    collect(spray,
            sb::chain(sb::CurlNoise{}, sb::vectorized([&](auto& p, auto&) { p.size = sb::gather(heights, p.id); }),
                      sb::Move{}, sb::Collide{{}, std::vector<sb::Capsule>(3), sb::Box{}}, sb::ColorOverLife{}));
    CHECK(shaders.size() == 17);
    for (const auto& [id, glsl] : shaders) {
        std::ofstream{"checked.comp"} << glsl;
        CHECK_MESSAGE(std::system("glslangValidator --quiet -V checked.comp -o checked.spv") == 0, glsl);
    }

    namespace glsl = sb::gl::glsl;
    const std::pair<std::string, std::string> programs[] = {
        {glsl::sprite_vertex, glsl::unlit_fragment},
        {glsl::triangle_vertex, glsl::unlit_fragment},
        {glsl::mesh_vertex, glsl::unlit_fragment},
        {glsl::effect_vertex, std::string{glsl::effect_prelude} + glsl::effect_fragment}};
    for (const auto& [vertex, fragment] : programs) {
        std::ofstream{"checked.vert"} << vertex;
        std::ofstream{"checked.frag"} << fragment;
        CHECK_MESSAGE(std::system("glslangValidator --quiet -V -l checked.vert checked.frag") == 0, vertex);
    }
}

TEST_CASE("a buffer that the game has bound stays bound as it grows") {
    auto system = on_gpu({.capacity = 100}, spray, falling);
    const GLuint name = system.buffer(sb::gpu::Buffer::particles);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, name);
    const std::vector<GLint64> before = compute_state();
    system.desc().capacity = 5000;
    REQUIRE(system.update(0.1f));
    CHECK(system.buffer(sb::gpu::Buffer::particles) == name);
    CHECK(compute_state() == before);
    CHECK(glGetError() == GL_NO_ERROR);

    const std::size_t size = system.read_back().size();
    const auto heir = std::move(system);
    CHECK((size > 0 && heir.size() == size));
    CHECK(system.empty()); // NOLINT(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
}
