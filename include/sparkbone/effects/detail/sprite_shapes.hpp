#pragma once

#include <sparkbone/effects/detail/plan.hpp>

// How a particle becomes an `EffectSprite`, on the CPU and on the GPU.
namespace sparkbone::detail {

/// The first three quads of a sprite.
template <fx::Facing Facing> struct SpriteShape {
    fx::Sprites style;
    Viewpoint eye;
    bool turns;
    bool varies_aspect;
    float frame_scale;
    float soft;
    float material;

    template <Wide F, std::invocable<std::size_t, const Vec4<F>&> Write>
    SPARKBONE_DETAIL_INLINE void operator()(const BasicEffectParticle<F>& p, const BasicFrames<F>& frame,
                                            const Write& write) const {
        const Vec3<F> local = frame.vector(p.position);
        const F own_half = p.size * 0.5f;
        const F half = own_half * frame.size;
        Vec3<F> right;
        Vec3<F> up;
        const F aspect = varies_aspect ? p.aspect : F{1.0f};
        if constexpr (Facing == fx::Facing::camera) {
            F cosine = half;
            F sine = 0.0f;
            if (turns) {
                const glm::vec<2, F> around = round_circle(fract(mul_add(p.rotation, 1 / two_pi, 0.5f)));
                cosine = around.x * half;
                sine = around.y * half;
            }
            right = mul_add(eye.right, cosine, eye.up * sine);
            up = mul_add(eye.up, cosine * aspect, eye.right * (-sine * aspect));
        } else if constexpr (Facing == fx::Facing::flat) {
            const Vec4<F> turn = turns ? after(p.orientation, turn_about_z(p.rotation)) : p.orientation;
            right = frame.vector(rotate(turn, Vec3<F>{own_half, 0.0f, 0.0f}));
            up = frame.vector(rotate(turn, Vec3<F>{0.0f, own_half * aspect, 0.0f}));
        } else {
            const Vec3<F> to_eye = eye.orthographic
                                       ? Vec3<F>{-eye.forward}
                                       : normalize_or(eye.position - frame.translation - local, -eye.forward);
            if constexpr (Facing == fx::Facing::velocity) {
                const Vec3<F> velocity = frame.vector(p.velocity);
                const Vec3<F> motion = mul_add(to_eye, -dot(velocity, to_eye), velocity);
                const Vec3<F> heading = normalize_or(motion, eye.up);
                right = cross(heading, to_eye) * half;
                up = mul_add(heading, half * aspect, motion * (style.stretch / 2));
            } else {
                const Vec3<F> axis = frame.vector(rotate(p.orientation, Vec3<F>{0.0f, 1.0f, 0.0f}));
                right = normalize_or(cross(axis, to_eye), eye.right) * half;
                up = axis * (own_half * aspect);
            }
        }
        write(0, with_w(mul_add(up, F{2 * style.lift}, local) + frame.translation, p.frame * frame_scale));
        write(4, with_w(right, frame.size * soft));
        write(8, with_w(up, material));
    }
};

/// Calls `use` with the shape of a layer of sprites.
template <Object Use>
void with_sprite_shape(const LayerPlan& layer, const Viewpoint& eye, std::uint32_t material, const Use& use) {
    const fx::Sprites& style = *std::get_if<fx::Sprites>(&layer.desc->renderer);
    const auto as = [&]<fx::Facing Facing>() {
        use(SpriteShape<Facing>{style, eye, layer.draw.turns, layer.draw.varies_aspect, layer.draw.frame_scale,
                                layer.desc->material.soft, static_cast<float>(material)});
    };
    switch (style.facing) {
    case fx::Facing::camera: return as.template operator()<fx::Facing::camera>();
    case fx::Facing::velocity: return as.template operator()<fx::Facing::velocity>();
    case fx::Facing::flat: return as.template operator()<fx::Facing::flat>();
    case fx::Facing::upright: return as.template operator()<fx::Facing::upright>();
    }
}

/// `covering` is 0 for what only adds light.
template <Wide F>
SPARKBONE_DETAIL_INLINE Vec4<F> drawn_color(const Vec4<F>& color, F brightness, float covering, bool premultiply) {
    const F alpha = clamp(color.w, 0.0f, 1.0f);
    return premultiply ? with_w(xyz(color) * (brightness * alpha), alpha * covering)
                       : with_w(xyz(color) * brightness, alpha);
}

} // namespace sparkbone::detail
