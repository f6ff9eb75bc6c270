#pragma once

#include "effect_scene_ground.hpp"

#include <sparkbone/effects.hpp>

#include <memory>

namespace example {

/// Draws a world of effects over a dim ground that their lights shine on, in linear HDR with bloom and filmic tone
/// mapping. Y is up, in metres. It needs a current OpenGL context for as long as it lives.
class EffectScene {
public:
    EffectScene();
    EffectScene(const EffectScene&) = delete;
    EffectScene& operator=(const EffectScene&) = delete;
    ~EffectScene();

    Ground ground = Ground::flat;

    /// Updates the one world that it draws, with the layers that ask for the GPU on that.
    void update(sb::EffectWorld& world, float dt);
    /// `world.update`, which is slow to compile in each file.
    static void update_on_cpu(sb::EffectWorld& world, float dt);
    /// Call it when the world that it draws starts again.
    void clear_gpu_layers();
    /// How many particles are on the GPU: in all, or of one layer of an instance.
    [[nodiscard]] std::size_t gpu_particles() const;
    [[nodiscard]] std::size_t gpu_particles(sb::EffectHandle instance, std::size_t layer) const;
    /// Why a layer that asks for the GPU does not get it; empty if there is no reason.
    [[nodiscard]] const std::string& gpu_fault() const;

    /// Fills a part of the bound framebuffer: x and y from its bottom left, width and height. That framebuffer and
    /// its viewport are bound again afterwards, and its depth is not touched. Call it without a scissor test, and
    /// with depth writes on.
    void draw(const sb::EffectWorld& world, const sb::gl::Camera& camera, glm::ivec4 viewport);
    /// Makes the world's query hit `ground`. Call it again when that changes.
    void attach(sb::EffectWorld& world) const;

    /// The textures that it makes in code, and then those that were loaded.
    [[nodiscard]] std::vector<std::string> texture_names() const;
    /// The meshes that it makes in code.
    [[nodiscard]] static std::vector<std::string> mesh_names();
    /// The columns and rows of a texture that it makes as a flipbook; one of each for any other name.
    [[nodiscard]] static glm::uvec2 flipbook_grid(const std::string& name);
    /// Adds a texture, or replaces the one of that name. After a failure the old one stays.
    sb::Result<void> load_texture(const std::string& name, const std::string& png_path);
    /// Makes a texture now, if it is one of those made in code. Otherwise the first frame that shows it waits for it.
    void prepare_texture(const std::string& name);
    /// For previews; 0 if there is none of that name. It is in sRGB, with straight alpha and its top row first.
    [[nodiscard]] GLuint texture(const std::string& name);

    /// The draw calls that the effects took in the last `draw`, without the ground's and the bloom's.
    [[nodiscard]] std::size_t draws() const;
    /// What the last `draw` did not know and drew in magenta, each as in "texture 'smok'".
    [[nodiscard]] std::vector<std::string> unknown_names() const;

    /// A view from the front and a little above, which holds all of a box in a picture of this aspect.
    [[nodiscard]] static Orbit orbit_for(const sb::Aabb& bounds, float aspect = 1);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace example
