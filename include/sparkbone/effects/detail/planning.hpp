#pragma once

#include <sparkbone/effects/detail/identity.hpp>
#include <sparkbone/effects/detail/plan.hpp>

// From a description that has been checked to its plan.
namespace sparkbone::detail {

inline glm::vec4 as_vec4(float number) { return glm::vec4{number}; }
inline glm::vec4 as_vec4(const Range& range) { return {range.low, range.high, 0, 0}; }
inline glm::vec4 as_vec4(const glm::vec3& vector) { return {vector, 0}; }
inline glm::vec4 as_vec4(const glm::vec4& color) { return color; }

SPARKBONE_DETAIL_ON_DEMAND
class LayerPlanner {
public:
    LayerPlanner(const EffectAssetDesc& effect, const EffectLibrary& library, LayerPlan& plan)
        : effect_(effect), library_(library), plan_(plan), layer_(*plan.desc) {}

    void run() {
        plan_emission(layer_.emitter);
        plan_start(layer_.emitter);
        // These set a size or a colour outright, so they go before the modules that multiply it.
        for (const fx::Module& module : layer_.modules) {
            if (const auto* size = std::get_if<SizeOverLife>(&module)) add_look(prepared(*size), plan_.sets_size);
            if (const auto* color = std::get_if<ColorOverLife>(&module)) add_look(prepared(*color), plan_.sets_color);
        }
        for (const fx::Module& module : layer_.modules) std::visit([&](const auto& it) { this->add(it); }, module);
        plan_.needs_short_steps = !plan_.custom_forces.empty();
        for (const LayerForce& it : plan_.forces)
            if (!std::holds_alternative<SteadyForce>(it.force) && !std::holds_alternative<NoiseForce>(it.force))
                plan_.needs_short_steps = true;
        plan_drawing();
    }

private:
    template <Drivable T> [[nodiscard]] Drive drive(const Driven<T>& driven) const {
        if (driven.parameter.empty()) return {as_vec4(driven.value)};
        return {as_vec4(driven.value), static_cast<std::uint32_t>(index_by_name(effect_.parameters, driven.parameter))};
    }

    /// Whether a source's events are at places that the instance carries along, which the world's surfaces are not.
    [[nodiscard]] bool goes_with_instance(const fx::Source& source) const {
        const EffectLayer& parent = effect_.layers[index_by_name(effect_.layers, source.layer)];
        for (const fx::Module& module : parent.modules) {
            const auto* const collide = std::get_if<fx::Collide>(&module);
            if (collide == nullptr || (!collide->query && collide->world_solids.empty())) continue;
            if (source.on == fx::Moment::collision || (source.on == fx::Moment::death && collide->kill)) return false;
        }
        return parent.space == Space::local;
    }

    void plan_emission(const fx::Emitter& emitter) {
        const auto named = static_cast<std::uint32_t>(DescHash::of(layer_.name));
        plan_.key = emitter.seed != 0 ? scramble(emitter.seed) : (layer_.name.empty() ? ~plan_.index : named);
        plan_.emission = {.bursts = emitter.bursts, .duration = open_ended(emitter.duration), .loop = emitter.loop};
        plan_.rate = drive(emitter.rate);
        plan_.rate_over_distance = drive(emitter.rate_over_distance);
        plan_.amount = drive(emitter.amount);
        plan_.has_source = !emitter.source.layer.empty();
        plan_.born_on_the_way =
            layer_.space == Space::world && (!plan_.has_source || goes_with_instance(emitter.source));
        plan_.carried_velocity = emitter.inherit_velocity + (plan_.has_source ? emitter.source.inherit_velocity : 0);
        const bool steady = plan_.has_source || emitter.rate.value > 0 || emitter.rate_over_distance.value > 0;
        double last = steady ? plan_.emission.duration : 0;
        for (const TimedBurst& burst : emitter.bursts)
            last = maximum(last, burst.time + static_cast<double>(burst.interval) * burst.repeats);
        // Rounded up, so that the last burst is never just past the end.
        plan_.ends_at = emitter.loop && plan_.emission.duration < endless && (steady || !emitter.bursts.empty())
                            ? endless
                            : minimum(static_cast<float>(last * (1 + 2e-7)), plan_.emission.duration);
    }

