#pragma once

#include <sparkbone/effects/detail/bounds.hpp>
#include <sparkbone/effects/detail/visibility.hpp>

namespace sparkbone::detail {

/// A trail, ribbon or beam, as points in the world with their final colours.
struct Strip {
    const SeenLayer* layer;
    std::size_t first_point;
    std::size_t quads;
    PackedVec<4> custom;
    std::size_t first_vertex = 0;
};

/// Gathers the strips that are in view, and writes their triangles.
SPARKBONE_DETAIL_ON_DEMAND
class StripList {
public:
    StripList(std::size_t max_vertices, const Allocator& allocator)
        : strips(allocator), points_(allocator), links_(allocator), max_vertices_(max_vertices) {}

    void clear() {
        strips.clear();
        points_used_ = vertices = left_out = 0;
    }

    void add(const WorldData& world, const Visibility& visibility, const SeenLayer& layer) {
        const fx::Renderer& renderer = layer.plan->desc->renderer;
        if (layer.plan->trails() != nullptr) add_trails(world, visibility, layer);
        else if (const auto* beams = std::get_if<fx::Beams>(&renderer)) add_beams(world, visibility, layer, *beams);
        else add_ribbons(world, visibility, layer);
    }

    [[nodiscard]] float depth_of(const Strip& strip, const Viewpoint& eye) const {
        const glm::vec3 middle{
            (points_[strip.first_point].position + points_[strip.first_point + strip.quads].position) * 0.5f};
        return dot(middle - eye.position, eye.forward) - strip.layer->look().depth_bias;
    }

    /// Writes strips of one layer, up to one for each lane.
    void write(std::span<const Strip> some, const Viewpoint& eye, bool premultiply, ColorVertex* out) const {
        const SeenLayer& layer = *some[0].layer;
        TrailJob jobs[lane_count];
        for (std::size_t lane = 0; lane < lane_count; ++lane) {
            const Strip& strip = some[lane < some.size() ? lane : 0];
            const std::size_t quads = lane < some.size() ? strip.quads : 0;
            jobs[lane] = {&points_[strip.first_point], quads, out + strip.first_vertex, quads};
        }
        std::visit(
            [&](const auto& style) {
                if constexpr (requires { style.width; }) {
                    const fx::Trails* const trails = layer.plan->trails();
                    const TrailLook look{Ramps<CurveKey>{style.width}, Ramps<GradientKey>{style.color},
                                         color_options(layer, premultiply),
                                         trails != nullptr ? maximum(trails->lifetime, 1e-9f) : 1.0f};
                    write_trails(jobs, look, eye);
                }
            },
            layer.plan->desc->renderer);
    }

    List<Strip> strips;
    std::size_t vertices = 0;
    std::size_t left_out = 0;

private:
    /// A particle of a ribbon.
    struct Link {
        std::uint64_t order;
        ConstColumns particle;
    };

    /// Returns the points to fill in, or none if there is no room.
    std::span<TrailPoint> start(const SeenLayer& layer, std::size_t points, const PackedVec<4>& custom) {
        if (points < 2) return {};
        if (6 * (points - 1) > max_vertices_ - vertices) {
            ++left_out;
            return {};
        }
        vertices += 6 * (points - 1);
        strips.push_back({&layer, points_used_, points - 1, custom});
        grow_to(points_, points_used_ + points);
        return {&points_[std::exchange(points_used_, points_used_ + points)], points};
    }

    static PackedVec<4> tinted(const glm::vec4& color, const glm::vec4& tint) {
        const glm::vec4 both = color * tint;
        return {both.x, both.y, both.z, glm::clamp(both.w, 0.0f, 1.0f)};
    }

    void add_trails(const WorldData& world, const Visibility& visibility, const SeenLayer& layer) {
        const TrailArena& arena = layer.kind->trails[layer.plan->index];
        const bool in_world = layer.plan->trails_in_world();
        for (std::uint32_t trail = 0; trail < arena.size(); ++trail) {
            if (arena[trail].owner == no_slot || !visibility.in_view(arena[trail].owner)) continue;
            const Instance& instance = world.instances[arena[trail].owner];
            const glm::vec4 tint = tint_of(layer, instance);
            const std::span<const TrailPoint> kept = arena.points(trail);
            const std::span<TrailPoint> points = start(layer, kept.size(), arena[trail].custom);
            for (std::size_t i = 0; i < points.size(); ++i) {
                points[i] = kept[i];
                points[i].color = tinted(glm::vec4{kept[i].color}, tint);
                if (in_world) continue;
                points[i].position = PackedVec<3>{instance.frame.transform().point(glm::vec3{kept[i].position})};
                points[i].size *= instance.frame.size;
            }
        }
    }

