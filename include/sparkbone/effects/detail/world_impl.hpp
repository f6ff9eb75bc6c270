#pragma once

#include <sparkbone/effects/world.hpp>

// The workings of world.hpp, which includes this at its end.
namespace sparkbone {

namespace detail {

/// Calls `visit(particle)` for those of one layer of one instance, as they are stored.
template <std::invocable<const EffectParticle&> Visit>
void for_each_owned(const WorldData& world, std::uint32_t slot, std::size_t layer, Visit visit) {
    const Kind& kind = world.kinds[world.instances[slot].kind];
    if (layer >= kind.plan->layers.size()) return;
    const PageLayout& layout = kind.plan->layers[layer].layout;
    world.pages.for_each_page(kind.pool(layer, world.marks[slot]), layout, [&](std::uint32_t page, std::size_t count) {
        const ConstColumns columns = world.pages.columns(page, layout);
        for (std::size_t i = 0; i < count; ++i)
            if (word_at(columns, owner_column, i) == slot) visit(particle_at(columns, i));
    });
}

inline EffectParticle in_world(const Frame& frame, EffectParticle p) {
    const Transform place = frame.transform();
    p.position = place.point(p.position);
    p.velocity = place.vector(p.velocity);
    p.size *= frame.size;
    p.start_size *= frame.size;
    p.orientation = to_xyzw(place.rotation * mirrored(quat_from_xyzw(p.orientation), place.scale));
    return p;
}

} // namespace detail

inline EffectHandle EffectWorld::spawn(const EffectAsset& asset, const Transform& at, const SpawnOptions& options) {
    if (data_.free_slots.empty() && data_.stats.instances < data_.instances.size()) detail::purge(data_);
    if (data_.free_slots.empty() || !detail::Frame::can_hold(at) || !detail::is_finite(options.tint)) {
        ++data_.stats.refused_spawns;
        return {};
    }
    const std::uint32_t slot = data_.take_slot();
    detail::Instance& instance = data_.instances[slot];
    const std::uint32_t priority =
        minimum(options.priority.value_or(asset.desc().priority), detail::priority_count - 1);
    instance = {.frame = detail::Frame{at},
                .tint = PackedVec<4>{options.tint},
                .other = {},
                .generation = maximum(instance.generation + 1, 1U),
                .seed = options.seed.value_or(detail::combine(data_.desc.seed, data_.spawns++)),
                .priority = static_cast<std::uint8_t>(priority)};
    instance.peak_size = instance.frame.size;
    data_.marks[slot] = detail::seen_group;
    data_.join(slot, data_.kind_for(asset));
    ++data_.stats.instances;
    return {slot, instance.generation};
}

inline void EffectWorld::reserve(const EffectAsset& asset, std::size_t instances) {
    data_.kinds[data_.kind_for(asset)].reserve(minimum(instances, data_.instances.size()));
}

inline bool EffectWorld::move(EffectHandle handle, const Transform& to) {
    detail::Instance* const instance = data_.find(handle);
    if (instance == nullptr || !detail::Frame::can_hold(to)) return false;
    instance->other = detail::Frame{to};
    instance->moved = !instance->other.same_place(instance->frame);
    return true;
}

inline bool EffectWorld::teleport(EffectHandle handle, const Transform& to) {
    if (!move(handle, to)) return false;
    data_.find(handle)->jumped = true;
    return true;
}

inline bool EffectWorld::tint(EffectHandle handle, const glm::vec4& color) {
    detail::Instance* const instance = data_.find(handle);
    if (instance == nullptr || !detail::is_finite(color)) return false;
    instance->tint = PackedVec<4>{color};
    return true;
}

inline bool EffectWorld::set(EffectHandle handle, std::string_view parameter, std::size_t kind,
                             const glm::vec4& value) {
    detail::Instance* const instance = data_.find(handle);
    if (instance == nullptr || !detail::is_finite(value)) return false;
    detail::Kind& playing = data_.kinds[instance->kind];
    const std::vector<fx::Parameter>& parameters = playing.plan->desc.parameters;
    const std::size_t index = detail::index_by_name(parameters, parameter);
    if (index == parameters.size() || parameters[index].index() != kind) return false;
    const bool changed =
        std::exchange(playing.parameters_of(instance->row)[index], PackedVec<4>{value}) != PackedVec<4>{value};
    if (changed && std::holds_alternative<fx::Vector>(parameters[index])) instance->stirred = true;
    return true;
}

inline bool EffectWorld::set(EffectHandle handle, std::string_view parameter, float value) {
    return set(handle, parameter, 0, glm::vec4{value});
}
inline bool EffectWorld::set(EffectHandle handle, std::string_view parameter, const glm::vec3& value) {
    return set(handle, parameter, 1, glm::vec4{value, 0});
}
inline bool EffectWorld::set(EffectHandle handle, std::string_view parameter, const glm::vec4& value) {
    return set(handle, parameter, 2, value);
}

template <std::same_as<void>> bool EffectWorld::prewarm(EffectHandle handle, float seconds, float dt) {
    if (!alive(handle) || !detail::is_finite(seconds + dt)) return false;
    const Serial serial;
    detail::Stepper{data_, detail::AnyExecutor{serial}}.prewarm(handle.slot, glm::clamp(seconds, 0.0f, 60.0f),
                                                                glm::clamp(dt, 0.001f, 0.25f));
    return true;
}

inline bool EffectWorld::stop(EffectHandle handle) {
    detail::Instance* const instance = data_.find(handle);
    if (instance == nullptr) return false;
    if (!std::exchange(instance->stopped, true)) instance->last_stretch = instance->moved;
    return true;
}

inline bool EffectWorld::kill(EffectHandle handle) {
    if (!alive(handle)) return false;
    data_.kill(handle.slot);
    return true;
}

inline void EffectWorld::clear() {
    for (std::uint32_t slot = 0; slot < data_.marks.size(); ++slot)
        if (data_.alive(slot)) data_.kill(slot);
    detail::purge(data_);
}

template <std::same_as<void>> void EffectWorld::replace(const EffectAsset& old, const EffectAsset& with) {
    if (old == with) return;
    detail::purge(data_);
    for (std::uint32_t index = 0; index < data_.kinds.size(); ++index)
        if (data_.kinds[index].plan == &detail::Access::internals(old))
            detail::Reloader<>{data_, index, data_.kind_for(with)}.run();
}

inline void EffectWorld::remove(const EffectAsset& asset) {
    for (detail::Kind& kind : data_.kinds) {
        if (kind.plan != &detail::Access::internals(asset)) continue;
        for (const std::uint32_t slot : kind.slot_of_row)
            if (data_.alive(slot)) data_.kill(slot);
        detail::purge(data_);
        kind = detail::Kind{data_.allocator()};
    }
}

inline void EffectWorld::set_views(std::span<const EffectView> views) {
    SPARKBONE_ASSERT(views.size() <= data_.views.capacity(), "EffectWorld: there can be at most eight views");
    data_.views = {};
    for (EffectView view : views) {
        view.distance_scale = detail::open_ended(view.distance_scale);
        // A camera that is not finite would hide everything or nothing by chance.
        if (detail::is_finite(view.viewpoint.position)) data_.views.push_back(view);
    }
}

inline void EffectWorld::shift_origin(const glm::vec3& offset) {
    if (!detail::is_finite(offset)) return;
    data_.shifted += offset;
    for (EffectView& view : data_.views) {
        view.viewpoint.position += offset;
        for (glm::vec4& plane : view.planes) plane.w -= dot(glm::vec3{plane}, offset);
    }
    for (const std::uint32_t index : data_.active) {
        detail::Kind& kind = data_.kinds[index];
        for (const std::uint32_t slot : kind.slot_of_row) {
            detail::Instance& instance = data_.instances[slot];
            instance.frame.translation += PackedVec<3>{offset};
            instance.other.translation += PackedVec<3>{offset};
            if (const Aabb box = instance.box(); !box.empty()) instance.set_box({box.low + offset, box.high + offset});
        }
        for (const detail::LayerPlan& layer : kind.plan->layers)
            for (std::uint32_t i = 0; i < kind.trails[layer.index].size() && layer.trails_in_world(); ++i)
                for (detail::TrailPoint& point : kind.trails[layer.index].points(i))
                    point.position += PackedVec<3>{offset};
    }
}

inline Aabb EffectWorld::bounds(EffectHandle handle) const {
    return alive(handle) ? data_.find(handle)->box() : Aabb{};
}

template <std::invocable<const EffectParticle&> Visit>
void EffectWorld::for_each_particle(EffectHandle handle, std::size_t layer, Visit visit) const {
    if (!alive(handle)) return;
    const detail::Frame& frame = data_.find(handle)->frame;
    detail::for_each_owned(data_, handle.slot, layer, [&](const EffectParticle& p) {
        const EffectParticle placed = detail::in_world(frame, p);
        visit(placed);
    });
}

inline EffectLayerStats EffectWorld::layer_stats(EffectHandle handle, std::size_t layer) const {
    const detail::Instance* const instance = data_.find(handle);
    if (instance == nullptr || layer >= data_.kinds[instance->kind].plan->layers.size()) return {};
    const detail::Kind& kind = data_.kinds[instance->kind];
    const detail::LayerPlan& plan = kind.plan->layers[layer];
    const Transform place = instance->frame.transform();
    EffectLayerStats stats{kind.state(instance->row, layer).particles};
    detail::for_each_owned(data_, handle.slot, layer, [&](const EffectParticle& p) {
        const glm::vec3 center = place.point(p.position);
        const float reach = detail::reach_of(plan.draw, p) * instance->frame.size;
        if (!std::holds_alternative<fx::Beams>(plan.desc->renderer)) stats.bounds.add(center, reach);
        else stats.bounds.add(detail::BeamEnds{data_, plan, *instance}.box({center, center}, reach));
    });
    const detail::TrailArena& trails = kind.trails[layer];
    for (std::uint32_t i = 0; i < trails.size(); ++i)
        if (trails[i].owner == handle.slot)
            stats.bounds.add(detail::box_of_trail(plan, trails.points(i), instance->frame));
    return stats;
}

inline EffectWorldStats EffectWorld::stats() const {
    EffectWorldStats stats = data_.stats;
    for (const std::uint32_t index : data_.active)
        for (const std::uint32_t slot : data_.kinds[index].slot_of_row)
            stats.unseen_instances += data_.alive(slot) && data_.marks[slot] != detail::seen_group ? 1U : 0U;
    return stats;
}

} // namespace sparkbone
