#pragma once

#include <sparkbone/effects/detail/step_scratch.hpp>
#include <sparkbone/particles/detail/schedule.hpp>

namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Runs a layer's modules over one page. It changes only that page and its scratch, so pages can run side by side.
inline void step_page(const LayerPlan& layer, PageScratch& scratch, const AnyQuery& query, const glm::vec3& shifted) {
    PageWork& work = scratch.work;
    work.pass.dead = &scratch.dead;
    if (layer.watched() || layer.may_collide()) {
        work.start = {scratch.start.data(), page_capacity};
        for (std::size_t column = 0; column < life_column; ++column)
            std::memcpy(work.start.data + column * page_capacity, work.columns.data + column * work.columns.stride,
                        round_up(work.pass.count, column_padding) * sizeof(float));
    }
    float* const contact_ages = layer.watched() && layer.may_collide() ? scratch.contact_ages.data() : nullptr;
    if (contact_ages != nullptr) {
        work.pass.contacts = &scratch.contacts;
        std::memset(contact_ages, 0, work.pass.count * sizeof(float));
    }

    for (const CustomStage& stage : layer.custom_forces) stage.run(work);
    const auto move_by = [&](const auto& motion) {
        tiled_plan<motion_fields>(std::tuple{ForceList{layer.forces, &work.owners, shifted}}, motion, NoSolids{},
                                  std::tuple{LookList{layer.looks}})
            .template run<EffectStorage>(work.columns, work.pass);
    };
    if (layer.motion.plain()) move_by(fuse(Gravity{layer.motion.acceleration}, Integrate<true>{layer.motion.damping}));
    else move_by(LimitedMove{&layer.motion, work.owners, work.start, shifted});
    for (const LayerCollision& collision : layer.collisions)
        PageCollider{collision, work, shifted, contact_ages}.run(query);
    for (const LayerShaping& shaping : layer.shapings)
        std::visit([&](const auto& module) { run_shaping(module, work); }, shaping);
    for (const CustomStage& stage : layer.custom_last) stage.run(work);
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
