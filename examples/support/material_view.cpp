#include "material_view.hpp"

namespace example {

MaterialView::MaterialView(const sb::Model& model) : model_(model) {
    for (const sb::Material& it : model.materials)
        by_material_.push_back({texture_for(it.base_color_image, it.base_color_mapping.sampler),
                                texture_for(it.emissive_image, it.emissive_mapping.sampler)});
}

GLuint MaterialView::texture_for(std::size_t image, const sb::Sampler& sampler) {
    if (image == sb::no_index) return white_.id();
    for (auto [it, end] = by_image_.equal_range(image); it != end; ++it)
        if (it->second.first == sampler) return it->second.second.id();
    sb::gl::Texture texture{model_.images[image], sb::gl::Encoding::linear, sampler};
    return by_image_.emplace(image, std::pair{sampler, std::move(texture)})->second.second.id();
}

const sb::Material& MaterialView::of(const sb::Mesh& mesh) const {
    static const sb::Material plain{.double_sided = true};
    return mesh.material == sb::no_index ? plain : model_.materials[mesh.material];
}

sb::gl::MeshOptions MaterialView::begin(const sb::Mesh& mesh, const sb::gl::MeshRenderer& renderer) const {
    constexpr GLint emissive_unit = 6;
    const sb::Material& material = of(mesh);
    const Textures textures = mesh.material == sb::no_index ? Textures{} : by_material_[mesh.material];
    (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);
    (blends(mesh) ? glEnable : glDisable)(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(blends(mesh) ? GL_FALSE : GL_TRUE);
    glActiveTexture(GL_TEXTURE0 + emissive_unit);
    glBindTexture(GL_TEXTURE_2D, textures.emissive);
    glActiveTexture(GL_TEXTURE0);

    const auto at = [&](const char* name) { return glGetUniformLocation(renderer.program(), name); };
    glUseProgram(renderer.program());
    glUniform1i(at("u_unlit"), material.unlit ? 1 : 0);
    glUniform1i(at("u_blended"), blends(mesh) ? 1 : 0);
    glUniform1i(at("u_emissive_map"), emissive_unit);
    // The adapter's meshes carry one set of coordinates, so a map on the second is not shown.
    const glm::vec3 emissive = material.emissive_mapping.second_uvs ? glm::vec3{0} : material.emissive;
    glUniform3fv(at("u_emissive"), 1, &emissive.x);
    glUniformMatrix3fv(at("u_emissive_transform"), 1, GL_FALSE, &material.emissive_mapping.transform[0].x);
    return {.texture = textures.base_color,
            .color = material.base_color,
            .alpha_cutoff = material.alpha_mode == sb::AlphaMode::mask ? material.alpha_cutoff : 0};
}

} // namespace example
