#pragma once

// Runs particle systems on the GPU, with OpenGL 4.3. A system needs its context to be current, and leaves the GL state
// as it found it. Include your GL loader first.

#include <sparkbone/gl/detail/compute_runner.hpp>
#include <sparkbone/gl/particle_renderers.hpp>
#include <sparkbone/gpu.hpp>

namespace sparkbone::gl {

/// A `gpu::ParticleSystem` that runs its own commands. Only `read_back` waits for the GPU, so counts, bounds and events
/// are those of a frame or two ago. After a shader has failed or memory has run out, `update`, `prewarm` and
/// `write_sprites` always give that error.
template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage = SoA<>>
class ParticleSystem : public gpu::ParticleSystem<Init, Update, Storage> {
    using Recorder = gpu::ParticleSystem<Init, Update, Storage>;

public:
    /// Compiles the shaders of a step. The allocator gives the CPU's memory for commands and events.
    static Result<ParticleSystem> create(const ParticleSystemDesc& desc, Init on_birth, Update on_step,
                                         const Allocator& allocator = {}) {
        const Result<std::size_t> limit = detail::largest_storage_buffer();
        if (!limit) return limit.error();
        Result<Recorder> recorder = Recorder::create(desc, std::move(on_birth), std::move(on_step), *limit, allocator);
        if (!recorder) return recorder.error();
        ParticleSystem system{std::move(*recorder), *limit};
        SPARKBONE_DETAIL_TRY(system.submit(true));
        return system;
    }

    /// Advances by `dt` seconds, after any bursts since the last call, and takes in what the GPU has reported.
    Result<void> update(float dt) {
        Result<void> recorded = Recorder::update(dt);
        collect(false);
        SPARKBONE_DETAIL_TRY(submit(runner_.can_report()));
        return recorded;
    }

    /// Runs for `seconds` (at most an hour) in steps of about `dt`, so that an effect is first seen in full flow.
    Result<void> prewarm(float seconds, float dt = 1.0f / 30) {
        const detail::PrewarmSteps steps{this->desc(), seconds, dt};
        for (std::size_t i = 0; i < steps.count; ++i) {
            SPARKBONE_DETAIL_TRY(Recorder::update(steps.dt));
            SPARKBONE_DETAIL_TRY(submit(false));
        }
        this->clear_events();
        return submit(runner_.can_report());
    }

    /// Writes its sprites on the GPU, sorted if asked. `SpriteRenderer::draw` then takes the system in place of a span.
    Result<void> write_sprites(const gpu::SpriteOptions& options = {}) {
        Recorder::write_sprites(options);
        return submit(false);
    }

    /// Waits for the GPU, and brings the counts, bounds and events up to date too. It is for tests and tools, and is
    /// empty after a failure.
    [[nodiscard]] std::vector<typename Recorder::value_type> read_back() {
        std::vector<typename Recorder::value_type> particles;
        collect(true);
        if (!submit(true)) return particles;
        collect(true);
        runner_.read(gpu::Buffer::particles,
                     [&](std::span<const std::uint32_t> words) { particles = this->unpack(words); });
        return particles;
    }

    /// For your own shaders and draws. It keeps its name as it grows.
    [[nodiscard]] GLuint buffer(gpu::Buffer which) const { return runner_.buffer(which); }
    /// The bytes of all its buffers.
    [[nodiscard]] std::size_t gpu_bytes() const { return runner_.bytes(); }
    /// How many shaders it has compiled so far.
    [[nodiscard]] std::size_t shader_count() const { return programs_.size(); }

private:
    friend detail::Access;

    using Recorder::finish;
    using Recorder::receive;
    using Recorder::unpack;

    ParticleSystem(Recorder recorder, std::size_t largest_buffer)
        : Recorder(std::move(recorder)), runner_(largest_buffer) {}

    [[nodiscard]] const detail::ComputeRunner& internals() const { return runner_; }

    [[nodiscard]] Result<void> present() const { return detail::Access::internals<const Recorder>(*this); }
    Result<void> submit(bool report) {
        SPARKBONE_DETAIL_TRY(present());
        return runner_.run(finish(report), programs_, report);
    }
    void collect(bool waits) {
        if (!present()) return;
        runner_.collect(waits, [&](std::span<const std::uint32_t> words) { static_cast<void>(receive(words)); });
    }

    detail::ComputeRunner runner_;
    detail::ComputePrograms programs_;
};

/// Takes the arguments of `sparkbone::make_particle_system`. The error says why the GPU cannot run it: a context below
/// OpenGL 4.3, a shader that fails, or a capacity past the device's limits.
template <ParticleStorage Storage = SoA<>, std::copy_constructible Init, std::copy_constructible Update>
[[nodiscard]] Result<ParticleSystem<Init, Update, Storage>>
make_particle_system(const ParticleSystemDesc& desc, Init init, Update update, const Allocator& allocator = {}) {
    return ParticleSystem<Init, Update, Storage>::create(desc, std::move(init), std::move(update), allocator);
}

} // namespace sparkbone::gl
