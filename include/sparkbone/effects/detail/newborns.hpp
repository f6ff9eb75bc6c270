#pragma once

#include <sparkbone/effects/detail/step_scratch.hpp>

// The kernels that make a layer's newborns, in columns where only their ids and owners are filled in.
namespace sparkbone::detail {
inline namespace SPARKBONE_DETAIL_ISA {

/// Sets every field from the emitter alone.
SPARKBONE_DETAIL_KERNEL void start_newborns(const LayerPlan& layer, const PageWork& shared) {
    const PageWork work = shared;
    const StartPlan& plan = layer.start;
    const fx::Start& start = layer.desc->emitter.start;
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        const OwnerLanes owners{work.owners, offset};
        EffectLanes p;
        load_value(p.id, work.columns.data + id_column * work.columns.stride + offset);
        BasicBirth<Floats> birth{BasicRandom<Floats>{0, p.id}};
        birth.count = minimum(work.pass.count - offset, lane_count);
        plan.shape.place(p, birth);
        // Each value takes one draw whatever the shape, so that changing one leaves the others as they were.
        BasicRandom<Floats> random{1, p.id};
        const auto pick = [&](const Drive& range) SPARKBONE_DETAIL_LAMBDA {
            const Floats share = random.uniform();
            const Vec4<Floats> ends = owners.color(range);
            return mix(ends.x, ends.y, share);
        };
        p.position = p.position * owners.vector(plan.scale) + owners.vector(plan.position);
        p.velocity = mul_add(p.velocity, pick(plan.speed), owners.vector(plan.velocity));
        p.lifetime = usable_lifetime(pick(plan.lifetime));
        p.size = pick(plan.size);
        p.aspect = start.aspect.pick(random);
        p.rotation = start.rotation.pick(random);
        p.frame = start.frame.pick(random);
        p.color = owners.color(plan.color);
        if (!start.palette.empty()) p.color = p.color * plan.palette(random.uniform());
        p.custom = owners.color(plan.custom);
        p.orientation = Vec4<Floats>{plan.orientation};
        if (start.orientation == fx::Orientation::random) {
            BasicRandom<Floats> turning{2, p.id};
            const Floats split = turning.uniform();
            const glm::vec<2, Floats> first = round_circle(turning.uniform()) * sqrt(split);
            const glm::vec<2, Floats> second = round_circle(turning.uniform()) * sqrt(1.0f - split);
            p.orientation = {first.x, first.y, second.x, second.y};
        }
        p.start_size = p.size;
        p.start_color = p.color;
        store_particle(p, work.columns.data + offset, work.columns.stride);
    }
}

/// Moves them to what they were spawned from. `which` is padded like a column.
SPARKBONE_DETAIL_KERNEL void place_at_sparks(const PageWork& work, const Spark* sparks, const std::uint32_t* which) {
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        const auto part = [&](PackedVec<4> Spark::* member) SPARKBONE_DETAIL_LAMBDA {
            return quads_to_lanes([&](std::size_t lane) SPARKBONE_DETAIL_LAMBDA {
                return Quad::load(&(sparks[which[offset + lane]].*member).x);
            });
        };
        Loaded<EffectLanes, Field::all> lanes{work.columns, offset};
        EffectLanes& p = lanes.particle;
        const Vec4<Floats> place = part(&Spark::position_and_size);
        const Vec4<Floats> turn = part(&Spark::turn);
        p.position = rotate(turn, p.position) + xyz(place);
        p.velocity = rotate(turn, p.velocity) + xyz(part(&Spark::velocity));
        p.orientation = after(turn, p.orientation);
        p.start_size = p.size = p.size * place.w;
        p.start_color = p.color = p.color * part(&Spark::color);
        p.custom = p.custom + part(&Spark::custom);
        lanes.store_changes();
    }
}

/// Leaves each where its instance was at the moment of its birth, with a share of that instance's motion in a second.
SPARKBONE_DETAIL_KERNEL void place_on_the_way(const PageWork& work, float seconds, float inherited) {
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        const OwnerLanes owners{work.owners, offset};
        const Mask travelled = owners.where(&Instance::moved) && !owners.where(&Instance::jumped);
        if (!any(travelled)) continue;
        FrameLanes now = owners.frame();
        const FrameLanes was = owners.frame(&Instance::other);
        const Vec3<Floats> way_back = was.translation - now.translation;
        const Floats back = minimum(Floats::load(work.pass.each_dt + offset) / seconds, 1.0f);
        // Counted from the instance, so that a far origin rounds nothing. A mirror turns round at once.
        now.translation = Vec3<Floats>{Floats{0.0f}};
        const Floats nearer = select(dot(was.rotation, now.rotation) < 0.0f, -1.0f, 1.0f);
        const FrameLanes then{{way_back * back, normalize(mix(now.rotation, was.rotation * nearer, back)),
                               mix(now.scale, abs(was.scale) * sign(now.scale), back)},
                              mix(now.size, was.size, back)};
        Loaded<EffectLanes, Field::all> lanes{work.columns, offset};
        EffectLanes& p = lanes.particle;
        // Away from the instance's origin, a turn moves the place of birth too.
        const Transforms before{way_back, was.rotation, abs(was.scale) * sign(now.scale)};
        const Vec3<Floats> way = now.local_vector(now.vector(p.position) - before.point(p.position));
        change_frame(then, now, travelled, p);
        p.velocity = select(travelled, mul_add(way, inherited, p.velocity), p.velocity);
        lanes.store_changes();
    }
}

/// Does what needs their final velocities, and ends the lives of those that are not finite.
SPARKBONE_DETAIL_KERNEL void finish_newborns(const LayerPlan& layer, const PageWork& work, const glm::vec3& shifted) {
    const bool heads = layer.desc->emitter.start.orientation == fx::Orientation::velocity;
    for (std::size_t offset = 0; offset < work.pass.count; offset += lane_count) {
        Loaded<EffectLanes, Field::all> lanes{work.columns, offset};
        EffectLanes& p = lanes.particle;
        const OwnerLanes owners{work.owners, offset};
        for (const fx::KeepInPlane& plane : layer.motion.planes) keep_in(plane, owners, shifted, true, p);
        for (const Drive& limit : layer.motion.speed_limits) limit_speed(maximum(owners.number(limit), 0.0f), p);
        if (heads) ShapeHeading{0}(p, 0.0f);
        const Vec4<Floats> rest = p.color + p.custom + p.orientation;
        p.life = life_unless_lost<Floats>(p.life,
                                          p.position + p.velocity + xyz(rest) + (rest.w + p.size + p.lifetime * 0.0f));
        lanes.store_changes();
    }
}

} // namespace SPARKBONE_DETAIL_ISA
} // namespace sparkbone::detail