    void plan_start(const fx::Emitter& emitter) {
        const fx::Start& start = emitter.start;
        plan_.start = {.position = drive(emitter.position),
                       .scale = drive(emitter.scale),
                       .speed = drive(start.speed),
                       .velocity = drive(start.velocity),
                       .lifetime = drive(start.lifetime),
                       .size = drive(start.size),
                       .color = drive(start.color),
                       .custom = drive(start.custom),
                       .palette = Ramps<GradientKey>{start.palette},
                       .orientation = to_xyzw(rotation_between({0, 0, 1}, start.normal))};
        plan_.start.lifetime.value = (glm::min)(plan_.start.lifetime.value, endless);
        // One that lives just as long as its cycle must be gone when the next is born, however its life was rounded.
        if (emitter.loop && !emitter.bursts.empty() && plan_.start.lifetime.value.y < endless)
            plan_.start.lifetime.value *= 0.9998f;
        std::visit(
            [&]<Object Shape>(const Shape& shape) {
                if constexpr (std::same_as<Shape, fx::FromSurface>) {
                    plan_.start.shape.shape = ShapeKind::mesh;
                    plan_.start.shape.mesh = library_.surfaces()[index_by_name(library_.surfaces(), shape.name)].second;
                } else {
                    plan_.start.shape.shape = shape;
                }
            },
            emitter.shape);
        plan_.draw.turns = start.rotation.low != 0 || start.rotation.high != 0;
        plan_.draw.varies_aspect = start.aspect.low != 1 || start.aspect.high != 1;
        plan_.draw.has_custom = start.custom.value != glm::vec4{0} || emitter.source.inherit_custom;
    }

    void add_look(const LayerLook& look, bool& is_set) {
        plan_.looks.push_back(look);
        is_set = true;
    }
    void add_steady(const Driven<glm::vec3>& direction, const Driven<float>& strength, Space space) {
        if (space == Space::local && direction.parameter.empty() && strength.parameter.empty())
            plan_.motion.acceleration += direction.value * strength.value;
        else plan_.forces.push_back({SteadyForce{drive(direction), drive(strength)}, space});
    }
    void add_damping(const Driven<float>& strength) {
        if (strength.parameter.empty()) plan_.motion.damping += strength.value;
        else plan_.motion.driven_damping.push_back(drive(strength));
    }

    void add(const fx::Gravity& gravity) { add_steady(gravity.acceleration, 1, gravity.space); }
    void add(const fx::Drag& drag) { add_damping(drag.strength); }
    void add(const fx::Wind& wind) {
        add_steady(wind.velocity, wind.strength, wind.space);
        add_damping(wind.strength);
    }
    void add(const fx::Attractor& it) {
        plan_.forces.push_back({AttractorForce{drive(it.position), drive(it.strength), it.radius}, it.space});
    }
    void add(const fx::Vortex& it) {
        plan_.forces.push_back(
            {VortexForce{drive(it.center), normalize(it.axis), drive(it.strength), drive(it.pull)}, it.space});
    }
    void add(const fx::Noise& it) {
        plan_.reads_clocks = plan_.reads_clocks || it.space == Space::local;
        const CurlWaves waves{{it.strength.value, it.frequency, it.speed, it.seed}};
        plan_.forces.push_back({NoiseForce{waves, drive(Driven<float>{1.0f, it.strength.parameter})}, it.space});
    }
    void add(const fx::VectorField& it) {
        const glm::vec3 points{glm::uvec3{it.columns, it.rows, it.slices}};
        plan_.forces.push_back({GridForce{it.vectors, points, it.center, it.half_size, drive(it.strength)}, it.space});
    }
    void add(const fx::SpeedLimit& limit) { plan_.motion.speed_limits.push_back(drive(limit.speed)); }
    void add(const fx::KeepInPlane& it) { plan_.motion.planes.push_back({normalize(it.normal), it.point, it.space}); }
    void add(const fx::Collide& it) {
        plan_.collisions.push_back({{it.bounce, it.friction, it.kill, it.radius, it.rest_speed},
                                    SolidSet{it.solids},
                                    SolidSet{it.world_solids},
                                    it.query,
                                    it.align});
    }
    void add(const SizeOverLife&) {}
    void add(const ColorOverLife&) {}
    void add(const fx::SizeBySpeed& it) {
        add_look(
            LookOverLife<Field::size, ShowBySpeed<CurveKey>>{{Ramps<CurveKey>{it.curve}, it.speed, !plan_.sets_size}},
            plan_.sets_size);
    }
    void add(const fx::ColorBySpeed& it) {
        add_look(LookOverLife<Field::color, ShowBySpeed<GradientKey>>{{Ramps<GradientKey>{it.gradient}, it.speed,
                                                                       !plan_.sets_color}},
                 plan_.sets_color);
    }
    void add(const Spin& spin) {
        plan_.looks.emplace_back(prepared(spin));
        plan_.draw.turns = true;
    }
    void add(const Flipbook& book) {
        if (book.frames == 0) return;
        plan_.looks.emplace_back(prepared(book));
        // Played once, it ends on its last frame, and does not fade on into the first.
        if (layer_.material.blend_frames && book.per_second == 0)
            plan_.draw.frame_scale = 1 - 1 / static_cast<float>(book.frames);
    }
    void add(const fx::AspectOverLife& it) {
        plan_.shapings.emplace_back(ShapeAspect{Ramps<CurveKey>{it.curve}});
        plan_.draw.varies_aspect = true;
    }
    void add(const fx::CustomOverLife& it) {
        plan_.shapings.emplace_back(ShapeCustom{Ramps<GradientKey>{it.values}});
        plan_.draw.has_custom = true;
    }
    void add(const fx::Tumble& it) {
        plan_.shapings.emplace_back(ShapeTumble{{it.speed, it.slow_below, normalize_or(it.settle, glm::vec3{0})}});
    }
    void add(const fx::FaceVelocity& it) { plan_.shapings.emplace_back(ShapeHeading{it.least_speed}); }
    void add(const fx::Custom& custom) {
        const ModuleDesc& module = *library_.find_module(custom.type);
        const auto seed = static_cast<std::uint32_t>(plan_.custom_forces.size() + plan_.custom_last.size());
        CustomStage stage{Access::internals(library_, custom.type), {}, seed + 1};
        for (const ModuleField& field : module.fields) {
            const std::size_t set = index_by_name(custom.settings, field.name);
            stage.fields.push_back(std::visit([&](const auto& value) { return this->drive(value); },
                                              set < custom.settings.size() ? custom.settings[set].value : field.value));
        }
        (module.stage == ModuleStage::force ? plan_.custom_forces : plan_.custom_last).push_back(std::move(stage));
        plan_.reads_clocks = true;
        plan_.motion.after_custom = !plan_.custom_forces.empty();
        plan_.draw.turns = plan_.draw.varies_aspect = plan_.draw.has_custom = true;
    }

