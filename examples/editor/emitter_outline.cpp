#include "panels.hpp"
#include "theme.hpp"

namespace editor {
namespace {

/// Draws lines in an emitter's frame.
class Outline {
public:
    Outline(const glm::mat4& to_clip, const Area& area, ImU32 color) : to_clip_(to_clip), area_(area), color_(color) {}

    void operator()(const sb::FromPoint& point) const { (*this)(sb::FromBox{glm::vec3{0.02f}}, point.position); }
    void operator()(const sb::FromSphere& sphere) const {
        for (int axis = 0; axis < 3; ++axis) circle(glm::mat3{1}[axis], sphere.radius);
        circle({0, 1, 0}, sphere.inner_radius);
    }
    void operator()(const sb::FromBox& box, const glm::vec3& middle = glm::vec3{0}) const {
        const auto corner = [&](int bits) {
            return middle + glm::mix(-box.half_size, box.half_size, glm::vec3{bits & 1, (bits >> 1) & 1, bits >> 2});
        };
        for (int from = 0; from < 8; ++from)
            for (const int bit : {1, 2, 4})
                if ((from & bit) == 0) line(corner(from), corner(from | bit));
    }
    void operator()(const sb::FromCone& cone) const {
        constexpr float side = 0.5f;
        const float mouth = cone.radius + side * std::sin(cone.angle);
        const float height = side * std::cos(cone.angle);
        circle(cone.axis, cone.radius);
        circle(cone.axis, mouth, height);
        for (const float turn : {0.0f, 0.25f, 0.5f, 0.75f})
            line(round(cone.axis, cone.radius, 0, turn), round(cone.axis, mouth, height, turn));
    }
    void operator()(const sb::FromDisc& disc) const {
        circle(disc.axis, disc.radius);
        circle(disc.axis, disc.inner_radius);
    }
    void operator()(const sb::FromLine& segment) const { line(segment.from, segment.to); }
    void operator()(const sb::fx::FromSurface&) const {}

private:
    static glm::vec3 round(const glm::vec3& axis, float radius, float height, float turn) {
        const glm::vec3 z{0, 0, 1};
        const float angle = turn * glm::two_pi<float>();
        return glm::quat{z, sb::normalize_or(axis, z)} *
               glm::vec3{radius * std::cos(angle), radius * std::sin(angle), height};
    }
    void circle(const glm::vec3& axis, float radius, float height = 0) const {
        constexpr int sides = 48;
        for (int i = 0; i < sides && radius > 0; ++i)
            line(round(axis, radius, height, static_cast<float>(i) / sides),
                 round(axis, radius, height, static_cast<float>(i + 1) / sides));
    }
    void line(const glm::vec3& from, const glm::vec3& to) const {
        const glm::vec4 a = to_clip_ * glm::vec4{from, 1};
        const glm::vec4 b = to_clip_ * glm::vec4{to, 1};
        const auto place = [&](const glm::vec4& p) {
            return area_.at(0.5f + 0.5f * p.x / p.w, 0.5f - 0.5f * p.y / p.w);
        };
        if (a.z > -a.w && b.z > -b.w) ImGui::GetWindowDrawList()->AddLine(place(a), place(b), color_);
    }

    glm::mat4 to_clip_;
    Area area_;
    ImU32 color_;
};

glm::vec3 driven_value(const sb::EffectAssetDesc& effect, const sb::Driven<glm::vec3>& field) {
    glm::vec3 value = field.value;
    for (const sb::fx::Parameter& parameter : effect.parameters)
        std::visit(
            [&](const auto& kind) {
                value *= glm::vec3{kind.name == field.parameter ? kind.value : decltype(kind.value){1}};
            },
            parameter);
    return value;
}

} // namespace

void show_emitter_outline(const Workspace& workspace, const Area& area) {
    const Document& document = workspace.document;
    if (!document.layer) return;
    const sb::fx::Emitter& emitter = document.effect.layers[*document.layer].emitter;
    if (!emitter.source.layer.empty()) return;
    const sb::gl::Camera camera = workspace.orbit.camera(area.size.x / area.size.y);
    const sb::Transform shape{.translation = driven_value(document.effect, emitter.position),
                              .scale = driven_value(document.effect, emitter.scale)};
    const glm::mat4 to_clip = camera.projection * camera.view * workspace.preview.placement().matrix() * shape.matrix();
    std::visit(Outline{to_clip, area, layer_color(*document.layer, 0.55f)}, emitter.shape);
}

} // namespace editor
