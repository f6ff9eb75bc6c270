#include "bridge.hpp"

#include <sparkbone/io/bvh.hpp>
#include <sparkbone/io/gltf.hpp>
#include <support/figure.hpp>
#include <support/files.hpp>
#include <viewer.hpp>

namespace {

std::unique_ptr<example::Document>& document() {
    static auto only = std::make_unique<example::Document>("", example::make_figure());
    return only;
}

} // namespace

void web::show_viewer(example::App& app) {
    static example::Showroom room;
    room.update(*document(), app.input(), app.dt());
    room.draw(*document(), app);
}

/// Opens the file that the page has written as "dropped". Returns any error, after which the last model stays.
PAGE_CALLS const char* open_model(const char* name, bool is_bvh) {
    const sb::Result<std::vector<std::uint8_t>> bytes = example::read_file("dropped");
    if (!bytes) return web::reply(bytes.error().message);
    // A tab has far less memory than a desktop program.
    const sb::LoadOptions options{.limits = {.max_decoded_bytes = 512U << 20U}};
    sb::Result<sb::Model> model =
        is_bvh ? sb::load_bvh_from_memory(*bytes, name, options) : sb::load_gltf_from_memory(*bytes, name, options);
    if (!model) return web::reply(model.error().message);
    for (const sb::Mesh& mesh : model->meshes)
        if (const auto fits = sb::gl::MeshBuffers::create(mesh); !fits) return web::reply(fits.error().message);
    document() = std::make_unique<example::Document>(name, std::move(*model));
    return "";
}

/// Lists its clips for 0, its meshes for 1, and else its warnings.
PAGE_CALLS void list_model(int what) {
    const sb::Model& model = document()->model;
    if (what == 0)
        for (const sb::Clip& clip : model.clips) page_add_name(clip.name().c_str());
    else if (what == 1)
        for (const sb::Mesh& mesh : model.meshes) page_add_name(mesh.name.c_str());
    else
        for (const std::string& warning : model.warnings) page_add_name(warning.c_str());
}

PAGE_CALLS void play_clip(std::size_t index) {
    if (index < document()->model.clips.size()) document()->play(&document()->model.clips[index]);
}

PAGE_CALLS void show_mesh(std::size_t index, bool shown) {
    if (index < document()->view.hidden.size()) document()->view.hidden[index] = !shown;
}

PAGE_CALLS void show_bones(bool shown) { document()->show_skeleton = shown; }
