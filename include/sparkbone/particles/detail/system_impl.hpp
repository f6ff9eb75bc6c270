#pragma once

#include <sparkbone/particles/system.hpp>

// The workings of system.hpp, which includes this at its end.
namespace sparkbone {

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::update(float dt) {
    step(dt,
         [this](const auto& plan, const detail::Pass& pass) { return detail::run_pass(plan, pool_.storage, pass); });
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
template <Executor E>
void ParticleSystem<Init, Update, Storage>::update(float dt, E&& executor) {
    step(dt, [&](const auto& plan, const detail::Pass& pass) {
        const auto work = [&](std::size_t job) {
            detail::run_pass(plan, pool_.storage, pass.part(job * job_size, job_size));
        };
        executor(detail::divide_up(pass.count, job_size), Task{work});
        return true;
    });
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
std::size_t ParticleSystem<Init, Update, Storage>::burst(std::size_t count, const Transform& at,
                                                         const BurstOptions& options) {
    if (!detail::is_finite(at) || !detail::is_finite(options.velocity) || !detail::is_finite(options.tint)) return 0;
    return burst_along(count, emitter_.at_place(desc_, at, options.velocity, options.tint));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
std::size_t ParticleSystem<Init, Update, Storage>::burst_along(std::size_t count, const detail::BirthPath& path) {
    pool_.fit(desc_);
    const std::uint64_t born = give_birth({count, 0, 0}, path, detail::plan_of(*update_));
    pool_.stats.dropped += count - born;
    return static_cast<std::size_t>(born);
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
std::size_t ParticleSystem<Init, Update, Storage>::burst(std::size_t count) {
    return burst_along(count, emitter_.at_emitter(desc_));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::shift_origin(const glm::vec3& offset) {
    if (!detail::is_finite(offset)) return;
    emitter_.shift(offset);
    for (ParticleEvent& event : pool_.events.span().first(*pool_.event_count)) event.position += offset;
    if (desc_.space != Space::world) return;
    for_each([&](value_type& p) { p.position += offset; });
    if constexpr (std::derived_from<Update, detail::PlansItself>) (*update_).shift_origin(offset);
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::prewarm(float seconds, float dt) {
    const detail::PrewarmSteps steps{desc_, seconds, dt};
    for (std::size_t i = 0; i < steps.count; ++i) update(steps.dt);
    *pool_.event_count = 0;
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::prefetch_internals() {
    if constexpr (detail::ColumnStorage<Storage>) {
        const detail::Columns columns = detail::Access::internals(pool_.storage);
        detail::prefetch(columns.data, (detail::lifetime_column + 1) * columns.stride * sizeof(float));
    }
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
template <detail::Object Run>
void ParticleSystem<Init, Update, Storage>::step(float requested, Run run) {
    *pool_.event_count = 0;
    const float dt = detail::usable_step(desc_, requested);
    if (dt <= 0) return;
    pool_.fit(desc_);
    time_ += dt;
    ++steps_;
    const auto plan = detail::plan_of(*update_);
    const bool any_dead = !empty() && run(plan, make_pass(0, size(), dt));
    if (any_dead || pool_.events.size() > 0) pool_.settle(0, any_dead, dt, to_world());

    pool_.stats.dropped += clock_.advance(desc_, dt, emitter_.distance(), [&](const detail::BirthRun& births) {
        return give_birth(births, emitter_.through_step(desc_, dt, requested), plan);
    });
    emitter_.arrive();
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
detail::Pass ParticleSystem<Init, Update, Storage>::make_pass(std::size_t first, std::size_t count, float dt) {
    return {first,
            count,
            dt,
            nullptr,
            detail::tick_time(time_),
            detail::seed_of_step(desc_.seed, steps_),
            desc_.seed,
            &pool_.dead,
            pool_.contact_log()};
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
template <detail::Object Plan>
std::uint64_t ParticleSystem<Init, Update, Storage>::give_birth(detail::BirthRun births, const detail::BirthPath& path,
                                                                const Plan& plan) {
    if (desc_.when_full == WhenFull::replace_oldest) make_room(births);
    // Newborns that die within the step make room for later ones; the bound keeps an absurd rate from spinning.
    const std::uint64_t count = minimum(births.count, std::uint64_t{*pool_.capacity} * 256);
    std::uint64_t done = 0;
    while (done < count && size() < *pool_.capacity) {
        // Ids wrap round after 2^32 births, and the seed then changes, so a batch ends there.
        const auto id = static_cast<std::uint32_t>(pool_.stats.born);
        const std::uint64_t room = minimum<std::uint64_t>(*pool_.capacity - size(), std::uint64_t{~id} + 1);
        detail::Pass pass = make_pass(
            size(),
            static_cast<std::size_t>(minimum(minimum(room, count - done), std::uint64_t{detail::BirthBatch::most})), 0);
        float ages[detail::BirthBatch::most];
        detail::write_ages(births, done, pass.count, ages);
        pass.each_dt = ages;
        detail::give_birth_to(*init_, pool_.storage,
                              {pass.first, pass.count, ages, id, detail::seed_of_births(desc_.seed, pool_.stats.born),
                               pass.time, detail::open_ended(desc_.life_span), detail::non_negative(desc_.size)},
                              path);
        *pool_.size += pass.count;
        pool_.stats.born += pass.count;
        const bool any_dead = detail::run_pass(plan, pool_.storage, pass);
        if (any_dead || pool_.events.size() > 0) pool_.settle(pass.first, any_dead, ages[0], to_world());
        done += pass.count;
    }
    return done;
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
void ParticleSystem<Init, Update, Storage>::make_room(detail::BirthRun& births) {
    const std::uint64_t kept = minimum<std::uint64_t>(births.count, *pool_.capacity);
    births.first_age -= births.spacing * static_cast<double>(births.count - kept);
    births.count = kept;
    if (size() + kept > *pool_.capacity) pool_.evict_oldest(static_cast<std::size_t>(size() + kept - *pool_.capacity));
}

template <std::copy_constructible Init, std::copy_constructible Update, ParticleStorage Storage>
template <detail::AnyArchive A>
void ParticleSystem<Init, Update, Storage>::visit_state(A& archive) {
    archive.begin('S', "ParticleSystem");
    archive.expect(detail::column_count<value_type>, "a count of values in each particle");
    detail::visit_desc(desc_, archive);
    archive.between(time_, 0, 1e300, "its time");
    archive(steps_, emitter_.placed, teleports_, clock_);
    for (Transform* place : {&emitter_.now, &emitter_.before})
        archive.require(detail::is_finite(archive.value(*place)), "its emitter's place is not finite");
    detail::visit_pool(pool_, desc_, archive);
    detail::visit_any_state(*init_, archive);
    detail::visit_any_state(*update_, archive);
}

} // namespace sparkbone