    static float half_width(const Curve& width) {
        float most = width.empty() ? 1 : 0;
        for (const CurveKey& key : width) most = maximum(most, key.value);
        return most / 2;
    }

    void plan_drawing() {
        const fx::Material& material = layer_.material;
        DrawPlan& draw = plan_.draw;
        draw.color = drive(material.color);
        draw.intensity = drive(material.intensity);
        ContentHash key;
        key.add_text(material.texture).add_number(static_cast<std::uint64_t>(material.blend));
        key.add_number(material.columns).add_number(material.rows).add_number(material.blend_frames ? 1 : 0);
        key.add_number(static_cast<std::uint64_t>(material.order));
        const fx::Renderer& renderer = layer_.renderer;
        if (const auto* sprites = std::get_if<fx::Sprites>(&renderer)) {
            draw.reach_by_size = 0.70712f + std::abs(sprites->lift);
            if (sprites->facing == fx::Facing::velocity)
                draw.reach_by_speed = sprites->stretch * (0.5f + std::abs(sprites->lift));
            key.add_number(0);
        } else if (const auto* meshes = std::get_if<fx::Meshes>(&renderer)) {
            draw.reach_by_size = meshes->radius;
            key.add_number(1).add_text(meshes->mesh);
        } else if (const auto* lights = std::get_if<fx::Lights>(&renderer)) {
            draw.reach_by_size = lights->range;
        } else if (const auto* trails = std::get_if<fx::Trails>(&renderer)) {
            draw.reach_by_size = half_width(trails->width);
            plan_.layout = PageLayout::with_trails();
        } else if (const auto* ribbon = std::get_if<fx::Ribbon>(&renderer)) {
            draw.reach_by_size = half_width(ribbon->width);
        } else if (const auto* beams = std::get_if<fx::Beams>(&renderer)) {
            draw.reach_by_size = half_width(beams->width);
            draw.beam_from = drive(beams->from.position);
            draw.beam_to = drive(beams->to.position);
            draw.jitter = drive(beams->jitter);
        }
        draw.batch_key = key.value();
    }

    const EffectAssetDesc& effect_;
    const EffectLibrary& library_;
    LayerPlan& plan_;
    const EffectLayer& layer_;
};

SPARKBONE_DETAIL_ON_DEMAND
EffectPlan plan_effect(EffectAssetDesc checked, const EffectLibrary& library) {
    EffectPlan plan;
    plan.desc = std::move(checked);
    plan.identity = DescHash::of(plan.desc);
    for (const fx::Parameter& parameter : plan.desc.parameters)
        plan.defaults.emplace_back(std::visit([](const auto& it) { return as_vec4(it.value); }, parameter));
    plan.layers.resize(plan.desc.layers.size());
    for (std::uint32_t i = 0; i < plan.layers.size(); ++i) {
        LayerPlan& layer = plan.layers[i];
        layer.desc = &plan.desc.layers[i];
        layer.index = i;
        LayerPlanner<>{plan.desc, library, layer}.run();
        const fx::Source& source = layer.desc->emitter.source;
        if (!layer.desc->enabled) continue;
        if (layer.has_source) {
            plan.layers[index_by_name(plan.desc.layers, source.layer)]
                .listeners[static_cast<std::size_t>(source.on)]
                .push_back(i);
        } else {
            plan.ends_at = minimum(maximum(plan.ends_at, layer.desc->delay + layer.ends_at), endless);
        }
    }
    // A layer that is off may still have particles from before a reload, and so comes first too.
    for (const LayerPlan& layer : plan.layers)
        if (!layer.has_source || !layer.desc->enabled) plan.birth_order.push_back(layer.index);
    for (std::size_t i = 0; i < plan.birth_order.size(); ++i)
        for (const std::vector<std::uint32_t>& listeners : plan.layers[plan.birth_order[i]].listeners)
            plan.birth_order.insert(plan.birth_order.end(), listeners.begin(), listeners.end());
    return plan;
}

} // namespace sparkbone::detail
