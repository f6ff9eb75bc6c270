#include "effect_scene.hpp"

#include "effect_scene_film.hpp"
#include "effect_scene_meshes.hpp"
#include "effect_scene_textures.hpp"

#include <sparkbone/gl/effect_renderer.hpp>
#ifdef GL_VERSION_4_3
#include <sparkbone/gl/gpu_layers.hpp>
#endif

namespace example {

struct EffectScene::Parts {
    sb::gl::EffectRenderer renderer = or_quit(sb::gl::EffectRenderer::create());
    sb::EffectDrawList list{sb::gl::EffectRenderer::list_options()};
#ifdef GL_VERSION_4_3
    sb::Result<sb::gl::GpuLayers> gpu = sb::gl::GpuLayers::create();
    std::string gpu_fault = gpu.error().message;

    void note(const sb::Result<void>& outcome) {
        if (!outcome) gpu_fault = outcome.error().message;
    }
#endif
    Backdrop backdrop;
    Film film;
    std::map<std::string, sb::gl::Texture> textures;
    std::vector<sb::gl::MeshBuffers> meshes;
    std::size_t draws = 0;
    std::vector<std::string> unknown_names;

    void fill(const sb::EffectWorld& world, const sb::EffectView& view) {
#ifdef GL_VERSION_4_3
        if (gpu) return note(gpu->fill(list, world, view));
#endif
        list.fill(world, view);
    }

    GLuint add_texture(const std::string& name, sb::gl::Texture texture) {
        const GLuint id = textures.insert_or_assign(name, std::move(texture)).first->second.id();
        renderer.set_texture(name, id);
        return id;
    }
};

EffectScene::EffectScene() : parts_(std::make_unique<Parts>()) {
    for (const sb::Mesh& mesh : effect_meshes())
        parts_->renderer.set_mesh(mesh.name, parts_->meshes.emplace_back(mesh));
}

EffectScene::~EffectScene() = default;

void EffectScene::update(sb::EffectWorld& world, float dt) {
#ifdef GL_VERSION_4_3
    if (parts_->gpu) return parts_->note(parts_->gpu->update(world, dt));
#endif
    world.update(dt);
}

void EffectScene::update_on_cpu(sb::EffectWorld& world, float dt) { world.update(dt); }

#ifdef GL_VERSION_4_3
void EffectScene::clear_gpu_layers() {
    if (parts_->gpu) parts_->gpu->clear();
}

std::size_t EffectScene::gpu_particles() const { return parts_->gpu ? parts_->gpu->particles() : 0; }

std::size_t EffectScene::gpu_particles(sb::EffectHandle instance, std::size_t layer) const {
    return parts_->gpu ? parts_->gpu->particles(instance, layer) : 0;
}

const std::string& EffectScene::gpu_fault() const { return parts_->gpu_fault; }
#endif

void EffectScene::draw(const sb::EffectWorld& world, const sb::gl::Camera& camera, glm::ivec4 viewport) {
    if (viewport.z <= 0 || viewport.w <= 0) return;
    Parts& parts = *parts_;
    const sb::EffectView view = sb::EffectView::from_camera(camera.view, camera.projection);
    parts.fill(world, view);
    const std::span<const sb::EffectBatch> batches = parts.list.batches();
    const std::span<const sb::EffectLight> lights = parts.list.lights();
    for (const sb::EffectBatch& batch : batches)
        for (const sb::fx::Material* material : batch.materials) prepare_texture(material->texture);
    parts.unknown_names = parts.renderer.unknown_names(batches);

    GLint framebuffer = 0;
    glm::ivec4 whole{0};
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer);
    glGetIntegerv(GL_VIEWPORT, &whole.x);
    const bool tested_depth = glIsEnabled(GL_DEPTH_TEST) == GL_TRUE;

    parts.film.begin({viewport.z, viewport.w});
    parts.backdrop.draw(ground, lights, camera);
    // Soft edges fade against the opaque batches too, so the depth is copied between the two kinds.
    std::size_t opaque = 0;
    while (opaque < batches.size() && batches[opaque].material().blend == sb::fx::Blend::opaque) ++opaque;
    sb::gl::EffectOptions options{0, Backdrop::ambient, Backdrop::to_moon, Backdrop::moon_color};
    parts.draws = parts.renderer.draw(batches.first(opaque), lights, camera, options);
    options.scene_depth = parts.film.capture_depth();
    parts.draws += parts.renderer.draw(batches.subspan(opaque), lights, camera, options);
    parts.film.develop(static_cast<GLuint>(framebuffer), viewport);

    glViewport(whole.x, whole.y, whole.z, whole.w);
    if (tested_depth) glEnable(GL_DEPTH_TEST);
}

void EffectScene::attach(sb::EffectWorld& world) const { world.set_query(GroundQuery{ground}); }

std::vector<std::string> EffectScene::texture_names() const {
    std::vector<std::string> names;
    for (const TextureRecipe& recipe : texture_recipes()) names.emplace_back(recipe.name);
    for (const auto& [name, texture] : parts_->textures)
        if (find_texture_recipe(name) == nullptr) names.push_back(name);
    return names;
}

std::vector<std::string> EffectScene::mesh_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> all;
        for (const sb::Mesh& mesh : effect_meshes()) all.push_back(mesh.name);
        return all;
    }();
    return names;
}

glm::uvec2 EffectScene::flipbook_grid(const std::string& name) {
    const TextureRecipe* recipe = find_texture_recipe(name);
    return glm::uvec2{recipe != nullptr ? recipe->grid : 1};
}

sb::Result<void> EffectScene::load_texture(const std::string& name, const std::string& png_path) {
    sb::Result<sb::gl::Texture> loaded = load_png_texture(png_path);
    if (!loaded) return loaded.error();
    parts_->add_texture(name, std::move(*loaded));
    return {};
}

void EffectScene::prepare_texture(const std::string& name) {
    if (parts_->textures.contains(name)) return;
    if (const TextureRecipe* recipe = find_texture_recipe(name)) parts_->add_texture(name, make_texture(*recipe));
}

GLuint EffectScene::texture(const std::string& name) {
    prepare_texture(name);
    const auto found = parts_->textures.find(name);
    return found != parts_->textures.end() ? found->second.id() : 0;
}

std::size_t EffectScene::draws() const { return parts_->draws; }

std::vector<std::string> EffectScene::unknown_names() const { return parts_->unknown_names; }

Orbit EffectScene::orbit_for(const sb::Aabb& bounds, float aspect) {
    const sb::Aabb box = bounds.empty() ? sb::Aabb{{-1, 0, -1}, {1, 2, 1}} : bounds;
    const Orbit unit{box.center(), glm::normalize(glm::vec3{0, 0.3f, 1})};
    const sb::gl::Camera camera = unit.camera(aspect);
    const glm::vec2 zoom{camera.projection[0][0], camera.projection[1][1]};
    float distance = 0.1f;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = glm::mix(box.low, box.high, glm::vec3{corner & 1, (corner >> 1) & 1, corner >> 2});
        const glm::vec3 seen = glm::mat3{camera.view} * (point - unit.target);
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) * zoom.x, std::abs(seen.y) * zoom.y));
    }
    return {unit.target, unit.offset * distance};
}

} // namespace example
