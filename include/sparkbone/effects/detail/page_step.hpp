#pragma once

#include <sparkbone/effects/detail/step_scratch.hpp>
#include <sparkbone/particles/detail/schedule.hpp>

#include <algorithm>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

inline void gather_clocks(const Owners& owners, std::size_t count, float* clocks) {
    const Instance* const instances = owners.instances;
    const std::size_t padded = round_up(count, lane_count);
    if (owners.only != no_slot) std::fill_n(clocks, padded, instances[owners.only].frame.clock);
    else
        for (std::size_t i = 0; i < padded; ++i) clocks[i] = instances[owners.slot(i)].frame.clock;
}

/// Without this, an instance with such particles could never finish.
inline void end_the_endless(const PageWork& work, float linger) {
    float* const lifetimes = work.columns.data + lifetime_column * work.columns.stride;
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        const Floats lifetime = Floats::load(lifetimes + offset);
        const Mask for_ever = lifetime > least_endless_lifetime;
        if (!any(for_ever)) continue;
        const Mask stopped = OwnerLanes{work.owners, offset}.where(&Instance::stopped);
        select(for_ever && stopped, Floats{usable_lifetime(linger)}, lifetime).store(lifetimes + offset);
    }
}

inline void save_start(const PageWork& work) {
    for (std::size_t column = 0; column < life_column; ++column)
        std::memcpy(work.start.data + column * page_capacity, work.columns.data + column * work.columns.stride,
                    round_up(work.pass.count, column_padding) * sizeof(float));
}

/// The forces, the move and the looks.
SPARKBONE_DETAIL_ON_DEMAND
SPARKBONE_DETAIL_OUT_OF_LINE inline void move_page(const LayerPlan& layer, const PageWork& work,
                                                   const glm::vec3& shifted) {
    for (const CustomStage& stage : layer.custom_forces) stage.run(work);
    const auto move_by = [&](const auto& motion) {
        tiled_plan<motion_fields>(std::tuple{ForceList{layer.forces, &work.owners, shifted, work.next}}, motion,
                                  NoSolids{}, std::tuple{LookList{layer.looks}})
            .template run<EffectStorage>(work.columns, work.pass);
    };
    if (layer.motion.plain()) move_by(fuse(Gravity{layer.motion.acceleration}, Integrate<true>{layer.motion.damping}));
    else move_by(LimitedMove{&layer.motion, work.owners, work.start, shifted});
}

/// The same in several equal parts.
SPARKBONE_DETAIL_ON_DEMAND
inline void move_page_in_parts(const LayerPlan& layer, PageWork work, const glm::vec3& shifted, int parts) {
    alignas(cache_line) float start[life_column * page_capacity];
    alignas(cache_line) float steps[page_capacity];
    alignas(cache_line) float clocks[page_capacity];
    const std::size_t padded = round_up(work.pass.count, lane_count);
    const float share = 1 / static_cast<float>(parts);
    for (std::size_t i = 0; i < padded; ++i) steps[i] = work.pass.dt_of(i) * share;
    const float* const clocks_at_end = std::exchange(work.owners.clocks, clocks);
    const float time_at_end = work.pass.time;
    work.start = {start, page_capacity};
    work.pass.dt *= share;
    if (work.pass.each_dt != nullptr) work.pass.each_dt = steps;
    for (int part = 1; part <= parts; ++part) {
        const auto to_come = static_cast<float>(parts - part);
        work.pass.time = time_at_end - work.pass.dt * to_come;
        for (std::size_t i = 0; layer.reads_clocks && i < padded; ++i)
            clocks[i] = clocks_at_end[i] - steps[i] * to_come;
        if (layer.motion.after_custom) save_start(work);
        move_page(layer, work, shifted);
    }
}

/// Runs a layer's modules over one page. It changes only that page and its scratch, so pages can run side by side.
SPARKBONE_DETAIL_ON_DEMAND
inline void step_page(const LayerPlan& layer, PageScratch& scratch, const AnyQuery& query, const glm::vec3& shifted) {
    PageWork& work = scratch.work;
    work.pass.dead = &scratch.dead;
    if (layer.watched() || layer.may_collide()) {
        work.start = {scratch.start.data(), page_capacity};
        save_start(work);
    }
    float* const contact_ages = layer.watched() && layer.may_collide() ? scratch.contact_ages.data() : nullptr;
    if (contact_ages != nullptr) {
        work.pass.contacts = &scratch.contacts;
        std::memset(contact_ages, 0, work.pass.count * sizeof(float));
    }

    // Gathered in a loop of their own, they do not hold up the long sums that start from them.
    alignas(cache_line) float clocks[page_capacity];
    if (layer.reads_clocks) gather_clocks(work.owners, work.pass.count, clocks);
    work.owners.clocks = clocks;

    const int parts = layer.parts_of_step(work.pass.dt);
    if (parts > 1) move_page_in_parts(layer, work, shifted, parts);
    else move_page(layer, work, shifted);
    for (const LayerCollision& collision : layer.collisions)
        PageCollider{collision, work, shifted, contact_ages}.run(query);
    for (const LayerShaping& shaping : layer.shapings)
        std::visit([&](const auto& module) { run_shaping(module, work); }, shaping);
    for (const CustomStage& stage : layer.custom_last) stage.run(work);
    work.owners.clocks = nullptr;
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
