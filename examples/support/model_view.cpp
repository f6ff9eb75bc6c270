#include "model_view.hpp"

#include <sparkbone/core/aabb.hpp>

namespace example {

ModelView::ModelView(const sb::Model& model) : model_(model), overwritten_(model.meshes.size()) {
    for (const sb::Mesh& mesh : model.meshes) {
        const sb::Skin& skin = model.skins[mesh.skin];
        hidden.push_back(!mesh.visible);
        buffers_.push_back(or_quit(sb::gl::MeshBuffers::create(mesh, skin.joints.size())));
        sb::Aabb box;
        for (const glm::vec3& position : mesh.positions) box.add(position);
        middles_.emplace_back(skin.inverse_binds[0] * glm::vec4{box.center(), 1});
    }
    for (const sb::Skin& skin : model.skins) skin_starts_.push_back(skin_starts_.back() + skin.joints.size());
}

void ModelView::write_palette(std::span<const glm::mat4> model_matrices, std::span<glm::mat4> palette) const {
    for (std::size_t i = 0; i < model_.skins.size(); ++i)
        sb::skin_matrices(model_.skins[i], model_matrices, palette.subspan(skin_starts_[i]));
}

void ModelView::draw(const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera,
                     const sb::gl::CrowdBuffer& crowd) const {
    for (const std::size_t i : drawing_order(camera)) {
        const sb::Mesh& mesh = model_.meshes[i];
        renderer.draw(buffers_[i], crowd, skin_starts_[mesh.skin], camera, materials_.begin(mesh, renderer));
    }
    materials_.end(renderer);
}

std::vector<std::size_t> ModelView::drawing_order(const sb::gl::Camera& camera) const {
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i < model_.meshes.size(); ++i)
        if (!hidden[i]) order.push_back(i);
    const auto rank = [&](std::size_t i) {
        const sb::Mesh& mesh = model_.meshes[i];
        if (!materials_.blends(mesh) || characters_.empty()) return std::tuple{materials_.blends(mesh), 0.0f, i};
        const glm::mat4& joint = characters_[0].matrices[model_.skins[mesh.skin].joints[0]];
        const float depth = (camera.view * characters_[0].world * joint * glm::vec4{middles_[i], 1}).z;
        return std::tuple{true, std::isfinite(depth) ? depth : 0.0f, i};
    };
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return rank(a) < rank(b); });
    return order;
}

void ModelView::draw(const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera) {
    for (const std::size_t i : drawing_order(camera)) draw_mesh(i, renderer, camera);
    materials_.end(renderer);
}

void ModelView::draw_mesh(std::size_t i, const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera) {
    const sb::Mesh& mesh = model_.meshes[i];
    const sb::Skin& skin = model_.skins[mesh.skin];
    const sb::gl::MeshOptions look = materials_.begin(mesh, renderer);
    vertices_.resize(mesh.positions.size());
    const sb::SkinOutput out{{vertices_, &sb::gl::MeshVertex::position}, {vertices_, &sb::gl::MeshVertex::normal}};

    // Morphs are applied on the CPU, so a mesh that has any is drawn one character at a time.
    if (on_cpu || !mesh.morph_targets.empty()) {
        for (const Character& character : characters_) {
            skinner_.skin(model_, mesh, character.matrices, character.morph_weights, out, {method});
            buffers_[i].set_vertices(vertices_);
            const sb::MeshInstance placed[] = {sb::MeshInstance::from(character.world)};
            renderer.draw(buffers_[i], placed, camera, look);
        }
        overwritten_[i] = true;
        return;
    }
    if (overwritten_[i]) buffers_[i] = sb::gl::MeshBuffers{mesh, skin.joints.size()};
    overwritten_[i] = false;

    palettes_.resize(characters_.size() * skin.joints.size());
    for (std::size_t c = 0; c < characters_.size(); ++c)
        sb::skin_matrices(skin, characters_[c].matrices, std::span{palettes_}.subspan(c * skin.joints.size()),
                          characters_[c].world);
    if (method == sb::SkinMethod::linear) {
        renderer.draw(buffers_[i], palettes_, camera, look);
    } else {
        duals_.resize(palettes_.size());
        std::transform(palettes_.begin(), palettes_.end(), duals_.begin(), sb::DualQuaternion::from_matrix);
        renderer.draw(buffers_[i], duals_, camera, look);
    }
}

} // namespace example
