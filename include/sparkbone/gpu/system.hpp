#pragma once

#include <sparkbone/gpu/detail/birth_queue.hpp>
#include <sparkbone/gpu/detail/reports.hpp>
#include <sparkbone/gpu/detail/system_kernels.hpp>
#include <sparkbone/particles/system.hpp>

namespace sparkbone::gpu {

/// A `sparkbone::ParticleSystem` whose particles lie on the GPU. Its calls only record work, which `finish` hands to
/// your engine. `Storage` names the particle type. A call that fails records nothing.
template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage = SoA<>>
class ParticleSystem {
public:
    /// One particle, with any fields of your own.
    using value_type = detail::ParticleOf<Storage>;

    static_assert(detail::InitsInLanes<Init, Storage> || InitFunctor<Init, value_type>,
                  "Init must take (Particle&, Birth&), (Particle&, float time) or (Particle*, float time), or be "
                  "wrapped in sparkbone::vectorized");
    static_assert(VectorizedFunctor<Update>,
                  "a plain Update cannot run on the GPU: write it, and each stage of a chain, as "
                  "sparkbone::vectorized([](auto& p, auto& tick) { ... })");
    static_assert(
        alignof(value_type) > sizeof(float) || !detail::may_have_unlisted<value_type>,
        "the GPU keeps only the fields that the particle lists: using Fields = sparkbone::FieldList<&Spark::heat>;");

    /// Whether `Init` runs on the GPU. A plain one, or one with a `FromMesh`, runs on the CPU and is uploaded.
    static constexpr bool births_on_gpu = detail::InitsOnGpu<Init, Storage>;

    /// Starts empty, and emitting. Its first commands use all the shaders of a step. `largest_buffer` is the most bytes
    /// that your device lets one storage buffer have. The allocator gives the CPU's memory for commands and events.
    static Result<ParticleSystem> create(const ParticleSystemDesc& desc, Init on_birth, Update on_step,
                                         std::size_t largest_buffer, const Allocator& allocator = {});

    ParticleSystem(const ParticleSystem&) = delete; // Its particles are not here to copy.
    /// Takes another's place.
    ParticleSystem(ParticleSystem&&) noexcept = default;
    /// Likewise.
    ParticleSystem& operator=(ParticleSystem&&) noexcept = default;
    ~ParticleSystem() = default;

    /// Advances by `dt` seconds. A step that is not positive and finite only clears the events.
    Result<void> update(float dt);

    /// Gives birth at a place in the world, even when stopped. Each call is several dispatches.
    Result<void> burst(std::size_t count, const Transform& at, const BurstOptions& options = {});
    /// The same at the emitter.
    Result<void> burst(std::size_t count) { return burst_along(count, emitter_.at_emitter(desc_)); }

    /// Where the emitter will be at the end of the next step. Births are spread along the way there.
    void move_to(const Transform& emitter) { emitter_.move_to(emitter, steps_ > 0); }
    /// Moves the emitter at once, with no births on the way and no velocity to pass on.
    void teleport(const Transform& emitter) {
        move_to(emitter);
        emitter_.arrive();
    }
    /// Adds `offset` to the emitter and to everything in world space. Positions inside your functors are yours to
    /// shift.
    void shift_origin(const glm::vec3& offset);

    /// Ends emission; the living drain away.
    void stop() { clock_.stop(); }
    /// Starts emission from the top of its cycle. The living stay.
    void restart() {
        clock_.restart();
        control(detail::Control::forget_waiting);
    }
    /// Removes every particle, without events.
    void clear() { control(detail::Control::clear); }
    /// Forgets its events, and those that are not yet reported, as after the steps of a prewarm.
    void clear_events() {
        reports_.events.clear();
        control(detail::Control::forget_events);
    }

    /// Fills `Buffer::sprites`, and the arguments of their draw.
    void write_sprites(const SpriteOptions& options = {});

    /// Hands over all that has been recorded. With `report`, copy `Buffer::report` after running it, and give that copy
    /// to `receive` once it has arrived. Without, events wait for the next report, and count against one `max_events`.
    [[nodiscard]] Commands finish(bool report = true);
    /// Takes a report's counts, bounds and events. Give them in order, and read `events` before the next `update`.
    Result<void> receive(std::span<const std::uint32_t> report) { return reports_.receive(report); }
    /// The first `size()` particles of a copy of `Buffer::particles` that was made with the last report.
    [[nodiscard]] std::vector<value_type> unpack(std::span<const std::uint32_t> particles) const;