    void add_ribbons(const WorldData& world, const Visibility& visibility, const SeenLayer& layer) {
        links_.clear();
        visibility.for_each_page(world, layer, [&](const SeenPage& page) {
            for (std::size_t i = 0; i < page.count; ++i) {
                if (!page.has(i)) continue;
                const std::uint32_t slot = word_at(page.columns, owner_column, i);
                const Instance& instance = world.instances[slot];
                const std::uint32_t next =
                    layer.plan->next_id(instance, layer.kind->state(instance.row, layer.plan->index));
                links_.push_back({std::uint64_t{slot} << 32U | (next - word_at(page.columns, id_column, i)),
                                  {page.columns.data + i, page.columns.stride}});
            }
        });
        std::sort(links_.begin(), links_.end(), [](const Link& a, const Link& b) { return a.order < b.order; });
        for (std::size_t first = 0, end = 0; first < links_.size(); first = end) {
            const auto joins = [&](std::uint64_t a, std::uint64_t b) {
                return a >> 32U == b >> 32U && b - a < ribbon_gap;
            };
            for (++end; end < links_.size() && joins(links_[end - 1].order, links_[end].order);) ++end;
            add_ribbon(layer, world.instances[links_[first].order >> 32U], {&links_[first], end - first});
        }
    }

    /// It runs from 0 to 1 over its particles' lives, so that it stays still as they come and go. If they are all as
    /// old, as after a burst, it runs over their count.
    void add_ribbon(const SeenLayer& layer, const Instance& instance, std::span<const Link> links) {
        const EffectParticle newest = particle_at(links.front().particle, 0);
        const Range lifetime = layer.plan->desc->emitter.start.lifetime.value;
        const bool by_life = lifetime.low == lifetime.high && newest.life != particle_at(links.back().particle, 0).life;
        const glm::vec4 tint = tint_of(layer, instance);
        const Transform frame = instance.frame.transform();
        const std::span<TrailPoint> points = start(layer, links.size(), PackedVec<4>{newest.custom});
        for (std::size_t i = 0; i < points.size(); ++i) {
            const EffectParticle p = particle_at(links[i].particle, 0);
            points[i] = {PackedVec<3>{frame.point(p.position)}, p.size * instance.frame.size, tinted(p.color, tint),
                         by_life ? 1 - p.life : static_cast<float>(i) / static_cast<float>(points.size() - 1)};
        }
    }

    /// Zigzags on zigzags, each twice as fine and about half as wide. It is zero at both ends, and at most 1 long.
    static glm::vec2 stray(std::uint32_t seed, float along, std::uint32_t segments) {
        glm::vec2 sum{0};
        float total = 0;
        float weight = 1;
        for (std::uint32_t pieces = 2; pieces < 2 * segments; pieces *= 2) {
            const auto corner = [&](std::uint32_t at) {
                const std::uint32_t bits = combine(seed, pieces + at);
                const float out = at % pieces == 0 ? 0.0f : 0.4f + 0.6f * static_cast<float>(bits & 0xffffU) / 65535;
                return round_circle(static_cast<float>(bits >> 16U) / 65536) * out;
            };
            const float place = along * static_cast<float>(pieces);
            const std::uint32_t before = minimum(static_cast<std::uint32_t>(place), pieces - 1);
            sum += mix(corner(before), corner(before + 1), place - static_cast<float>(before)) * weight;
            total += weight;
            weight *= 0.6f;
        }
        return total > 0 ? sum / total : sum;
    }

    void add_beams(const WorldData& world, const Visibility& visibility, const SeenLayer& layer,
                   const fx::Beams& beams) {
        visibility.for_each_page(world, layer, [&](const SeenPage& page) {
            for (std::size_t i = 0; i < page.count; ++i)
                if (page.has(i))
                    add_beam(world, layer, beams, world.instances[word_at(page.columns, owner_column, i)],
                             particle_at(page.columns, i));
        });
    }

    void add_beam(const WorldData& world, const SeenLayer& layer, const fx::Beams& beams, const Instance& instance,
                  const EffectParticle& p) {
        const BeamEnds ends{world, *layer.plan, instance};
        const Transform frame = instance.frame.transform();
        const glm::vec3 from = ends.from(frame.point(p.position));
        const glm::vec3 to = ends.to(frame.point(p.position));
        if (!is_finite(from + to + ends.jitter)) return;
        // Found in the instance's frame, so that a turned effect is the same effect.
        const Axis axis{signs_of(frame.scale) * (glm::conjugate(frame.rotation) * (to - from))};
        const auto side = [&](float share) {
            return frame.rotation * (signs_of(frame.scale) * axis.spoke(share)) * ends.jitter;
        };
        const glm::vec3 sides[] = {side(0), side(0.25f)};
        const auto shape = static_cast<std::uint32_t>(static_cast<std::int64_t>(instance.age * beams.jitter_rate));
        const PackedVec<4> color = tinted(p.color, tint_of(layer, instance));
        const std::span<TrailPoint> points = start(layer, beams.segments + 1, PackedVec<4>{p.custom});
        for (std::size_t i = 0; i < points.size(); ++i) {
            const float along = static_cast<float>(i) / static_cast<float>(beams.segments);
            const glm::vec2 off = ends.jitter > 0 ? stray(combine(p.id, shape), along, beams.segments) : glm::vec2{0};
            points[i] = {PackedVec<3>{mix(from, to, along) + sides[0] * off.x + sides[1] * off.y},
                         p.size * instance.frame.size, color, along};
        }
    }

    List<TrailPoint> points_;
    List<Link> links_;
    std::size_t points_used_ = 0;
    std::size_t max_vertices_;
};

} // namespace sparkbone::detail
