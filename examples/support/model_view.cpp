#include "model_view.hpp"

namespace example {

ModelView::ModelView(const sb::Model& model)
    : hidden(model.meshes.size()), model_(model), overwritten_(model.meshes.size()) {
    for (const sb::Mesh& mesh : model.meshes) buffers_.emplace_back(mesh, model.skins[mesh.skin].joints.size());
    for (const sb::Image& image : model.images) textures_.emplace_back(image);
}

sb::gl::MeshOptions ModelView::look_of(const sb::Mesh& mesh) const {
    if (mesh.material == sb::no_index) return {};
    const sb::Material& material = model_.materials[mesh.material];
    return {material.base_color_image == sb::no_index ? 0 : textures_[material.base_color_image].id(),
            material.base_color};
}

void ModelView::draw(const sb::gl::MeshRenderer& renderer, const sb::gl::Camera& camera) {
    for (std::size_t i = 0; i < model_.meshes.size(); ++i) {
        if (hidden[i]) continue;
        const sb::Mesh& mesh = model_.meshes[i];
        const sb::Skin& skin = model_.skins[mesh.skin];
        vertices_.resize(mesh.positions.size());
        const sb::SkinOutput out{{vertices_, &sb::gl::MeshVertex::position}, {vertices_, &sb::gl::MeshVertex::normal}};

        // Morphs are applied on the CPU, so a mesh that has any is drawn one character at a time.
        if (on_cpu || !mesh.morph_targets.empty()) {
            for (const Character& character : characters_) {
                skinner_.skin(model_, mesh, character.matrices, character.morph_weights, out, {method});
                buffers_[i].set_vertices(vertices_);
                const sb::MeshInstance placed[] = {sb::MeshInstance::from(character.world)};
                renderer.draw(buffers_[i], placed, camera, look_of(mesh));
            }
            overwritten_[i] = true;
            continue;
        }
        if (overwritten_[i]) buffers_[i] = sb::gl::MeshBuffers{mesh, skin.joints.size()};
        overwritten_[i] = false;

        palettes_.resize(characters_.size() * skin.joints.size());
        for (std::size_t c = 0; c < characters_.size(); ++c)
            sb::skin_matrices(skin, characters_[c].matrices, std::span{palettes_}.subspan(c * skin.joints.size()),
                              characters_[c].world);
        if (method == sb::SkinMethod::linear) {
            renderer.draw(buffers_[i], palettes_, camera, look_of(mesh));
        } else {
            duals_.resize(palettes_.size());
            std::transform(palettes_.begin(), palettes_.end(), duals_.begin(), sb::DualQuaternion::from_matrix);
            renderer.draw(buffers_[i], duals_, camera, look_of(mesh));
        }
    }
}

} // namespace example