    /// The number of living particles, as last reported.
    [[nodiscard]] std::size_t size() const noexcept { return *present_ * reports_.tally.count; }
    /// Whether that is none.
    [[nodiscard]] bool empty() const noexcept { return size() == 0; }
    /// A world-space box round every sprite, as last reported. Every particle counts as the largest and the fastest.
    [[nodiscard]] Aabb bounds(const SpriteStyle& style = {}) const;
    /// The deaths and collisions that have been reported since the last update; needs `max_events`.
    [[nodiscard]] std::span<const ParticleEvent> events() const { return reports_.events; }
    /// Its totals of births and losses, as last reported.
    [[nodiscard]] ParticleStats stats() const noexcept;
    /// Whether it has been neither stopped nor run past its duration.
    [[nodiscard]] bool emitting() const { return clock_.emitting(desc_); }
    /// Emission has ended, and a report since the last birth has said that no particle is left.
    [[nodiscard]] bool finished() const { return !emitting() && empty() && reports_.serial >= report_after_births_; }
    /// Simulated seconds since the start.
    [[nodiscard]] double time() const noexcept { return time_; }
    /// As last set by `move_to` or `teleport`.
    [[nodiscard]] const Transform& emitter() const noexcept { return emitter_.now; }
    /// From the space that particles are stored in to the world.
    [[nodiscard]] Transform to_world() const { return desc_.space == Space::local ? emitter_.now : Transform{}; }

    /// To change how it emits.
    [[nodiscard]] ParticleSystemDesc& desc() noexcept { return desc_; }
    /// The same, read-only.
    [[nodiscard]] const ParticleSystemDesc& desc() const noexcept { return desc_; }
    /// Its own copy of `Init`, to change its parameters.
    [[nodiscard]] Init& init_functor() noexcept { return *init_; }
    /// The same, read-only.
    [[nodiscard]] const Init& init_functor() const noexcept { return *init_; }
    /// Its own copy of `Update`, to change its parameters.
    [[nodiscard]] Update& update_functor() noexcept { return *update_; }
    /// The same, read-only.
    [[nodiscard]] const Update& update_functor() const noexcept { return *update_; }

private:
    friend detail::Access;

    using TracedType = typename Storage::template Basic<Traced>;

    struct Kernels {
        Dispatch step;
        Dispatch birth;
    };

    ParticleSystem(const ParticleSystemDesc& desc, Init on_birth, Update on_step, std::size_t largest_buffer,
                   const Allocator& allocator)
        : desc_(desc), init_(std::move(on_birth)), update_(std::move(on_step)), largest_buffer_(largest_buffer),
          pool_(detail::column_count<value_type>, sizeof(SpriteInstance), allocator), queue_(allocator),
          reports_(allocator), made_(births_on_gpu ? 0 : detail::BirthBatch::most, allocator),
          last_newborns_(allocator) {
        *present_ = 1;
    }

    /// Fails if it has been moved from.
    [[nodiscard]] Result<void> internals() const {
        SPARKBONE_ASSERT(*present_ != 0, "particle system: it has been moved from");
        return *present_ != 0 ? Result<void>{} : Error{"particle system: it has been moved from"};
    }
    void control(detail::Control what) {
        pool_.open();
        pool_.control(what);
    }
    Result<void> fit();
    /// Traces the functors for a step that ends at `time`, with the births that are queued.
    Result<Kernels> trace(float dt, double time, std::uint64_t steps, const detail::BirthPath& path);
    [[nodiscard]] detail::BirthBatch birth_batch(double time) const;
    Result<void> burst_along(std::size_t count, const detail::BirthPath& path);
    void give_birth(Kernels kernels, const detail::BirthPath& path, bool may_wait);
    Dispatch upload_newborns(const detail::BirthPath& path, bool may_wait);

    ParticleSystemDesc desc_;
    detail::Assignable<Init> init_;
    detail::Assignable<Update> update_;
    std::size_t largest_buffer_;
    detail::Count present_; // A move leaves it at zero.
    double time_ = 0;
    std::uint64_t steps_ = 0;
    std::uint64_t tried_ = 0;       // Births, whether or not they found room.
    std::uint64_t never_tried_ = 0; // Those of a run that is longer than could ever fit.
    std::uint32_t report_after_births_ = 0;
    detail::EmissionClock clock_;
    detail::EmitterPath emitter_;
    detail::GpuPool pool_;
    detail::BirthQueue queue_;
    detail::SystemReports reports_;
    Storage made_;                              // Where the CPU runs Init.
    detail::List<std::uint32_t> last_newborns_; // What it made in the last step, since some may be waiting for room.
};

/// Names the storage and deduces the functors, as `sparkbone::make_particle_system` does.
template <ParticleStorage Storage = SoA<>, std::copy_constructible Init, std::copy_constructible Update>
[[nodiscard]] Result<ParticleSystem<Init, Update, Storage>>
make_particle_system(const ParticleSystemDesc& desc, Init init, Update update, std::size_t largest_buffer,
                     const Allocator& allocator = {}) {
    return ParticleSystem<Init, Update, Storage>::create(desc, std::move(init), std::move(update), largest_buffer,
                                                         allocator);
}

} // namespace sparkbone::gpu

#include <sparkbone/gpu/detail/system_impl.hpp>
