#pragma once

#include <sparkbone/gpu/system.hpp>

// The workings of system.hpp, which includes this at its end.
namespace sparkbone::gpu {

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
auto ParticleSystem<Init, Update, Storage>::create(const ParticleSystemDesc& desc, Init on_birth, Update on_step,
                                                   std::size_t largest_buffer, const Allocator& allocator)
    -> Result<ParticleSystem> {
    ParticleSystem system{desc, std::move(on_birth), std::move(on_step), largest_buffer, allocator};
    SPARKBONE_DETAIL_TRY(system.burst(0));
    system.report_after_births_ = 0;
    return system;
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Result<void> ParticleSystem<Init, Update, Storage>::fit() {
    SPARKBONE_DETAIL_TRY(internals());
    if (desc_.capacity > detail::most_particles || desc_.max_events > detail::most_particles)
        return validate(desc_).error();
    // A shader counts a buffer's words in 32 bits.
    const std::uint64_t limit = minimum<std::uint64_t>(largest_buffer_, 0xffffffffU);
    if (const std::uint64_t bytes = pool_.largest_buffer(desc_.capacity, desc_.max_events); bytes > limit)
        return detail::error("particle system: a capacity of ", desc_.capacity, " with max_events of ",
                             desc_.max_events, " needs a buffer of ", bytes, " bytes, but the device's limit is ",
                             limit);
    pool_.open();
    pool_.fit(desc_.capacity, desc_.max_events);
    return {};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
auto ParticleSystem<Init, Update, Storage>::trace(float dt, double time, std::uint64_t steps,
                                                  const detail::BirthPath& path) -> Result<Kernels> {
    const detail::Pass pass{.dt = dt,
                            .time = detail::tick_time(time),
                            .seed = detail::seed_of_step(desc_.seed, steps),
                            .system_seed = desc_.seed};
    const Result<Dispatch> step = detail::trace_step<TracedType>(pool_, std::as_const(*update_), pass, to_world());
    if (!step) return step.error();
    if constexpr (births_on_gpu) {
        if (queue_.runs.empty()) return Kernels{*step, {}};
        const Result<Dispatch> birth = detail::trace_birth<TracedType>(pool_, *init_, birth_batch(time), path);
        if (!birth) return birth.error();
        return Kernels{*step, *birth};
    }
    return Kernels{*step, {}};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
detail::BirthBatch ParticleSystem<Init, Update, Storage>::birth_batch(double time) const {
    return {0,
            0,
            nullptr,
            static_cast<std::uint32_t>(tried_),
            detail::seed_of_births(desc_.seed, tried_),
            detail::tick_time(time),
            detail::open_ended(desc_.life_span),
            detail::non_negative(desc_.size)};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Result<void> ParticleSystem<Init, Update, Storage>::update(float dt) {
    reports_.events.clear();
    const float step = detail::usable_step(desc_, dt);
    if (step <= 0) return {};
    const detail::BirthPath path = emitter_.through_step(desc_, step, dt);
    SPARKBONE_DETAIL_TRY(fit());
    detail::EmissionClock clock = clock_;
    clock.advance(desc_, step, emitter_.distance(), queue_.begin(desc_, pool_.capacity(), !births_on_gpu));
    const Result<Kernels> kernels = trace(step, time_ + step, steps_ + 1, path);
    if (!kernels) return kernels.error();
    clock_ = clock;
    time_ += step;
    ++steps_;
    pool_.run_on_all(kernels->step);
    pool_.remove_dead();
    give_birth(*kernels, path, true);
    emitter_.arrive();
    return {};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Result<void> ParticleSystem<Init, Update, Storage>::burst(std::size_t count, const Transform& at,
                                                          const BurstOptions& options) {
    if (!detail::is_finite(at) || !detail::is_finite(options.velocity) || !detail::is_finite(options.tint)) return {};
    return burst_along(count, emitter_.at_place(desc_, at, options.velocity, options.tint));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Result<void> ParticleSystem<Init, Update, Storage>::burst_along(std::size_t count, const detail::BirthPath& path) {
    SPARKBONE_DETAIL_TRY(fit());
    const std::size_t fitting = minimum(count, pool_.capacity());
    queue_.begin(desc_, pool_.capacity(), !births_on_gpu)({fitting, 0, 0});
    queue_.never_tried += count - fitting;
    const Result<Kernels> kernels = trace(0, time_, steps_, path);
    if (!kernels) return kernels.error();
    give_birth(*kernels, path, false);
    return {};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::give_birth(Kernels kernels, const detail::BirthPath& path,
                                                       [[maybe_unused]] bool may_wait) {
    if (queue_.runs.empty()) return;
    never_tried_ += queue_.never_tried;
    std::optional<std::uint32_t> next_id;
    if constexpr (births_on_gpu) {
        tried_ += queue_.total;
    } else {
        kernels.birth = upload_newborns(path, may_wait);
        next_id = static_cast<std::uint32_t>(tried_);
    }
    queue_.record(pool_, next_id, [&] {
        pool_.list.run(kernels.birth, detail::Indirect::each);
        pool_.list.run(kernels.step, detail::Indirect::each);
        pool_.remove_dead();
    });
    report_after_births_ = pool_.reports() + 1;
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Dispatch ParticleSystem<Init, Update, Storage>::upload_newborns(const detail::BirthPath& path, bool may_wait) {
    constexpr std::size_t most = detail::BirthBatch::most;
    detail::List<std::uint32_t>& tables = pool_.list.trace.tables;
    const std::uint32_t last = may_wait ? pool_.list.add_table(std::span<const std::uint32_t>{last_newborns_}) : 0;
    const std::size_t first = tables.size();
    for (const detail::BirthRun& run : queue_.exact) {
        for (std::uint64_t done = 0; done < run.count; done += most) {
            float ages[most];
            detail::BirthBatch batch = birth_batch(time_);
            batch.count = static_cast<std::size_t>(minimum<std::uint64_t>(run.count - done, most));
            batch.ages = ages;
            detail::write_ages(run, done, batch.count, ages);
            detail::give_birth_to(*init_, made_, batch, path);
            tried_ += batch.count;
            for (std::size_t i = 0; i < batch.count; ++i) {
                float values[detail::column_count<value_type>];
                detail::store_particle<value_type>(made_.get(i), values, 1);
                pool_.list.add_table(std::span<const float>{values});
            }
        }
    }
    if (may_wait) last_newborns_.assign(tables.begin() + static_cast<std::ptrdiff_t>(first), tables.end());
    return detail::trace_upload(pool_, last, static_cast<std::uint32_t>(first));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::shift_origin(const glm::vec3& offset) {
    if (!detail::is_finite(offset)) return;
    emitter_.shift(offset);
    reports_.shift(offset, desc_.space == Space::world);
    if (desc_.space != Space::world) return;
    for (std::size_t at = 0; at < last_newborns_.size(); at += detail::column_count<value_type>)
        for (glm::length_t i = 0; i < 3; ++i) {
            std::uint32_t& word = last_newborns_[at + static_cast<std::size_t>(i)];
            word = detail::bit_cast<std::uint32_t>(detail::bit_cast<float>(word) + offset[i]);
        }
    pool_.open();
    pool_.run_on_all(detail::trace_shift(pool_, offset));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::write_sprites(const SpriteOptions& options) {
    pool_.open();
    const Transform place = to_world();
    std::optional<Dispatch> keys;
    if (options.sort_along) keys = detail::trace_keys(pool_, *options.sort_along * glm::mat3{place.matrix()});
    pool_.write_sprites(keys, detail::trace_sprites(pool_, place, options));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Commands ParticleSystem<Init, Update, Storage>::finish(bool report) {
    pool_.open();
    if (report) reports_.await(pool_.report(detail::trace_tally(pool_), 1), pool_.max_events());
    return pool_.finish();
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
auto ParticleSystem<Init, Update, Storage>::unpack(std::span<const std::uint32_t> particles) const
    -> std::vector<value_type> {
    return detail::unpack_particles<value_type>(particles, size(), pool_.columns());
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
Aabb ParticleSystem<Init, Update, Storage>::bounds(const SpriteStyle& style) const {
    const detail::Tally& tally = reports_.tally;
    if (tally.centers.empty()) return {};
    const Transform place = to_world();
    const float stretch = style.facing == Facing::velocity ? std::abs(style.stretch) / 2 : 0.0f;
    const float reach = (tally.reach * 0.70712f + tally.speed * stretch) * detail::largest_abs(place.scale);
    const Aabb centers = desc_.space == Space::local ? tally.centers.transformed(place.matrix()) : tally.centers;
    return {centers.low - reach, centers.high + reach};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
ParticleStats ParticleSystem<Init, Update, Storage>::stats() const noexcept {
    ParticleStats stats = reports_.stats;
    stats.dropped += never_tried_;
    return stats;
}

} // namespace sparkbone::gpu
