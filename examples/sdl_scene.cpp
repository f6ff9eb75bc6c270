// A 2D scene of effects from files, drawn by SDL2's renderer. A click sets off an explosion.
#include "support/flags.hpp"
#include "support/quit.hpp"
#include "support/texture_recipes.hpp"

#include <SDL.h>
#include <glm/gtc/matrix_transform.hpp>
#include <sparkbone/effects.hpp>
#include <sparkbone/io/effect.hpp>

#include <map>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

namespace {

constexpr int width = 960;
constexpr int height = 540;
constexpr float floor_line = 470;

template <class T>
    requires std::is_class_v<T>
T* or_quit(T* made) {
    if (made == nullptr) example::quit(std::string{"SDL: "} + SDL_GetError());
    return made;
}

/// The world is in pixels with Y down, and the effects are in metres with Y up.
sb::Transform at_pixel(float x, float y, float pixels_a_metre) {
    return {.translation = {x, y, 0}, .scale = glm::vec3{1, -1, 1} * pixels_a_metre};
}

class Painter {
public:
    explicit Painter(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Meshes and lights are left out.
    void draw(const sb::EffectBatch& batch) {
        vertices_.resize(4 * batch.sprites.size());
        indices_.resize(6 * batch.sprites.size());
        sb::write_indexed_quads(batch, vertices_);
        sb::write_quad_indices<std::uint32_t>(indices_);
        for (const sb::ColorVertex& vertex : batch.vertices) vertices_.push_back(sb::PackedVertex::from(vertex));
        if (vertices_.empty()) return;

        SDL_Texture* const picture = texture(batch.material().texture);
        const SDL_BlendMode blend =
            batch.material().blend == sb::fx::Blend::additive ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND;
        SDL_SetRenderDrawBlendMode(renderer_, blend);
        if (picture != nullptr) SDL_SetTextureBlendMode(picture, blend);
        constexpr int stride = sizeof(sb::PackedVertex);
        if (SDL_RenderGeometryRaw(renderer_, picture, &vertices_[0].position.x, stride,
                                  reinterpret_cast<const SDL_Color*>(&vertices_[0].color), stride, &vertices_[0].uv.x,
                                  stride, static_cast<int>(vertices_.size()),
                                  indices_.empty() ? nullptr : indices_.data(), static_cast<int>(indices_.size()),
                                  4) != 0)
            example::quit(std::string{"SDL: "} + SDL_GetError());
    }

private:
    SDL_Texture* texture(const std::string& name) {
        const auto [known, is_new] = textures_.try_emplace(name, nullptr);
        if (const example::TextureRecipe* const recipe = is_new ? example::find_texture_recipe(name) : nullptr) {
            const auto side = static_cast<int>(recipe->side());
            known->second =
                or_quit(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side, side));
            SDL_UpdateTexture(known->second, nullptr, recipe->pixels().data(), 4 * side);
            SDL_SetTextureScaleMode(known->second, SDL_ScaleModeLinear);
        }
        return known->second;
    }

    SDL_Renderer* renderer_;
    std::map<std::string, SDL_Texture*> textures_;
    std::vector<sb::PackedVertex> vertices_;
    std::vector<std::uint32_t> indices_;
};

} // namespace

int main(int argc, char** argv) {
    example::AppOptions options;
    example::Flags flags{"sdl_scene", "A 2D scene of effects, drawn by SDL2's renderer."};
    flags.frames(options);
    flags.parse(argc, argv);
    if (options.screenshot) options.frames = std::max<std::size_t>(options.frames, 1);

    SDL_Surface* const canvas = or_quit(SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32));
    SDL_Renderer* const renderer = or_quit(
        options.screenshot
            ? SDL_CreateSoftwareRenderer(canvas)
            : SDL_CreateRenderer(or_quit(SDL_CreateWindow("sdl_scene: click for an explosion", SDL_WINDOWPOS_UNDEFINED,
                                                          SDL_WINDOWPOS_UNDEFINED, width, height, 0)),
                                 -1, SDL_RENDERER_PRESENTVSYNC));
    Painter painter{renderer};

    const auto effect = [](const std::string& name) {
        return example::or_quit(sb::load_effect(GALLERY_DIR "/" + name + ".effect.json"));
    };
    const sb::EffectAsset explosion = effect("explosion");
    sb::EffectWorld world;
    world.spawn(effect("campfire"), at_pixel(190, floor_line, 150));
    world.spawn(effect("portal"), at_pixel(480, floor_line, 105));
    world.spawn(effect("healing_aura"), at_pixel(780, floor_line, 110));
    const glm::mat4 y_down = glm::scale(glm::translate(glm::mat4{1}, {0, height, -1000}), {1, -1, 1});
    const sb::EffectView view = sb::EffectView::from_camera(y_down, glm::ortho<float>(0, width, 0, height, 0, 2000));
    sb::EffectDrawList list{{.premultiply = false}}; // SDL's built-in blends take straight alpha.

    std::uint64_t last = SDL_GetTicks64();
    for (std::size_t frame = 1; frame <= options.frames || options.frames == 0; ++frame) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) options.frames = frame;
            if (event.type == SDL_MOUSEBUTTONDOWN)
                world.spawn(explosion,
                            at_pixel(static_cast<float>(event.button.x), static_cast<float>(event.button.y), 35));
        }
        const std::uint64_t now = SDL_GetTicks64();
        world.update(options.frames > 0 ? 1.0f / 60 : static_cast<float>(now - std::exchange(last, now)) / 1000);
        if (options.screenshot && frame < options.frames) continue;

        SDL_SetRenderDrawColor(renderer, 14, 17, 30, 255);
        SDL_RenderClear(renderer);
        const SDL_FRect ground{0, floor_line, width, height - floor_line};
        SDL_SetRenderDrawColor(renderer, 34, 30, 32, 255);
        SDL_RenderFillRectF(renderer, &ground);
        list.fill(world, view);
        for (const sb::EffectBatch& batch : list.batches()) painter.draw(batch);
        SDL_RenderPresent(renderer);
    }
    if (options.screenshot &&
        stbi_write_png(options.screenshot->c_str(), width, height, 4, canvas->pixels, canvas->pitch) == 0)
        example::quit("cannot write " + *options.screenshot);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(canvas);
    SDL_Quit();
    return 0;
}
